import { readBuffer } from './readback.ts';
import type { Recorder } from './recorder.ts';

/** Copies of a set of counters, so that a million threads do not queue for one. A thread picks one by its lane. */
export const COUNTER_COPIES = 32;

/** The totals of so many counters, over their copies. */
export async function readCounters(recorder: Recorder, buffer: GPUBuffer, counters: number): Promise<number[]> {
  const copies = new Uint32Array(await readBuffer(recorder, buffer, COUNTER_COPIES * counters * 4));
  const totals = Array<number>(counters).fill(0);
  copies.forEach((value, at) => (totals[at % counters]! += value));
  return totals;
}
