export type { Place } from '../core/parts/target.ts';
export { requestDevice } from '../gpu/device.ts';
export * from '../nav/index.ts';
export type * from './api.ts';
export { presets } from './presets.ts';
export { createSteering } from './steering.ts';
