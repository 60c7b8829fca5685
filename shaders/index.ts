export { Boids } from './boids.ts';
export { FloatingParticles } from './floating-particles.ts';
export { MagneticFilings } from './magnetic-filings.ts';
export { Murmuration } from './murmuration/index.ts';
export { NeuralBoids } from './neural-boids/index.ts';
export { ParticleField } from './particle-field.ts';
export { ParticleFlow } from './particle-flow.ts';
export { Particles } from './particles/index.ts';
export type { ParticleShape } from './particles/shape.ts';
