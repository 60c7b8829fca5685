export { Boids } from './boids.ts';
