export type { Agent, Neighbor } from '../core/parts/agent.ts';
export { part, type Force } from '../core/parts/part.ts';
export { random, randomDirection } from '../core/parts/random.ts';
export { sense } from '../core/parts/sense.ts';
export { column, param, time, type Input, type Tunable, type Value } from '../core/parts/value.ts';
export { limit, steer, unit, wave } from '../core/parts/vector.ts';
export { align } from '../forces/align.ts';
export { cohere } from '../forces/cohere.ts';
export { separate } from '../forces/separate.ts';
