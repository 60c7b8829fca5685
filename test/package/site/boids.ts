import { mount } from 'flockwork';
import { Boids } from 'flockwork/shaders';

mount(document.querySelector('canvas')!, Boids, { props: { count: 300, size: 8 } });
