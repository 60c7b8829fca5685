export { orientedWorld } from '../render/oriented-world.ts';
export { pointWorld } from '../render/point-world.ts';
export { relief } from '../render/relief.ts';
export { volume } from '../render/volume.ts';
