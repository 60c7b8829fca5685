import { PropValues } from '../../common/props.ts';
import { compile } from '../../compiler/compile.ts';
import type { Feature } from '../../compiler/feature.ts';
import { createModel, layoutOf } from '../../compiler/model.ts';
import { createEngine, type Engine, type EngineOptions } from '../../runtime/engine.ts';
import { loadProgram, type LoadedProgram } from '../../runtime/loaded-program.ts';
import { gameRows } from './layout.ts';
import { posesFeature } from './pose-readback.ts';
import type { Spec } from './spec.ts';
import { updateKernel, type BranchCode, type KernelOptions } from './update-kernel.ts';

/** The kernel's code for one list of behaviours, and whether it has compiled. */
export interface Branch extends BranchCode {
  state: 'pending' | 'ready' | 'failed';
  error?: Error;
  /** Whether the running program has this branch. */
  isRunning?: boolean;
}

const NAME = 'Steering';

/** Owns the engine, and compiles its kernel again with one more branch for each new list of behaviours. */
export class BranchCompiler {
  readonly engine: Engine;
  /** Settles once no branch is pending. It never rejects. */
  compiling: Promise<void> | undefined;
  readonly #options: KernelOptions;
  /** What all of its Models have: the rows, and the read-out of poses. */
  readonly #features: readonly Feature[];
  readonly #branches = new Map<string, Branch>();
  readonly #report: (error: Error) => void;
  #latest: { readonly program: LoadedProgram; readonly branches: readonly Branch[] } | undefined;
  #destroyed = false;

  constructor(
    options: Omit<KernelOptions, 'layout'>,
    engine: Pick<EngineOptions, 'recorder' | 'settings'>,
    report: (error: Error) => void,
  ) {
    this.#report = report;
    this.#features = [gameRows(options.dims), posesFeature(options.dims)];
    this.#options = { ...options, layout: layoutOf(this.#features) };
    this.engine = createEngine(engine, PropValues.defaults(NAME, {}));
  }

  /** The compile waits for the present task to end, so that the spawns of a whole level share one. */
  branchOf({ key, forces }: Spec): Branch {
    if (!this.#branches.has(key)) {
      this.#branches.set(key, { index: this.#branches.size, forces, state: 'pending' });
      this.compiling ??= Promise.resolve().then(() => this.#compilePending());
    }
    return this.#branches.get(key)!;
  }

  /**
   * Sizes the engine, and takes up the latest program if any of `needed` lacks a branch. So a program
   * that was prepared ahead comes into force at a tick that does not depend on how long it took.
   */
  activate(count: number, seed: number, needed: Iterable<Branch>): void {
    let { program } = this.engine.requested;
    if (this.#latest && (!program || [...needed].some(({ state, isRunning }) => state === 'ready' && !isRunning))) {
      ({ program } = this.#latest);
      for (const branch of this.#latest.branches) branch.isRunning = true;
    }
    this.engine.inputs.set('game.count', count);
    this.engine.inputs.set('game.seed', seed);
    this.engine.request({ program });
    this.engine.settle(true);
  }

  destroy(): void {
    this.#destroyed = true;
    this.engine.destroy();
  }

  async #compilePending(): Promise<void> {
    const pending = (): Branch[] => [...this.#branches.values()].filter(({ state }) => state === 'pending');
    for (let batch = pending(); batch.length > 0 && !this.#destroyed; batch = pending()) {
      const failure = await this.#compile(batch);
      if (!failure) continue;
      for (const branch of batch) {
        const error = batch.length === 1 ? failure : await this.#compile([branch]);
        if (!error) continue;
        Object.assign(branch, { state: 'failed', error });
        if (!this.#destroyed) this.#report(error);
      }
    }
    this.compiling = undefined;
  }

  async #compile(added: readonly Branch[]): Promise<Error | undefined> {
    try {
      const branches = [...(this.#latest?.branches ?? []), ...added];
      const update: Feature = {
        steps: () => [{ name: 'update', stage: 'move', kernel: updateKernel(this.#options, branches) }],
      };
      const model = createModel({ name: NAME, layout: this.#options.layout, features: [...this.#features, update] });
      const program = loadProgram(this.engine, compile(model));
      await program.compile(this.engine.count);
      this.#latest = { program, branches };
      for (const branch of added) branch.state = 'ready';
      return undefined;
    } catch (error) {
      return error as Error;
    }
  }
}
