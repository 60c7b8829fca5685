// What a `?compiled` module calls in the page. The plugin's other files run in Node.
import { show } from '../../common/check.ts';
import { Opaque } from '../../common/opaque.ts';
import type { AnyProps } from '../../common/props.ts';
import type { Compiled } from '../../program/program.ts';
import type { Definition } from '../../runtime/definition.ts';
import type { Simulation } from '../../runtime/simulation.ts';

/** The index of a Program, null for no simulation, or a prop's name and then a branch for each of its `samples`. */
export type Choice = number | null | readonly [prop: string, ...Choice[]];

/** Text, in pieces. A piece may be a range of an earlier text. */
export type PackedText = readonly (string | readonly [text: number, start: number, end: number])[];

/** Every Program that a definition's compile-time props can give. */
export interface Variants {
  readonly samples: Readonly<Record<string, readonly unknown[]>>;
  readonly choice: Choice;
  /** Each is JSON. */
  readonly programs: readonly PackedText[];
  readonly script: readonly unknown[];
}

export function unpack(packed: readonly PackedText[]): (index: number) => string {
  const texts: string[] = [];
  const text = (index: number): string =>
    (texts[index] ??= packed[index]!.map((piece) =>
      typeof piece === 'string' ? piece : text(piece[0]).slice(piece[1], piece[2]),
    ).join(''));
  return text;
}

let fetched: object | undefined;
const extras = (): object => fetched ?? import('../../runtime/extras.ts').then((module) => (fetched = module));

/** A definition that looks its Programs up, and needs no compiler. */
export function precompiled(
  fields: Omit<Definition, 'simulation'>,
  simulation: Omit<Simulation, 'compile' | 'extras'>,
  { samples, choice, programs, script }: Variants,
): Definition {
  const text = unpack(programs);
  function compile(name: string, _context: unknown, given: AnyProps = {}): Compiled | null {
    let at = choice;
    while (typeof at === 'object' && at) {
      const key = at[0];
      const { compileTime, compileTimeWhen } = fields.props[key]!;
      const found = samples[key]!.findIndex((sample) =>
        compileTime ? JSON.stringify(sample) === JSON.stringify(given[key]) : !compileTimeWhen!(sample, given[key]),
      );
      if (found < 0)
        throw new RangeError(
          `${name}'s prop "${key}" is ${show(given[key])}, for which it was not precompiled. Import it from flockwork/shaders, or without ?compiled.`,
        );
      at = at[found + 1] as Choice;
    }
    return at === null ? null : { program: JSON.parse(text(at)), script: script as never };
  }
  return Object.assign(new Opaque(), fields, { simulation: { ...simulation, compile, extras } }) as never;
}
