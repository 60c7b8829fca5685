import type { AnyProps, PropSpec } from '../../common/props.ts';
import type { Compiled } from '../../program/program.ts';
import type { Definition } from '../../runtime/definition.ts';
import type { Choice, Contents } from './catalogue.ts';
import { recompiles } from './recompiles.ts';

/** The most combinations of compile-time props that are compiled. */
const MAX_COMBINATIONS = 512;

export interface CompiledVariants extends Pick<Contents, 'samples' | 'choice'> {
  /** The first is that of the default props. Several may be alike. */
  readonly compiled: readonly Compiled[];
}

/** Compiles a definition for each combination of the compile-time props that it reads. */
export function compileVariants({ name, props: specs, simulation }: Definition): CompiledVariants {
  const samples: Record<string, readonly unknown[]> = {};
  const compiled: Compiled[] = [];

  /** `taken` has the props that are settled on this branch. The others are at their first sample. */
  function compileWith(taken: AnyProps): { readonly index: number | null; readonly read: readonly string[] } {
    if (compiled.length >= MAX_COMBINATIONS)
      throw new RangeError(
        `Its compile-time props (${Object.keys(samples).join(', ')}) have more than ${MAX_COMBINATIONS} combinations. Give them fewer values.`,
      );
    const given: AnyProps = {};
    const read = new Set<string>();
    const peek = (key: string): unknown => {
      const spec = specs[key];
      if (!spec) return undefined;
      given[key] = key in taken ? taken[key] : spec.default;
      return spec.transform ? spec.transform(given[key]) : given[key];
    };
    const getCpuValue = (key: string): unknown => {
      const spec = specs[key];
      if (spec?.compileTime || spec?.compileTimeWhen) {
        samples[key] ??= samplesOf(key, spec);
        if (!(key in taken)) read.add(key);
      }
      return peek(key);
    };
    try {
      const result = simulation.compile(name, { getCpuValue, tier: 'desktop', precompiling: { peek } }, given);
      return { index: result && compiled.push(result) - 1, read: [...read] };
    } catch (cause) {
      const props = Object.keys(taken).length > 0 ? `With the props ${JSON.stringify(taken)}: ` : '';
      throw new Error(props + (cause as Error).message, { cause });
    }
  }

  function explore(taken: AnyProps, { index, read } = compileWith(taken)): Choice {
    const [key, ...later] = read;
    if (key === undefined) return index;
    // The first sample is the default, which has just been compiled.
    const branches = samples[key]!.map((sample, at) =>
      explore({ ...taken, [key]: sample }, at === 0 ? { index, read: later } : undefined),
    );
    return [key, ...branches];
  }
  return { choice: explore({}), samples, compiled };
}

/** One value for each Program that a prop can call for, with the default first. */
function samplesOf(key: string, spec: PropSpec<unknown>): unknown[] {
  const { compileTime, ui } = spec;
  const ends = [spec.min, spec.max, ui?.min, ui?.max].filter((end) => end !== undefined);
  const listed =
    spec.variants ??
    spec.choices ??
    (typeof spec.default === 'boolean' ? [false, true] : !compileTime && ends.length > 0 ? ends : undefined);
  if (!listed)
    throw new TypeError(`The compile-time prop "${key}" could have any value. List its \`choices\` or \`variants\`.`);
  const kept = [spec.default];
  for (const sample of listed) if (kept.every((each) => recompiles(spec, each, sample))) kept.push(sample);
  return kept;
}
