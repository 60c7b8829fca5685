import { d } from 'typegpu';
import { checkChoice, checkNumber, possessive, show } from '../../common/check.ts';
import { copyArgument } from '../../common/copy-argument.ts';
import type { Scope, Tunable, Value } from '../../compiler/graph.ts';
import { derived, param, toValue, toValues } from '../../compiler/value.ts';
import type { Paint } from '../../parts/live.ts';
import { random } from '../../parts/random.ts';
import type { Scene } from '../layer.ts';
import { gradient } from './gradient.ts';

/** How a layer is coloured. Each value may differ by agent. */
export interface TintOptions {
  /** A CSS colour, a prop that holds one, or a part or column of type `d.vec4f`, in sRGB with straight alpha. */
  readonly color?: Paint | Value<d.v4f>;
  /** One to eight colours, in place of `color`. */
  readonly colors?: readonly Paint[];
  /** Picks one of `colors` by chance (the default) or by kind; or mixes them by speed, or by any value from 0 to 1. */
  readonly colorBy?: 'random' | 'kind' | 'speed' | Tunable;
  /** From 0 to 1. Default 1. */
  readonly opacity?: Tunable;
  /** `'add'` adds its light to what is behind it, so overlaps brighten. Default `'over'`. */
  readonly blend?: 'over' | 'add';
}

export const TINT_OPTIONS = ['color', 'colors', 'colorBy', 'opacity', 'blend'];

export interface Tint {
  readonly blend: 'over' | 'add';
  readonly inputs: readonly Value[];
  paints(suffix: string): Record<string, Paint>;
  /** WGSL for the agent's colour, with straight alpha. */
  read(scope: Scope, scene: Scene, suffix: string): string;
}

export function tintOf(name: string, options: TintOptions, usual: string): Tint {
  const { color = usual, colorBy = 'random', opacity = 1 } = options;
  const blend = checkChoice(`${possessive(name)} blend`, options.blend ?? 'over', ['over', 'add'] as const);
  if (options.color !== undefined && options.colors)
    throw new TypeError(`${name} has both color and colors. Give one.`);
  if (options.colorBy !== undefined && !options.colors)
    throw new TypeError(`${possessive(name)} colorBy needs colors to pick from.`);
  const expected = 'one CSS colour, or several as `colors`';
  const own = isPaint(color) ? undefined : toValue(`${possessive(name)} color`, color as Value, expected);
  if (own && (own.type === 'vec' || own.type.type !== 'vec4f'))
    throw new TypeError(
      `${possessive(name)} color is no colour. Give a CSS colour, a prop, or a value of type d.vec4f.`,
    );
  const colors = copyArgument(options.colors) ?? (own ? [] : [color as Paint]);
  if (options.colors && !(Array.isArray(colors) && colors.length >= 1 && colors.length <= 8 && colors.every(isPaint)))
    throw new TypeError(
      `${possessive(name)} colors are ${show(colors)}. Give one to eight, such as ['gold', 'tomato'].`,
    );
  if (typeof colorBy === 'string') checkChoice(`${possessive(name)} colorBy`, colorBy, ['random', 'kind', 'speed']);
  if (typeof opacity === 'number') checkNumber(`${possessive(name)} opacity`, opacity, { min: 0, max: 1 });

  const keys = (suffix: string): string[] => colors.map((_, stop) => `tint${stop}${suffix}`);
  const stop = (index: string): string => `f32(${index}) / ${Math.max(colors.length - 1, 1)}.0`;
  function along({ maxSpeed }: Scene): Tunable {
    if (colorBy === 'speed') return derived([maxSpeed], (top) => `length(agent.vel) / max(${top}, 1e-12)`);
    if (colorBy === 'kind') return derived([], () => stop(`agent.kind % ${colors.length}u`));
    return colorBy === 'random'
      ? derived([random('color')], (luck) => stop(`floor(${luck} * ${colors.length}.0)`))
      : colorBy;
  }
  return {
    blend,
    inputs: toValues(name, { color: own ?? 0, colorBy: typeof colorBy === 'string' ? 0 : colorBy, opacity }),
    paints: (suffix) => Object.fromEntries(keys(suffix).map((key, index) => [key, colors[index]!])),
    read(scope, scene, suffix) {
      const mixed =
        colors.length > 1 ? gradient(keys(suffix), along(scene)) : param(keys(suffix)[0] ?? '', { type: d.vec4f });
      return `saturate(${scope.read(own ?? mixed, 'color')} * vec4f(1.0, 1.0, 1.0, f32(${scope.read(opacity, 'opacity')})))`;
    },
  };
}

const isPaint = (given: unknown): boolean =>
  typeof given === 'string' || typeof (given as { prop?: unknown })?.prop === 'string';
