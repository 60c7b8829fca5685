/** Something to time. Each call resolves once the GPU has finished. */
export interface Contender {
  ticks(count: number): Promise<unknown>;
  /** A tick and a drawing each. */
  frames(count: number): Promise<unknown>;
  /** Goes back to the state being measured. */
  reset(): Promise<unknown>;
  destroy(): void;
}

const BUDGET_MS = 4000;
const BATCH_MS = 400;
/** Short enough that a fresh flock has not yet bunched. */
const MAX_BATCH = 32;
const MAX_BATCHES = 9;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1]!;
}

/** Wall milliseconds per tick or frame: the median of batches that each start from the same state, after a warm-up. */
export async function time(contender: Contender, what: 'ticks' | 'frames'): Promise<number> {
  async function batch(size: number): Promise<number> {
    await contender.reset();
    const start = performance.now();
    await contender[what](size);
    return (performance.now() - start) / size;
  }
  const warmUp = await batch(1);
  const rough = warmUp > BUDGET_MS / 2 ? warmUp : await batch(2);
  const size = Math.min(Math.ceil(BATCH_MS / rough), MAX_BATCH);
  const times: number[] = [];
  while (times.length < Math.min(BUDGET_MS / (rough * size), MAX_BATCHES)) times.push(await batch(size));
  return median(times);
}

/** The calling thread's milliseconds and bytes of garbage for a frame, without the wait for it. */
export async function cpuCost(
  contender: Contender,
  frameMs: number,
  heap?: () => number,
): Promise<{ cpuMs: number; garbage?: number }> {
  const [times, bytes, used]: [number[], number[], () => number] = [[], [], heap ?? (() => 0)];
  while (times.length < Math.min(Math.max(BUDGET_MS / frameMs, 5), 400)) {
    const [idle, before, start] = [used(), used(), performance.now()];
    const done = contender.frames(1);
    times.push(performance.now() - start);
    bytes.push(used() - before - (before - idle));
    await done;
  }
  // A page's clock is coarse, so this is the mean of the middle half, and not a median.
  const middle = times.toSorted((a, b) => a - b).slice(times.length >> 2, -(times.length >> 2));
  return { cpuMs: middle.reduce((sum, ms) => sum + ms) / middle.length, ...(heap && { garbage: median(bytes) }) };
}

/** Ticks or frames in a turn. flockwork moves a large flock's rows once in so many ticks, so each turn pays for that. */
export const TURN = 16;
const MAX_TURNS = 25;

/**
 * Milliseconds per tick or frame for each contender. They take turns from the same state, and each is given its fastest,
 * which is the steadiest figure on a shared machine.
 */
export async function inTurns(
  contenders: readonly Contender[],
  what: 'ticks' | 'frames',
  now: () => number,
  budgetMs: number,
): Promise<number[]> {
  for (const contender of contenders) await contender[what](1);
  const [best, began] = [contenders.map(() => Infinity), performance.now()];
  for (let turn = 0; turn < MAX_TURNS && performance.now() - began < budgetMs; turn++) {
    for (const [index, contender] of contenders.entries()) {
      await contender.reset();
      const start = now();
      await contender[what](TURN);
      best[index] = Math.min(best[index]!, (now() - start) / TURN);
    }
  }
  return best;
}
