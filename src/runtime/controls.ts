import { show } from '../common/check.ts';
import type { AnyProps, PropValues } from '../common/props.ts';
import { fixedStep, type FixedStep } from './clock.ts';
import type { Controlled, Engine } from './engine.ts';
import { bytesOf } from './extent.ts';
import type { ReadInput } from './inputs.ts';
import { loadProgram, type LoadedProgram } from './loaded-program.ts';
import { createQueue } from './queue.ts';
import type { Simulation } from './simulation.ts';

/** Props with the program that they compile to. */
export interface Configuration extends Pick<Controlled, 'props' | 'program'> {
  /** Set if `program` is still the one before. Configure again once this has resolved. */
  readonly fetching?: Promise<unknown> | undefined;
}

/** A task that `ticks` may change the agents. One that `looks` only draws or reads. */
export type TaskKind = 'ticks' | 'looks';

/** Tells a change that is still loading that a later one sets these keys again. */
export type Replace = (keys: readonly string[]) => void;

/**
 * Brings calls to an engine in order. A change of props that needs a compile or more memory waits
 * its turn here while frames carry on, then lands whole or not at all.
 */
export interface Controls {
  readonly engine: Engine;
  readonly simulation: Simulation;
  readonly clock: FixedStep;
  destroyed?: boolean;
  /** The changes that are loading something which no tick is waiting for. */
  readonly replaceable: Set<Replace>;
  /** Puts a child that is loading into the queue, once a later call must wait for it. */
  queueChild?: (() => void) | undefined;
  /** Set while a call waits for the extras. Later calls are made after it. */
  fetching?: Promise<unknown> | undefined;
  /** The latest change, as it will be once it has landed. */
  latest(): Configuration;
  /** Throws if the simulation or its device is gone, or once if a change failed in the background. */
  check(): void;
  /** Makes a call now, unless an earlier one is waiting for the extras. */
  inOrder<Result>(call: () => Promise<Result>): Promise<Result>;
  /** Sets `engine.extras`. Gives a promise only if they have to be fetched first. */
  fetchExtras(): Promise<unknown> | undefined;
  /** Puts a task into the queue, with no checks. */
  add<Result>(task: () => Result | Promise<Result>): Promise<Result>;
  /** Runs a task after all earlier calls. */
  run<Result>(kind: TaskKind, task: () => Result | Promise<Result>): Promise<Result>;
  /** Looks at the state once earlier calls have landed. Later calls need not wait for the answer. */
  observe<Result>(look: () => Promise<Result>, kind?: TaskKind, previews?: boolean): Promise<Result>;
  /** A change that cannot fail. It need not wait for props that are loading, unless a task lies between. */
  command(apply: () => void): void;
  /** Submits whatever `record` records, even if it throws. Calls that the user's functions make meanwhile wait for its end. */
  submitting<Result>(record: () => Result): Result;
  set(given: AnyProps): void;
  compile(props: PropValues): LoadedProgram | null;
  /** Checks changes to a configuration, and compiles again if they call for it. */
  configure(base: Configuration, changes: AnyProps): Configuration;
  /** The count that a configuration will ask for, going by its props. */
  countOf(configuration: Configuration): number;
  /** Waits for props to load and pipelines to compile, and sets memory aside. */
  prepare(configuration: Configuration, count: number): Promise<void>;
  /** A tick that is being recorded is finished first. */
  destroy(): void;
}

export function createControls(engine: Engine, simulation: Simulation): Controls {
  const { name, recorder, store, settings } = engine;
  const queue = createQueue();
  const replaceable = new Set<Replace>();
  /** How many changes of props are in the queue, and how many other tasks. */
  let changesQueued = 0;
  let tasksQueued = 0;
  /** Set while ticks are recorded, which may call the user's functions. */
  let recording = false;
  let requested: Configuration;
  let failure: unknown;

  const latest = (): Configuration => (changesQueued ? requested : engine.requested);
  const inOrder: Controls['inOrder'] = (call) => controls.fetching?.then(call) ?? call();

  function add<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    tasksQueued++;
    return queue.add(task, () => tasksQueued--);
  }

  function check(): void {
    if (controls.destroyed) throw new Error(`This ${name} simulation was destroyed. Create another.`);
    recorder.checkDevice();
    const error = failure;
    failure = undefined;
    if (error) throw error;
  }

  function fetchExtras(): Promise<unknown> | undefined {
    const found = engine.extras ?? simulation.extras();
    if (found instanceof Promise) return found.then((extras: object) => (engine.extras = extras));
    engine.extras = found;
    return undefined;
  }

  const run: Controls['run'] = (kind, task) =>
    inOrder(() => {
      controls.queueChild?.();
      if (kind === 'ticks') replaceable.clear();
      return add(() => {
        check();
        if (kind === 'ticks') store.rows.sorted = undefined;
        return task();
      });
    });

  function submitting<Result>(record: () => Result): Result {
    if (recording) throw new Error(`${name} was advanced from inside one of its own ticks. Call it outside.`);
    queue.hold((recording = true));
    try {
      return record();
    } finally {
      // What was recorded before an error is submitted too, since the engine has counted it.
      recorder.submit();
      recording = false;
      if (controls.destroyed) destroy();
      queue.hold(false);
    }
  }

  function compile({ get, given }: PropValues): LoadedProgram | null {
    const compiled = simulation.compile(name, { getCpuValue: get, tier: settings.tier }, given);
    return compiled && loadProgram(engine, compiled);
  }

  function configure(base: Configuration, changes: AnyProps): Configuration {
    const props = base.props.with(changes);
    const recompiles = base.props.recompilesFor(props);
    const fetching = recompiles ? simulation.fetch?.(props.given) : undefined;
    const next = { props, fetching, program: recompiles && !fetching ? compile(props) : base.program };
    next.program?.checkCount(countOf(next));
    return next;
  }

  /** The inputs as they will be under these props. */
  function assuming(props: PropValues): ReadInput {
    const [width, height] = engine.requested.size;
    return (input) => (input === 'aspect' ? width / height : props.get(input.slice('prop.'.length)));
  }

  const countOf = ({ props, program }: Configuration): number =>
    program?.inputs.get('expectedCount', assuming(props)) ?? 0;

  function extrasFor({ props, program }: Configuration): Promise<unknown> | undefined {
    return program?.drivers.some((driver) => driver.needsExtras?.(assuming(props))) ? fetchExtras() : undefined;
  }

  async function prepare(wanted: Configuration, count: number): Promise<void> {
    const { props, program } = wanted;
    const [width, height] = engine.requested.size;
    const compiled = program?.compile(count, engine.draws ? width * height : undefined, engine.format);
    await Promise.all([props.load(settings), extrasFor(wanted), compiled]);
    if (!program || controls.destroyed) return;
    const memory = engine.memoryFor(program, count);
    const reserved = await store.reserve(memory.buffers, memory);
    if (controls.destroyed) store.destroy();
    if (reserved) return;
    const mebibytes = Math.ceil(memory.buffers.reduce((total, spec) => total + bytesOf(spec, memory), 0) / 2 ** 20);
    throw new RangeError(
      `The GPU has no room for the ${mebibytes} MiB that ${name} needs for ${show(count)} agents. Lower the count.`,
    );
  }

  function set(given: AnyProps): void {
    if (controls.destroyed) check();
    const base = latest();
    const next = configure(base, given);
    // An image that is replaced before any tick could use it is not waited for: it may never come.
    for (const replace of replaceable) replace(Object.keys(given));
    requested = next;

    // These are copies, where the caller's own objects could change.
    const changes: AnyProps = {};
    for (const key of Object.keys(given)) changes[key] = given[key] === undefined ? undefined : next.props.given[key];
    let planned: Configuration | undefined = next;
    let interrupt: (() => void) | undefined;
    function replace(keys: readonly string[]): void {
      for (const key of keys) {
        if (!(key in changes && next.props.isLoading(key))) continue;
        delete changes[key];
        planned = undefined;
        interrupt?.();
      }
    }
    function apply(): Promise<void> | void {
      if (controls.destroyed) return;
      const present = engine.requested;
      // What this change was built on may have failed, or have been replaced by a restore or by a whole Program.
      const wanted =
        (present.props === base.props && present.program === base.program && planned) || configure(present, changes);
      if (wanted.fetching) return wanted.fetching.then(() => ((planned = undefined), apply()));
      const loading = wanted.props.load(settings) ?? extrasFor(wanted);
      const grows = countOf(wanted) > Math.max(engine.capacity, countOf(present));
      if (wanted.program === present.program && !grows && !loading) return engine.request(wanted);
      const interrupted = new Promise<true>((resolve) => (interrupt = () => resolve(true)));
      return Promise.race([interrupted, loading]).then((outcome) =>
        outcome === true ? apply() : prepare(wanted, countOf(wanted)).then(() => engine.request(wanted)),
      );
    }
    const fail = (error: unknown): void => void (failure = error);
    function task(): Promise<void> | void {
      try {
        return apply()?.catch(fail);
      } catch (error) {
        fail(error);
      }
    }
    if (Object.keys(given).some((key) => next.props.isLoading(key))) replaceable.add(replace);
    changesQueued++;
    void inOrder(() => queue.add(task, () => (changesQueued--, replaceable.delete(replace))));
  }

  function destroy(): void {
    controls.destroyed = true;
    if (recording) return;
    engine.destroy();
    recorder.destroy();
  }

  const controls: Controls = {
    engine,
    simulation,
    clock: fixedStep(settings.tickRate),
    replaceable,
    latest,
    check,
    inOrder,
    fetchExtras,
    add,
    run,
    async observe(look, kind = 'looks', previews) {
      const [answer] = await run(kind, () => submitting(() => (engine.settle(false, previews), [look()] as const)));
      return answer;
    },
    command(apply) {
      if (tasksQueued || recording || controls.fetching) void inOrder(() => add(apply));
      else apply();
    },
    submitting,
    set,
    compile,
    configure,
    countOf,
    prepare,
    destroy,
  };
  return controls;
}
