import type { Controlled, Engine } from './engine.ts';
import { readBuffer } from './gpu/readback.ts';
import type { Progress } from './progress.ts';
import { isState } from './store.ts';

/** A copy of a simulation's state, before it is made into a snapshot. */
export interface Capture {
  readonly requested: Controlled;
  readonly progress: Progress;
  /** One for each of the program's buffers of state. They may be longer than the agents need. */
  readonly contents: readonly ArrayBuffer[];
}

/** The buffers that hold a running simulation's state. */
export function stateBuffers({ program }: Engine): GPUBuffer[] {
  return program!.program.buffers.filter(isState).map(({ key }) => program!.buffer(key));
}

/** Copies so many bytes of each. The copies are recorded before this returns, so later commands do not show in the result. */
export async function captureState(engine: Engine, bytes?: readonly number[]): Promise<Capture> {
  const { requested, progress, recorder } = engine;
  const reads = stateBuffers(engine).map((buffer, index) =>
    readBuffer(recorder, buffer, bytes?.[index] ?? buffer.size),
  );
  // A copy, since ticks may go on while the buffers are read.
  return { requested, progress: structuredClone(progress!), contents: await Promise.all(reads) };
}
