// The parts of the runtime that a page which only plays an effect never uses. A definition brings them: see `Simulation.extras`.
export { ALL_SPACES } from '../common/color-spaces.ts';
export { adapt } from './adaptive.ts';
export { showFallback } from './fallback.ts';
export { METHODS } from './methods.ts';
export { giveFirstChild } from './open-child.ts';
export { sealSnapshot } from './snapshot.ts';
