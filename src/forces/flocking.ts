import type { Layout } from '../core/authoring/needs.ts';
import { checkKeys } from '../core/check.ts';
import { inLayout } from '../core/parts/in-layout.ts';
import { sumOf, type Force } from '../core/parts/part.ts';
import { param, squareRoot } from '../core/parts/value.ts';
import { align } from './align.ts';
import { cohere } from './cohere.ts';
import { separate } from './separate.ts';

/**
 * Separation, alignment and cohesion, each capped at `maxForce` and then weighted.
 * Params: perceptionSq, sepRadiusSq, sepW, aliW, cohW. `maxAgents` is accepted and has no effect,
 * since the search does not depend on the capacity.
 */
export function flocking(layout: Layout, options: { readonly maxAgents?: number } = {}): Force {
  checkKeys('force.flocking', 'option', options, ['maxAgents']);
  const radius = squareRoot(param('perceptionSq'));
  const rules = [
    separate({ radius: squareRoot(param('sepRadiusSq')), weight: param('sepW') }),
    align({ radius, weight: param('aliW') }),
    cohere({ radius, weight: param('cohW') }),
  ];
  return inLayout('force.flocking', layout, sumOf('flocking', rules));
}
