import type { Force } from '../core/parts/part.ts';
import { sense } from '../core/parts/sense.ts';
import { steerAlong, type NeighborRule } from './steer-along.ts';

/** Steers towards the middle of the neighbours. */
export function cohere({ radius, weight = 1 }: NeighborRule): Force {
  return steerAlong('cohere', sense({ name: 'offsets', radius, type: 'vec', sum: 'return other.offset;' }), weight);
}
