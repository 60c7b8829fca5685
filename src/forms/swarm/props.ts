import type { PropSpec } from '../../common/props.ts';
import { checkChoice } from '../../common/check.ts';
import { transformColor } from '../../common/color.ts';

/** A default, or a whole spec with limits and hints. */
export type SwarmProp =
  | number
  | string
  | boolean
  | PropSpec<number>
  | PropSpec<string>
  | PropSpec<boolean>
  | readonly unknown[]
  | (Omit<PropSpec<never>, 'default' | 'defaultByGpu' | 'choices' | 'variants'> & { readonly default: unknown });

type Widened<Given> = Given extends number
  ? number
  : Given extends string
    ? string
    : Given extends boolean
      ? boolean
      : Given extends readonly [number, ...number[]]
        ? { [Index in keyof Given]: number }
        : Given;

/** Every swarm also has `count` and `seed`. */
export type SwarmProps<Given> = { count: number; seed: number } & {
  -readonly [Key in keyof Given]: Given[Key] extends { readonly default: infer Default }
    ? Widened<Default>
    : Widened<Given[Key]>;
};

/** The same as a swarm's own functions see them, where a choice keeps its type. */
export type DeclaredProps<Given> = { count: number; seed: number } & {
  -readonly [Key in keyof Given]: Given[Key] extends { readonly default: infer Default }
    ? // A spec that was declared as a `PropSpec<Value>` has said what its values are.
      keyof PropSpec<never> extends keyof Given[Key]
      ? Default
      : Widened<Default>
    : Widened<Given[Key]>;
};

/** Specs for all of a swarm's props, with gallery hints guessed from the defaults. `colors` are the keys that the look paints with. */
export function propSpecs(
  name: string,
  given: Readonly<Record<string, SwarmProp>>,
  count: number,
  colors: readonly string[],
): Record<string, PropSpec<never>> {
  const specs: Record<string, PropSpec<never>> = {};
  const usual = {
    count: { default: count, min: 0, ui: { type: 'range', min: 0, max: Math.max(count, 1e6), log: true } },
    seed: { default: 0, ui: { type: 'range', min: 0, max: 100, step: 1 } },
  };
  // Editors list the props in this order.
  const all = { ...Object.fromEntries(Object.entries(usual).filter(([key]) => !(key in given))), ...given };
  for (const key of colors) checkChoice(`A colour prop of ${name}'s look`, key, Object.keys(given));
  for (const [key, each] of Object.entries(all)) {
    const spec = (typeof each === 'object' && !Array.isArray(each) ? each : { default: each }) as PropSpec<never>;
    if (spec?.default === undefined)
      throw new TypeError(`${name}'s prop "${key}" has no default. Write { default: … }, also round an object.`);
    const isColor = colors.includes(key);
    specs[key] = {
      ...(typeof spec?.default !== 'object' && { ui: isColor ? { type: 'color' } : hintsFor(spec) }),
      ...(isColor && { transform: transformColor }),
      ...spec,
    };
  }
  return specs;
}

function hintsFor(spec: PropSpec<never>): NonNullable<PropSpec<never>['ui']> {
  const value: unknown = spec?.default;
  if (typeof value !== 'number') return { type: typeof value === 'boolean' ? 'toggle' : 'text' };
  const reach = 3 * Math.abs(value) || 1;
  const { min = value < 0 ? -reach : 0, max = reach } = spec;
  return { type: 'range', min, max, step: spec.integer ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100)) };
}
