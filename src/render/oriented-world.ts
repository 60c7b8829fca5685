import type { PipelineSpec } from '../core/authoring/bake.ts';
import type { Layout } from '../core/authoring/needs.ts';
import { checkChoice, checkKeys } from '../core/check.ts';
import { STATE_2D } from '../core/motion/state.ts';
import { column, param, type Tunable } from '../core/parts/value.ts';
import { rampResolve, type Ramp } from './ramp.ts';
import { resolve } from './resolve.ts';
import type { AgentShape } from './shapes.ts';
import { splat } from './splat.ts';

/** The two steps of a drawing, for `bake` to list in this order. */
export interface Renderer {
  readonly splat: PipelineSpec;
  readonly resolve: PipelineSpec;
}

export interface OrientedWorldOptions {
  /** Default `'arrow'`. Any string is taken, since it often comes from a prop; a wrong one is refused. */
  readonly shape?: AgentShape | (string & {});
  /** The side of a fixed square output. Leave it out to follow `output.size`. */
  readonly res?: number;
  /** The largest body radius, in texels. Default 16. */
  readonly splatRCap?: number;
  readonly heading?: 'velocity';
  /** Excitement from the column `agit` (the default), from speed over the param `speedNorm`, or from a part. */
  readonly agitation?: 'buffer' | 'speed' | Tunable;
  /** Dims the tail of an arrow, streak or glow, and draws a glow out along its heading. */
  readonly comet?: boolean;
  /** In canvas heights. Default: the param `bodyR`. */
  readonly bodyRadius?: Tunable;
  /** Per agent. Default 1. */
  readonly brightness?: Tunable;
  readonly ramp?: Ramp;
  readonly names?: { readonly splat?: string; readonly resolve?: string };
}

const OPTIONS = [
  'shape',
  'res',
  'splatRCap',
  'heading',
  'agitation',
  'comet',
  'bodyRadius',
  'brightness',
  'ramp',
  'names',
];

/** Flat agents, pointing the way they move and coloured from rest to excited. Params: bodyR, colA, colB. */
export function orientedWorld(layout: Layout, options: OrientedWorldOptions = {}): Renderer {
  const owner = 'renderAgents.orientedWorld';
  checkKeys(owner, 'option', options, OPTIONS);
  const { shape = 'arrow', splatRCap: radiusCap = 16, agitation = 'buffer', comet, res, names } = options;
  checkChoice(`${owner}'s heading`, options.heading ?? 'velocity', ['velocity']);
  if (typeof agitation === 'string') checkChoice(`${owner}'s agitation`, agitation, ['buffer', 'speed']);
  const ramp = rampResolve(owner, options.ramp ?? {});
  const name = names?.splat ?? 'splat';

  return {
    splat: splat({ owner, name, layout, state: STATE_2D, shape: shape as AgentShape, comet, radiusCap }, (scope) => ({
      setup: 'let speed = length(agent.vel);',
      // The last tick moved the agent by its velocity, so stepping back along it interpolates.
      center: 'agent.pos - agent.vel * $.clock.lag',
      heading: 'select(vec2f(1.0, 0.0), unit(agent.vel), speed > 1e-12)',
      radius: scope.read(options.bodyRadius ?? param('bodyR'), 'bodyRadius'),
      brightness: scope.read(options.brightness ?? 1, 'brightness'),
      trail: ramp.trails === undefined ? undefined : { speed: 'speed', kept: scope.read(ramp.trails) },
      sums: {
        accumE: '1.0',
        accumS:
          agitation === 'speed'
            ? `speed / max(${scope.read(param('speedNorm'))}, 1e-9)`
            : scope.read(agitation === 'buffer' ? column('agit') : agitation, 'agitation'),
      },
    })),
    resolve: resolve({ owner, name: names?.resolve ?? 'resolve', layout, res, ...ramp }),
  };
}
