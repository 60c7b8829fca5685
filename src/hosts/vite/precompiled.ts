// What a `?compiled` module calls in the page. The plugin's other files run in Node.
import { show } from '../../common/check.ts';
import { Opaque } from '../../common/opaque.ts';
import type { AnyProps } from '../../common/props.ts';
import type { Compiled, DriverSpec, Shader } from '../../program/program.ts';
import type { Definition } from '../../runtime/definition.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import { withScript } from '../../runtime/loaded-program.ts';
import type { Simulation } from '../../runtime/simulation.ts';

/** The index of a Program's text, null for no simulation, or a prop's name and then a branch for each of its `samples`. */
export type Choice = number | null | readonly [prop: string, ...Choice[]];

/** Programs as JSON, in which each shader's `code` is the index of another text; and the values that they refer to. */
export interface Contents {
  readonly texts: string[];
  readonly script: unknown[];
}

/**
 * Every Program that a definition's compile-time props can give. At first there is only text 0: the Program of the
 * default props, without the drivers that a frame does not need.
 */
export interface Variants extends Contents {
  readonly samples: Readonly<Record<string, readonly unknown[]>>;
  readonly choice: Choice;
  /** The Program of the default props, whole. */
  readonly usual: number | null;
  /** Fetches a function that adds all else. It is missing once that has run, or if there is nothing else. */
  rest?: (() => Promise<{ readonly default: (contents: Contents) => void }>) | undefined;
}

/** Gives undefined once there is nothing to fetch. */
export function fetchRest(variants: Variants): Promise<void> | undefined {
  const fetching = variants.rest?.().then((module) => {
    if (variants.rest) module.default(variants);
    variants.rest = undefined;
  });
  // A change of props may be refused before it waits for this.
  fetching?.catch(() => {});
  return fetching;
}

let extras: object | undefined;

/** A definition that looks its Programs up, and needs no compiler. */
export function precompiled(
  fields: Omit<Definition, 'simulation'>,
  simulation: Omit<Simulation, 'compile' | 'extras'>,
  variants: Variants,
): Definition {
  const { samples, choice, usual, texts, script } = variants;

  function choose(given: AnyProps): number | null {
    let at = choice;
    while (typeof at === 'object' && at) {
      const key = at[0];
      const { compileTime, compileTimeWhen } = fields.props[key]!;
      const found = samples[key]!.findIndex((sample) =>
        compileTime ? JSON.stringify(sample) === JSON.stringify(given[key]) : !compileTimeWhen!(sample, given[key]),
      );
      if (found < 0)
        throw new RangeError(
          `${fields.name}'s prop "${key}" is ${show(given[key])}, for which it was not precompiled. Import it from flockwork/shaders, or without ?compiled.`,
        );
      at = at[found + 1] as Choice;
    }
    return at;
  }

  function compiledAt(index: number): Compiled {
    const program = JSON.parse(texts[index]!);
    for (const shader of program.shaders) shader.code = texts[shader.code];
    for (const driver of program.drivers) driver.create ??= standIn;
    return { program, script: script as never };
  }

  /** Holds the place of a driver that was left out, and makes it once it has been fetched. */
  function standIn(context: DriverContext, [index, fromCount = Infinity]: [number, number?]): Driver {
    let made: Driver | undefined;
    function real(): Driver | undefined {
      if (made || variants.rest) return made;
      const { shaders, drivers } = withScript(compiledAt(usual!));
      const { create, config } = drivers[index] as DriverSpec;
      Object.assign(context.program.shaders as Shader[], shaders);
      return (made = create(context as never, config as never) as Driver);
    }
    return {
      get commands() {
        return real()?.commands;
      },
      get stats() {
        return real()?.stats;
      },
      run() {
        // It is asked for once. If that fails, the simulation is only slower.
        if (context.count >= fromCount) void ((fromCount = Infinity), fetchRest(variants));
        real()?.run?.();
      },
    } as Driver;
  }

  const own: Pick<Simulation, 'compile' | 'fetch' | 'extras'> = {
    // The methods that need the extras are also those that drivers answer.
    extras: () =>
      (!variants.rest && extras) ||
      Promise.all([import('../../runtime/extras.ts'), fetchRest(variants)]).then(([module]) => (extras = module)),
    fetch: (given) => ((choose(given) ?? usual) === usual ? undefined : fetchRest(variants)),
    compile(_name, _context, given = {}) {
      const index = choose(given);
      return index === null ? null : compiledAt(variants.rest ? 0 : index);
    },
  };
  return Object.assign(new Opaque(), fields, { simulation: { ...simulation, ...own } }) as never;
}
