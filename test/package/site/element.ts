import { defineElement } from 'flockwork/element';
import { Boids } from 'flockwork/shaders';

defineElement({ Boids });
