import { parseCss } from '#parse-css';
import { checkChoice, checkKeys, checkNumber, show, type Bounds } from './check.ts';
import { transformColor } from './color.ts';
import { copyData, isJson, isSame, mapItems } from './json.ts';
import type { GpuClass, Tier } from './tier.ts';

/** Hints for an editor. They are not enforced. */
export interface PropUi {
  readonly type?: 'range' | 'select' | 'color' | 'text' | 'toggle' | 'matrix';
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  /** The slider should be logarithmic. */
  readonly log?: boolean;
  readonly options?: readonly { readonly label: string; readonly value: string | number }[];
  readonly label?: string;
  readonly group?: string;
}

/** What a prop's `load` can know of where its simulation is shown. */
export interface LoadContext {
  /** Its canvas, if that is in a page. */
  readonly canvas?: HTMLCanvasElement | undefined;
}

/** One prop. `min`, `max`, `integer` and `choices` are enforced, unlike the hints in `ui`. */
export interface PropSpec<Value> extends Bounds {
  readonly default: Value;
  /** Replaces `default` on these classes of GPU. A value that the user gives is never lowered. */
  readonly defaultByGpu?: Readonly<Partial<Record<GpuClass, NoInfer<Value>>>>;
  /** From what the user gives to what `getCpuValue` returns. It may throw to refuse a value. */
  readonly transform?: (value: NoInfer<Value>) => unknown;
  /**
   * Slow work on the transformed value, such as decoding an image; or undefined if there is none. The
   * change lands once it is done, and `getCpuValue` then gives its result. `bake` may run before that.
   */
  readonly load?: (transformed: never, context?: LoadContext) => Promise<unknown> | undefined;
  /** A change bakes the simulation again. The agents carry on. */
  readonly compileTime?: boolean;
  /** Like `compileTime`, for only the changes that it returns true for. */
  readonly compileTimeWhen?: (previous: NoInfer<Value>, next: NoInfer<Value>) => boolean;
  /** For `flockwork/vite`: a value for each Program that this compile-time prop can give, if it has no `choices`. */
  readonly variants?: readonly NoInfer<Value>[];
  readonly choices?: readonly NoInfer<Value>[];
  readonly description?: string;
  /** `swarm()` guesses these, unless they are set to `undefined`. */
  readonly ui?: PropUi | undefined;
}

export type PropSpecs<Props> = { readonly [Key in keyof Props]: PropSpec<Props[Key]> };
export type AnyProps = Record<string, unknown>;
/** Some props. One set to `undefined` returns to its default. */
export type PropChanges<Props> = { readonly [Key in keyof Props]?: Props[Key] | undefined };

/** What a definition can know of its props while it compiles or runs. */
export interface PropContext {
  /** A prop after its transform. */
  readonly getCpuValue: (key: string) => unknown;
  readonly tier: Tier;
  /** @internal Set by the Vite plugin. `peek` reads a prop for a check, and so does not make the Program depend on it. */
  readonly precompiling?: { readonly peek: (key: string) => unknown };
}

/** A transformed value. `loading` is unset until its `load` is called, and null once there is nothing to wait for. */
interface Runtime {
  value: unknown;
  loading?: Promise<unknown> | null;
}

/** Checked props: as the user gave them, and after their transforms. Immutable. */
export class PropValues {
  readonly owner: string;
  readonly specs: PropSpecs<AnyProps>;
  readonly given: Readonly<AnyProps>;
  readonly #runtime: Map<string, Runtime>;

  private constructor(owner: string, specs: PropSpecs<AnyProps>, given: AnyProps, runtime: Map<string, Runtime>) {
    this.owner = owner;
    this.specs = specs;
    this.given = Object.freeze(given);
    this.#runtime = runtime;
  }

  static defaults(owner: string, declared: PropSpecs<AnyProps>, gpu?: GpuClass): PropValues {
    const forGpu = (spec: PropSpec<unknown>): PropSpec<unknown> => ({
      ...spec,
      default: (gpu && spec.defaultByGpu?.[gpu]) ?? spec.default,
    });
    const specs = mapItems(declared, forGpu as never) as PropSpecs<AnyProps>;
    const unset = mapItems(specs, () => undefined) as AnyProps;
    return new PropValues(owner, specs, {}, new Map()).with(unset);
  }

  readonly get = (key: string): unknown => this.#runtime.get(key)?.value;

  with(changes: AnyProps): PropValues {
    checkKeys(this.owner, 'prop', changes, Object.keys(this.specs));
    const given = { ...this.given };
    const runtime = new Map(this.#runtime);
    for (const [key, change] of Object.entries(changes)) {
      const spec = this.specs[key]!;
      const value = change === undefined ? spec.default : change;

      // Data is copied and compared by value, since a caller may change it and give it again.
      const [copy, old] = [copyData(value), this.given[key]];
      if (runtime.has(key) && (copy === value ? value === old : isSame(copy, old))) continue;
      given[key] = copy;
      runtime.set(key, { value: toRuntime(`${this.owner}'s prop "${key}"`, spec, given[key]) });
    }
    return new PropValues(this.owner, this.specs, given, runtime);
  }

  /** Starts each prop's `load`, once. Gives undefined if there is nothing to wait for. */
  load(context: LoadContext): Promise<unknown> | undefined {
    const waits: Promise<unknown>[] = [];
    for (const [key, runtime] of this.#runtime) {
      if (runtime.loading === undefined) {
        const done = (value: unknown): Runtime => Object.assign(runtime, { value, loading: null });
        const failed = (cause: unknown): never => refuse(`${this.owner}'s prop "${key}"`, cause);
        runtime.loading = this.specs[key]!.load?.(runtime.value as never, context)?.then(done, failed) ?? null;
      }
      if (runtime.loading) waits.push(runtime.loading);
    }
    return waits[0] && Promise.all(waits);
  }

  /** Whether a prop has a `load` that has not finished, or not begun. */
  isLoading(key: string): boolean {
    return this.specs[key]?.load !== undefined && this.#runtime.get(key)?.loading !== null;
  }

  /** Whether going from these props to `next` needs a new compile. */
  recompilesFor(next: PropValues): boolean {
    return Object.entries(this.specs).some(([key, spec]) => {
      const [from, to] = [this.given[key], next.given[key]];
      return from !== to && (spec.compileTime || spec.compileTimeWhen?.(from, to));
    });
  }
}

export const isColorProp = (spec: PropSpec<unknown>): boolean =>
  spec.transform === transformColor || spec.ui?.type === 'color';

/** Whether a value is a colour that only a page can work out, such as `var(--ink)`, `currentColor` or `color-mix(…)`. */
export function needsPage(spec: PropSpec<unknown>, value: unknown): value is string {
  if (typeof value !== 'string' || !isColorProp(spec) || parseCss(value)) return false;
  return globalThis.CSS?.supports('color', value) ?? false;
}

function toRuntime(what: string, spec: PropSpec<unknown>, value: unknown): unknown {
  if (spec.choices) checkChoice(what, value, spec.choices);
  else if (typeof spec.default === 'number') {
    // Even squared, a number up to here is finite as an f32.
    if (Math.abs(checkNumber(what, value, spec)) > 2 ** 53)
      throw new RangeError(
        `${what} is ${show(value)}, which would overflow on the GPU. Give one nearer ${spec.default}.`,
      );
  } else if (!spec.transform || typeof spec.default !== 'object') checkLike(what, value, spec.default);
  try {
    return spec.transform ? spec.transform(value) : value;
  } catch (cause) {
    return refuse(what, cause);
  }
}

/** A value must be of its default's kind, and so must whatever the two have in the same place. Null allows anything. */
function checkLike(what: string, value: unknown, model: unknown): void {
  if (model === null || model === undefined) return;
  if (typeof model === 'number') return void checkNumber(what, value);
  if (typeof value !== typeof model || value === null || (Array.isArray(model) && !('length' in (value as object)))) {
    const kind = typeof model === 'object' ? 'one like' : `a ${typeof model}, such as`;
    throw new TypeError(
      `${what} is ${show(value)}. Give ${kind} ${isJson(model) ? JSON.stringify(model) : 'its default'}.`,
    );
  }
  if (typeof model !== 'object' || !isJson(model)) return;
  for (const [key, each] of Object.entries(value as object))
    checkLike(`${what}[${key}]`, each, (model as AnyProps)[key]);
}

function refuse(what: string, cause: unknown): never {
  // An error from a frame is no instance of this window's `Error`.
  throw new TypeError(`${what}: ${(cause as Error | undefined)?.message ?? (cause as string)}`, { cause });
}

/** Reads numeric props. `fallback` stands in for one that is missing or not a number. */
export function makeCpuValueGetter(getCpuValue: (key: string) => unknown): (key: string, fallback?: number) => number {
  return (key, fallback) => {
    const value = getCpuValue(key);
    if (typeof value === 'number' || fallback !== undefined) return typeof value === 'number' ? value : fallback!;
    throw new TypeError(
      value === undefined
        ? `There is no prop "${key}". Check its spelling.`
        : `The prop "${key}" is ${show(value)}, not a number. Read it with getCpuValue.`,
    );
  };
}
