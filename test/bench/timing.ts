/** Something that can run ticks and whole frames. Each call resolves once the GPU has finished. */
export interface Runner {
  ticks(count: number): Promise<unknown>;
  /** A tick and a drawing, one submit each. */
  frames(count: number): Promise<unknown>;
  /** GPU milliseconds of each pass of one frame, and how many dispatches those are. */
  passes(): Promise<{ passMs: Record<string, number>; dispatches: number }>;
  /** Goes back to the state being measured. */
  reset(): Promise<unknown>;
  destroy(): void;
}

const BATCH_MS = 400;
/** Short enough that a fresh flock has not yet bunched. */
const MAX_BATCH = 32;
const BUDGET_MS = 4000;
const MAX_BATCHES = 9;

/** Wall milliseconds per tick or frame: the median of batches, each from the same state, after a warm-up. */
export async function time(runner: Runner, what: 'ticks' | 'frames') {
  async function batch(size: number) {
    await runner.reset();
    const start = performance.now();
    await runner[what](size);
    return (performance.now() - start) / size;
  }
  const warmUp = await batch(1);
  const rough = warmUp > BUDGET_MS / 2 ? warmUp : await batch(2);
  const size = Math.min(Math.ceil(BATCH_MS / rough), MAX_BATCH);
  const times: number[] = [];
  while (times.length < Math.min(BUDGET_MS / (rough * size), MAX_BATCHES)) times.push(await batch(size));
  return times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) / 2)]!;
}

/** Milliseconds that the calling thread spends on a frame, which does not include waiting for it: the median. */
export async function cpuTime(runner: Runner, frameMs: number) {
  const times: number[] = [];
  while (times.length < Math.min(BUDGET_MS / frameMs, 200)) {
    const start = performance.now();
    const done = runner.frames(1);
    times.push(performance.now() - start);
    await done;
  }
  return times.toSorted((a, b) => a - b)[times.length >> 1]!;
}
