import { readBuffer } from './readback.ts';
import type { Recorder } from './recorder.ts';

/** A query set holds at most 4,096 timestamps. */
const PASSES_PER_SET = 2048;

/** GPU time spent in one kernel, summed over its dispatches. */
export interface PassTime {
  readonly name: string;
  readonly dispatches: number;
  readonly ms: number;
}

/** Times every dispatch that `record` makes. */
export async function profile(recorder: Recorder, record: () => void): Promise<PassTime[]> {
  const { device } = recorder;
  if (!device.features.has('timestamp-query')) {
    throw new Error('Profiling needs a device with the "timestamp-query" feature. Ask for it in requestDevice.');
  }
  const sets: GPUQuerySet[] = [];
  const names: string[] = [];
  let results: GPUBuffer | undefined;
  try {
    recorder.profiler = (calls) => {
      const name = calls.find(({ count }) => count > 0)?.pass.shader.name;
      if (name === undefined) return {};
      const first = ((names.push(name) - 1) % PASSES_PER_SET) * 2;
      if (first === 0) sets.push(device.createQuerySet({ type: 'timestamp', count: PASSES_PER_SET * 2 }));
      const querySet = sets.at(-1)!;
      return { timestampWrites: { querySet, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 } };
    };
    try {
      record();
    } finally {
      recorder.profiler = undefined;
    }
    const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
    results = device.createBuffer({ label: 'timestamps', size: sets.length * PASSES_PER_SET * 16, usage });
    for (const [index, set] of sets.entries())
      recorder.commands.resolveQuerySet(set, 0, set.count, results, index * PASSES_PER_SET * 16);
    const nanoseconds = new BigInt64Array(await readBuffer(recorder, results, names.length * 16));
    const times = new Map<string, PassTime>();
    names.forEach((name, index) => {
      // Timestamps may run backwards.
      const ms = Math.max(0, Number(nanoseconds[index * 2 + 1]! - nanoseconds[index * 2]!)) / 1e6;
      const before = times.get(name) ?? { dispatches: 0, ms: 0 };
      times.set(name, { name, dispatches: before.dispatches + 1, ms: before.ms + ms });
    });
    return [...times.values()];
  } finally {
    recorder.submit();
    for (const set of sets) set.destroy();
    results?.destroy();
  }
}
