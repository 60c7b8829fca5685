import type { PropContext } from '../common/props.ts';
import type { Pass, Program } from '../program/program.ts';
import type { SimStats } from './commands.ts';
import type { Frame } from './frame.ts';
import type { Recorder } from './gpu/recorder.ts';
import type { Uniform } from './gpu/uniform.ts';
import type { Inputs, ReadInput } from './inputs.ts';
import type { Progress } from './progress.ts';
import type { Externals } from './resources.ts';
import type { RowOrder } from './store.ts';

/** A command or a read-out. It records its GPU work before it returns. */
export type Command = (...args: never[]) => unknown;

/**
 * The JavaScript side of a feature. Its file is named `*.driver.ts` and imports neither the compiler nor TypeGPU, so
 * that it can ship with a Program that was compiled ahead of time.
 */
export interface Driver {
  /** Called at its place among the passes. It should allocate nothing while its inputs stay the same. */
  run?(): void;
  /** Whether the coming tick would change nothing. Its steps are then skipped, so this must depend on the state alone. */
  isIdle?(): boolean;
  /** The first frame waits for it, as for an image to load. It must not reject. */
  readonly ready?: Promise<unknown>;
  /** Whether it needs the module `extras.ts` for the props that `assumed` gives. They take effect once that is there. */
  needsExtras?(assumed: ReadInput): boolean;
  /** By the name of the `Sim` method that they answer, or of what such a method asks for. */
  readonly commands?: Readonly<Record<string, Command>>;
  /** Its share of `sim.stats()`. */
  stats?(): Promise<Partial<SimStats>>;
}

/** What a running simulation lends to a driver. */
export interface DriverContext {
  readonly program: Program;
  readonly recorder: Recorder;
  readonly inputs: Inputs;
  readonly frame: Frame;
  /** The slots in use. */
  readonly count: number;
  /** Numbers that last between ticks. Snapshots hold them, and a respawn clears them. */
  readonly notes: Progress['notes'];
  /** The props, after their transforms. */
  readonly props: PropContext;
  readonly rows: RowOrder;
  /** A buffer is replaced when it grows, so ask for it at each use. A column's rows are in the order of their ids. */
  buffer(key: string): GPUBuffer;
  uniform(key: string): Uniform;
  /** Fill them through `external`. */
  readonly externals: Externals;
  /** The module `extras.ts`, if a driver's `needsExtras` has asked for it. */
  extras(): object | undefined;
  /** Gives a function that records these passes. */
  passes(passes: readonly Pass[]): () => void;
}
