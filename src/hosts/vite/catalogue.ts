// A `?compiled` module calls this in the page, from its second file if it has one.
import { show } from '../../common/check.ts';
import type { Compiled } from '../../program/program.ts';
import type { Catalogue } from './precompiled.ts';
import { recompiles } from './recompiles.ts';

/** The index of a Program's text, null for no simulation, or a prop's name and then a branch for each of its `samples`. */
export type Choice = number | null | readonly [prop: string, ...Choice[]];

/** Text, in pieces. A piece may be a range of an earlier text. */
export type PackedText = readonly (string | readonly [text: number, start: number, end: number])[];

/** The texts and the script are numbered after those of the first Program, if there is one. */
export interface Contents {
  readonly samples: Readonly<Record<string, readonly unknown[]>>;
  readonly choice: Choice;
  /** Programs as JSON, in which each shader's `code` is the index of another text. */
  readonly packed: readonly PackedText[];
  readonly script: readonly unknown[];
}

/** What the page has already, and other texts can take ranges of. */
export const textsOf = (first: Compiled['program']): string[] => [
  ...first.shaders.map(({ code }) => code),
  JSON.stringify(first),
];

export function unpack(known: readonly string[], packed: readonly PackedText[]): string[] {
  const texts = [...known];
  for (const pieces of packed)
    texts.push(
      pieces.map((piece) => (typeof piece === 'string' ? piece : texts[piece[0]]!.slice(piece[1], piece[2]))).join(''),
    );
  return texts;
}

export function catalogue({ samples, choice, packed, script: more }: Contents, first?: Compiled): Catalogue {
  const texts = unpack(first ? textsOf(first.program) : [], packed);
  const script = [...Object.values(first?.script ?? []), ...more];
  return {
    script,
    find({ name, props }, given) {
      let at = choice;
      while (typeof at === 'object' && at) {
        const key = at[0];
        const found = samples[key]!.findIndex((sample) => !recompiles(props[key]!, sample, given[key]));
        if (found < 0)
          throw new RangeError(
            `${name}'s prop "${key}" is ${show(given[key])}, for which it was not precompiled. Import it from flockwork/shaders, or without ?compiled.`,
          );
        at = at[found + 1] as Choice;
      }
      if (at === null) return null;
      const program = JSON.parse(texts[at]!);
      for (const shader of program.shaders) shader.code = texts[shader.code];
      return { program, script: script as never };
    },
  };
}
