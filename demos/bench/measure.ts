import { createSim } from 'flockwork';
import { SIZE, standardAgents, StandardFlock } from './load.ts';
import { medianMs } from './timing.ts';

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

const BUDGET_MS = 1000;

/** Times the standard load at each count, until a tick is slow or the device can hold no more. It throws once aborted. */
export async function* measure(device: GPUDevice, signal: AbortSignal): AsyncGenerator<Row> {
  const sim = await createSim(device, StandardFlock, { size: SIZE, maxNeighbors: Infinity });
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
      const playFrames = (frames: number): Promise<unknown> => {
        for (let frame = 0; frame < frames; frame++) sim.advance(1 / 60);
        return device.queue.onSubmittedWorkDone();
      };
      const tickMs = await medianMs(reset, (ticks) => sim.step(ticks), BUDGET_MS);
      const frameMs = await medianMs(reset, playFrames, BUDGET_MS);
      signal.throwIfAborted();
      yield { count, tickMs, frameMs };
      if (tickMs > SLOW_TICK_MS) return;
    }
  } finally {
    clearInterval(nudge);
    sim.destroy();
  }
}
