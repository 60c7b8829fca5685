import { part, type Force } from '../core/parts/part.ts';
import type { AnyVec, Tunable, Value } from '../core/parts/value.ts';
import { steer } from '../core/parts/vector.ts';

export interface NeighborRule {
  /** How far the rule sees, in world units. */
  readonly radius: Tunable;
  /** Default 1. */
  readonly weight?: Tunable;
}

/** Weighted Reynolds steering along a direction. */
export function steerAlong(name: string, direction: Value<AnyVec>, weight: Tunable): Force {
  return part({
    name,
    inputs: { direction, weight },
    force: (agent, input) => {
      'use gpu';
      return steer(agent, input.direction).mul(input.weight);
    },
  });
}
