import { median, medianMs } from '../../demos/bench/timing.ts';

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

const BUDGET_MS = 4000;

/** Wall milliseconds per tick or frame. */
export function time(runner: Runner, what: 'ticks' | 'frames') {
  return medianMs(
    () => runner.reset(),
    (count) => runner[what](count),
    BUDGET_MS,
  );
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
  return median(times);
}
