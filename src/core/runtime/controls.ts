import type { AnyProps, PropValues } from '../authoring/props.ts';
import { show } from '../check.ts';
import type { Commands, Engine } from './engine.ts';
import { countCapOf } from './planner.ts';
import { TaskQueue } from './queue.ts';

/** Props with the program that they bake to. */
export type Configuration = Pick<Commands, 'props' | 'program'>;

/**
 * Brings calls to an engine in order. A change of props that needs a compile or more memory waits
 * its turn here while frames carry on, then lands whole or not at all.
 */
export class Controls {
  readonly #engine: Engine;
  readonly #queue = new TaskQueue();
  /** As they will be once everything waiting has landed. */
  #requested: Configuration;
  /** Changes of props, and other tasks, that are in the queue. */
  #waiting = 0;
  #tasks = 0;
  #failure: Error | undefined;
  #destroyed = false;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#requested = engine.commands;
  }

  get destroyed(): boolean {
    return this.#destroyed;
  }

  get props(): PropValues {
    return this.#requested.props;
  }

  /** Throws if the simulation is gone, or once if a change failed in the background. */
  check(): void {
    if (this.#destroyed)
      throw new Error(`This ${this.#engine.definition.name} simulation was destroyed. Create another.`);
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
  }

  /** Runs a task after all earlier calls. */
  run<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    this.#tasks++;
    const result = this.#queue.add(() => {
      this.check();
      return task();
    });
    void this.#queue.add(() => this.#tasks--);
    return result;
  }

  /** A change that cannot fail. It need not wait for props that are loading, unless a task lies between. */
  command(apply: () => void): void {
    if (this.#tasks === 0) apply();
    else {
      this.#tasks++;
      void this.#queue.add(() => (this.#tasks--, apply()));
    }
  }

  set(changes: AnyProps): void {
    const [base, next] = [this.#requested, this.configure(this.#requested, changes)];
    this.#requested = next;
    this.#waiting++;
    const apply = (): void | Promise<void> => {
      if (this.#destroyed) return undefined;
      const present = this.#engine.commands;
      // What this change was built on may have failed, or have been replaced by a restore.
      const wanted = present.props === base.props ? next : this.configure(present, changes);
      const grows = this.countOf(wanted) > this.#engine.capacity;
      if (wanted.program === present.program && !grows && !wanted.props.load()) return this.land(wanted);
      return this.prepare(wanted, this.countOf(wanted)).then(() => this.land(wanted));
    };
    this.#queue.add(apply).catch((error: Error) => (this.#failure = error));
    void this.#queue.add(() => {
      if (--this.#waiting === 0) this.#requested = this.#engine.commands;
    });
  }

  /** Checks changes to a configuration, and bakes again if they call for it. */
  configure(base: Configuration, changes: AnyProps): Configuration {
    const props = base.props.with(changes);
    const next = { props, program: base.props.rebakesFor(props) ? this.#engine.build(props) : base.program };
    next.program?.checkCount(this.countOf(next));
    return next;
  }

  /** The count that a configuration will ask for, going by a prop named `count`. */
  countOf({ props, program }: Configuration): number {
    const count = props.get('count');
    if (!program || typeof count !== 'number') return 0;
    const { definition, settings } = this.#engine;
    return Math.min(Math.round(count), countCapOf(definition, program.recipe, settings.tier));
  }

  /** Waits for props to load and pipelines to compile, and sets memory aside. */
  async prepare({ props, program }: Configuration, count: number): Promise<void> {
    await Promise.all([props.load(), program?.ready]);
    if (!program || this.#destroyed) return;
    const { store, definition, commands } = this.#engine;
    const extent = this.#engine.extentFor(program, count, commands.size);
    const reserved = await store.reserve(program.buffers, extent);
    if (this.#destroyed) store.destroy();
    if (reserved) return;
    const mebibytes = Math.ceil(program.buffers.reduce((total, spec) => total + spec.bytes(extent), 0) / 2 ** 20);
    throw new RangeError(
      `The GPU has no room for the ${mebibytes} MiB that ${definition.name} needs for ${show(count)} agents. Lower the count.`,
    );
  }

  land({ props, program }: Configuration): void {
    this.#engine.commands = { ...this.#engine.commands, props, program };
    if (this.#waiting === 0) this.#requested = this.#engine.commands;
  }

  destroy(): void {
    this.#destroyed = true;
  }
}
