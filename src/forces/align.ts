import type { Force } from '../core/parts/part.ts';
import { sense } from '../core/parts/sense.ts';
import { steerAlong, type NeighborRule } from './steer-along.ts';

/** Steers the way that the neighbours are going. */
export function align({ radius, weight = 1 }: NeighborRule): Force {
  return steerAlong('align', sense({ name: 'headings', radius, type: 'vec', sum: 'return other.vel;' }), weight);
}
