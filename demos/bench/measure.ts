import { standardAgents, standardFlock } from './load.ts';

export interface Row {
  readonly count: number;
  /** Wall time until the GPU has finished. A frame is a tick and a drawing. */
  readonly tickMs: number;
  readonly frameMs: number;
}

/** A tick slower than this cannot keep up with 60 Hz, and ends the run. */
export const SLOW_TICK_MS = 1000 / 60;
/** From 1,024 to 16,777,216, each four times the last. */
export const COUNTS = Array.from({ length: 8 }, (_, power) => 1024 * 4 ** power);

const BATCH_MS = 400;
/** Short enough that a fresh flock has not yet bunched. */
const MAX_BATCH = 32;
const BUDGET_MS = 1000;
const MAX_BATCHES = 7;

/** The median time of one run, from batches that each start with `reset`, after a warm-up. */
async function time(reset: () => Promise<void>, run: (times: number) => Promise<unknown>): Promise<number> {
  async function batch(size: number): Promise<number> {
    await reset();
    const start = performance.now();
    await run(size);
    return (performance.now() - start) / size;
  }
  await batch(1);
  const rough = await batch(1);
  const size = Math.min(Math.ceil(BATCH_MS / rough), MAX_BATCH);
  const times: number[] = [];
  while (times.length < Math.min(BUDGET_MS / (rough * size), MAX_BATCHES)) times.push(await batch(size));
  return times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) / 2)]!;
}

/** Times the standard load at each count, until a tick is slow or the device can hold no more. It throws once aborted. */
export async function* measure(device: GPUDevice, signal: AbortSignal): AsyncGenerator<Row> {
  const sim = await standardFlock(device);
  // Firefox notices finished work only on a submit, or else ten times a second.
  const nudge = navigator.userAgent.includes('Firefox') ? setInterval(() => device.queue.submit([])) : undefined;
  try {
    const { maxCount } = await sim.stats();
    for (const count of COUNTS.filter((each) => each <= maxCount)) {
      const agents = standardAgents(count);
      const reset = async (): Promise<void> => {
        signal.throwIfAborted();
        await sim.load(agents);
        await sim.step(0);
      };
      const tickMs = await time(reset, (ticks) => sim.step(ticks));
      const frameMs = await time(reset, (frames) => {
        for (let frame = 0; frame < frames; frame++) sim.advance(1 / 60);
        return device.queue.onSubmittedWorkDone();
      });
      signal.throwIfAborted();
      yield { count, tickMs, frameMs };
      if (tickMs > SLOW_TICK_MS) return;
    }
  } finally {
    clearInterval(nudge);
    sim.destroy();
  }
}
