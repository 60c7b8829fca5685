import { d, part, prop, type arrows, type Definition, type Input, type Value } from 'flockwork';
import { colorSpaceOptions, transformColor, transformColorSpace, type ColorSpace, type PropSpec } from 'flockwork/std';

/** What an effect's `params` are given, and what they give. */
export type Values<Specs> = {
  -readonly [Key in keyof Specs]: Specs[Key] extends PropSpec<infer Value> ? Value : never;
};
export type Params = Record<string, number | string | ArrayLike<number>>;

/** `swarm()` would take any string for a choice, where an effect's type names them. */
export type Effect<Specs> = Definition<Values<Specs>>;

type Range = readonly [min: number, max: number];

/** A number with a slider. One whose slider starts at or above zero may not be negative. */
export function slider(label: string, value: number, [min, max]: Range, description: string): PropSpec<number> {
  const step = max - min > 50 ? 1 : 0.01;
  return { default: value, ...(min >= 0 && { min: 0 }), description, ui: { type: 'range', label, min, max, step } };
}

/** A number that only makes sense from 0 to 1. */
export function share(label: string, value: number, description: string): PropSpec<number> {
  return { ...slider(label, value, [0, 1], description), max: 1 };
}

export function color(label: string, value: string, description: string): PropSpec<string> {
  return { default: value, transform: transformColor, description, ui: { type: 'color', label } };
}

export function choice<const Choice extends string>(
  label: string,
  value: NoInfer<Choice>,
  choices: readonly Choice[],
  description: string,
): PropSpec<Choice> {
  const options = choices.map((each) => ({
    value: each,
    label: each[0]!.toUpperCase() + each.slice(1).replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`),
  }));
  return { default: value, choices, description, ui: { type: 'select', label, options } };
}

/** A choice that reaches `params` as its index. */
export function mode<const Choice extends string>(
  label: string,
  value: NoInfer<Choice>,
  choices: readonly Choice[],
  description: string,
): PropSpec<Choice> {
  return { ...choice(label, value, choices, description), transform: (chosen) => choices.indexOf(chosen) };
}

export function baked<Value>(spec: PropSpec<Value>): PropSpec<Value> {
  return { ...spec, compileTime: true };
}

const PALETTE_KEYS = ['colorA', 'colorB', 'colorC', 'colorD', 'colorE'] as const;

/** The props of five colours to pick from. */
export function palette(colors: readonly string[]): Record<(typeof PALETTE_KEYS)[number], PropSpec<string>> {
  const specs = PALETTE_KEYS.map((key, index) => [
    key,
    color(`Colour ${index + 1}`, colors[index]!, 'One of its five colours.'),
  ]);
  return Object.fromEntries(specs);
}

/** The same, as a layer's `colors`. */
export const PALETTE: ReturnType<typeof prop>[] = /* @__PURE__ */ PALETTE_KEYS.map(prop);

export function count(value: number, most = 4_000_000): PropSpec<number> {
  const ui = { type: 'range', label: 'Count', min: 0, max: most, log: true } as const;
  return { default: value, min: 0, description: 'How many agents. Bodies shrink as it grows.', ui };
}

export const seed: PropSpec<number> = {
  default: 0,
  description: 'The same seed gives the same run. A change starts afresh.',
  ui: { type: 'range', label: 'Seed', min: 0, max: 100, step: 1 },
};

export const colorSpace: PropSpec<ColorSpace> = {
  default: 'oklab',
  transform: transformColorSpace,
  // An `agentSim` that borrows this spec bakes the space into its ramp.
  compileTime: true,
  description: 'Where the two colours are mixed.',
  ui: { type: 'select', label: 'Colour space', options: colorSpaceOptions },
};

/** With no trails, their buffer is neither allocated nor read. */
export const trails: PropSpec<number> = {
  ...share('Trails', 0, 'How long a path lingers.'),
  compileTimeWhen: (from, to) => from > 0 !== to > 0,
};

/** The options of a look that follow the props `colorA`, `colorB`, `colorSpace` and, unless it is 0, `trails`. */
export function rampOptions(trailsNow: number): NonNullable<Parameters<typeof arrows>[0]> {
  return {
    colors: [prop('colorA'), prop('colorB')],
    colorSpace: prop('colorSpace'),
    trails: trailsNow === 0 ? undefined : prop('trails'),
  };
}

export const ORIENTED_SHAPES = ['arrow', 'streak', 'square', 'dot', 'glow'] as const;

/**
 * How much bodies shrink in a crowd of more than `roomy`. At 0.5 their total area would stay the
 * same; a little less lets a larger crowd look fuller, and still not a solid blob.
 */
export function crowdScale(agents: number, roomy: number, exponent = 0.38): number {
  return Math.min(1, (roomy / agents) ** exponent);
}

export const POINT_SHAPES = ['dot', 'square', 'glow'] as const;

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** Degrees, which may go past the ends of their slider. */
export function angle(label: string, value: number, range: Range, description: string): PropSpec<number> {
  return { ...slider(label, value, range, description), min: undefined };
}

/** Gives a function that makes a number for each agent, from a name and a WGSL expression of these inputs. */
export function numbersFrom(inputs: Readonly<Record<string, Input>>): (name: string, wgsl: string) => Value<number> {
  const locals = Object.keys(inputs).map((key) => `let ${key} = input.${key};`);
  return (name, wgsl) => part({ name, inputs, type: d.f32, value: `${locals.join(' ')}\n  return ${wgsl};` });
}
