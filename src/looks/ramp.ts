import { d } from 'typegpu';
import { checkChoice, checkKeys } from '../common/check.ts';
import { colorSpaceName, type ColorSpace } from '../common/color.ts';
import { paramInputs } from '../compiler/feature.ts';
import type { Scope, Tunable, Value } from '../compiler/graph.ts';
import { driver } from '../compiler/passes.ts';
import { bindUniform, uniform } from '../compiler/resources.ts';
import { param } from '../compiler/value.ts';
import type { Prop } from '../parts/live.ts';
import type { Formula } from '../program/formula.ts';
import { RAMP_SEGMENTS, rampDriver } from './ramp.driver.ts';
import type { Coloring, Shading } from './resolve.ts';
import type { Stamp } from './splat.ts';

/** Colour from `colA` at rest to `colB` when excited. */
export interface Ramp {
  /** By name, as the number from `transformColorSpace`, or as a `prop()` that holds either. Default `'oklab'`. */
  readonly colorSpace?: ColorSpace | number | Prop;
  /** Scales the energy, and so how opaque bodies are. `true` reads the param `exposure`. Default 1. */
  readonly exposure?: Tunable | boolean;
  /**
   * `'on'` keeps the share `trails` (a param) of a pixel's alpha per 1/60 s, in `trailBuf`.
   * `{ baked }` is on or off by a compile-time flag. Default `'none'`.
   */
  readonly trails?: 'on' | 'none' | { readonly baked: boolean };
}

export interface RampShading extends Shading {
  /** A stamp's brightness and sums. `excitement` gives WGSL for where on the ramp the agent is. */
  stamp(scope: Scope, brightness: string, excitement: () => string): Pick<Stamp, 'brightness' | 'sums'>;
}

/**
 * Colour by the ramp; or, if each agent has a `color` of its own, by their mean, which costs twice the adds.
 * `suffix` ends the keys of its params.
 */
export function shading(owner: string, ramp: Ramp, color: Value<d.v4f> | undefined, suffix: string): RampShading {
  checkKeys(`${owner}'s ramp`, 'option', ramp, ['colorSpace', 'exposure', 'trails']);
  const { exposure = false, trails = 'none' } = ramp;
  const trailed =
    typeof trails === 'object' ? trails.baked : checkChoice(`${owner}'s trails`, trails, ['on', 'none']) === 'on';
  return {
    exposure: typeof exposure === 'boolean' ? (exposure ? param('exposure') : 1) : exposure,
    trails: trailed ? param(`trails${suffix}`) : undefined,
    coloring: color
      ? { sums: ['accumE', 'accumR', 'accumG', 'accumB'], color: () => 'vec4f(vec3f(sum1, sum2, sum3) / sum0, 1.0)' }
      : rampColoring(ramp.colorSpace ?? 'oklab', [`colA${suffix}`, `colB${suffix}`]),
    stamp(scope, brightness, excitement) {
      if (!color) return { brightness, sums: { accumE: '1.0', accumS: excitement() } };
      const own = scope.read(color, 'color');
      return {
        brightness: `${brightness} * ${own}.a`,
        sums: { accumE: '1.0', accumR: `${own}.r`, accumG: `${own}.g`, accumB: `${own}.b` },
      };
    },
  };
}

function rampColoring(given: NonNullable<Ramp['colorSpace']>, keys: readonly string[]): Coloring {
  const space: Formula = (given as Prop).prop
    ? `prop.${(given as Prop).prop}`
    : { constant: colorSpaceName(given as ColorSpace) };
  const table = uniform('ramp', d.arrayOf(d.vec4u, RAMP_SEGMENTS));
  const ends = keys.flatMap((key) => paramInputs(key, d.vec4f));
  return {
    sums: ['accumE', 'accumS'],
    attachment: {
      code: `
fn rampAt(excitement: f32) -> vec4f {
  let along = saturate(excitement) * ${RAMP_SEGMENTS}.0;
  let below = min(u32(along), ${RAMP_SEGMENTS - 1}u);
  let ends = $.table[below];
  let first = vec4f(unpack2x16unorm(ends.x), unpack2x16unorm(ends.y));
  return mix(first, vec4f(unpack2x16unorm(ends.z), unpack2x16unorm(ends.w)), along - f32(below));
}`,
      bindings: { table: bindUniform(table) },
      before: [driver(rampDriver, { table, space, ends })],
    },
    color(scope) {
      scope.require(keys.map((key) => ({ kind: 'param', key, type: d.vec4f })));
      return 'rampAt(sum1 / sum0)';
    },
  };
}
