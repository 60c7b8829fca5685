// What a `?compiled` module calls in the page. The plugin's other files run in Node.
import { Opaque } from '../../common/opaque.ts';
import type { AnyProps } from '../../common/props.ts';
import type { Compiled } from '../../program/program.ts';
import type { Definition } from '../../runtime/definition.ts';
import type { Simulation } from '../../runtime/simulation.ts';
import { recompiles } from './recompiles.ts';

export type Fields = Omit<Definition, 'simulation'>;

/** Every Program that a definition's compile-time props can give. */
export interface Catalogue {
  /** The values that they refer to. */
  readonly script: readonly unknown[];
  find(fields: Fields, given: AnyProps): Compiled | null;
}

/** The Programs of a definition. It has `first`, or `all`, or `first` and a way to fetch `all`. */
export interface Programs {
  /** The Program of the default props. */
  readonly first?: () => Compiled;
  /** The props that can call for another. */
  readonly keys?: readonly string[];
  rest?: (() => Promise<{ readonly default: (first: Compiled) => Catalogue }>) | undefined;
  all?: Catalogue;
}

/** Chrome never asks again for a module that failed. A site that was deployed anew may no longer have the file. */
function explain(cause: unknown): never {
  throw new Error(`flockwork could not fetch more of its code. Reload the page. ${String(cause)}`, { cause });
}

/** Gives undefined once there is nothing to fetch. */
export function fetchRest(programs: Programs): Promise<void> | undefined {
  const fetching = programs.rest?.().then((module) => {
    programs.all ??= module.default(programs.first!());
    programs.rest = undefined;
  }, explain);
  // A change of props may be refused before it waits for this.
  fetching?.catch(() => {});
  return fetching;
}

let extras: object | undefined;

/** A definition that looks its Programs up, and needs no compiler. */
export function precompiled(
  fields: Fields,
  simulation: Omit<Simulation, 'compile' | 'extras'>,
  programs: Programs,
): Definition {
  const { props } = fields;
  const own: Pick<Simulation, 'compile' | 'fetch' | 'extras'> = {
    // The methods that need the extras are also those that need a whole Program.
    extras: () =>
      (!programs.rest && extras) ||
      Promise.all([import('../../runtime/extras.ts').catch(explain), fetchRest(programs)]).then(
        ([module]) => (extras = module),
      ),
    fetch: (given) =>
      programs.keys?.some((key) => recompiles(props[key]!, props[key]!.default, given[key]))
        ? fetchRest(programs)
        : undefined,
    compile: (_name, _context, given = {}) => (programs.all ? programs.all.find(fields, given) : programs.first!()),
  };
  return Object.assign(new Opaque(), fields, { simulation: { ...simulation, ...own } }) as never;
}
