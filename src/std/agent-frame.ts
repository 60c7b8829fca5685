export { expDecay } from '../core/authoring/frame.ts';
