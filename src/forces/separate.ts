import { std } from 'typegpu';
import type { Force } from '../core/parts/part.ts';
import { randomDirection } from '../core/parts/random.ts';
import { sense } from '../core/parts/sense.ts';
import { steerAlong, type NeighborRule } from './steer-along.ts';

/** Steers away from neighbours, each counting by one over its distance. */
export function separate({ radius, weight = 1 }: NeighborRule): Force {
  const away = sense({
    name: 'crowding',
    radius,
    type: 'vec',
    inputs: { aside: randomDirection('stepping aside') },
    sum: (_agent, other, input) => {
      'use gpu';
      // The nudge is lost in rounding, except between agents on the very same spot.
      return input.aside
        .mul(1e-12)
        .sub(other.offset)
        .mul(1 / std.max(other.distSq, 1e-18));
    },
  });
  return steerAlong('separate', away, weight);
}
