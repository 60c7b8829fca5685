import { besideBaseline } from './cases/beside-baseline.ts';
import { standardLoad } from './load.ts';
import { grouped, type Bench, type Row } from './report.ts';

/** A tick slower than this cannot keep up with 60 Hz, and ends the run. */
export const SLOW_TICK_MS = 1000 / 60;
/** From 1,024 to 16,777,216, each four times the last. */
const COUNTS = Array.from({ length: 8 }, (_, power) => 1024 * 4 ** power);
/** The largest buffer has this much for each agent. */
const ROW_BYTES = 16;
const BUDGET_MS = 700;

/** Times the standard load at each count, until a tick is slow or the device can hold no more. */
export async function* climb(bench: Bench): AsyncGenerator<readonly [count: number, ours: Row]> {
  for (const count of COUNTS) {
    if (count * ROW_BYTES > bench.device.limits.maxStorageBufferBindingSize) return;
    const [ours] = await besideBaseline(bench, grouped(count), standardLoad(count), BUDGET_MS);
    yield [count, ours];
    if (ours.tickMs > SLOW_TICK_MS) return;
  }
}
