export { orientedWorld } from '../render/oriented-world.ts';
