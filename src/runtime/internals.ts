import type { Controls } from './controls.ts';

/**
 * The controls behind each `Sim` and each nested engine. Functions such as `rollout` use it, so that they need not be
 * methods that every bundle ships.
 */
export const internals = new WeakMap<object, Controls>();
