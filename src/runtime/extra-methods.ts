import type { Sim } from './sim.ts';

/** The methods that are in `extras.ts`. */
export const EXTRA_METHODS = [
  'setChild',
  'pixels',
  'read',
  'load',
  'indexOf',
  'query',
  'order',
  'spawn',
  'kill',
  'write',
  'tree',
  'field',
  'writeField',
  'series',
  'events',
  'snapshot',
  'restore',
  'stats',
  'profile',
] as const;
export type ExtraMethod = (typeof EXTRA_METHODS)[number];

export const RELOAD: unique symbol = /* @__PURE__ */ Symbol.for('flockwork.reload');
export interface ReloadableSim extends Sim {
  /** Repeats the last `load` or `restore` on another sim. It is kept only in a page, where `freezeAt` starts afresh. */
  [RELOAD]?: (other: Sim) => Promise<void>;
}
