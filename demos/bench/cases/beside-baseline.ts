import { baseline } from '../baseline.ts';
import { contenderFor, createScreen, loadedFlock } from '../flock.ts';
import { neighborsEach, pileUp, standardLoad, type Load } from '../load.ts';
import { atMost, grouped, type Bench, type Case, type Row, type Target } from '../report.ts';
import { inTurns, TURN } from '../timing.ts';
import { trafficOf } from '../traffic.ts';

export const SETTLE_TICKS = 600;
const MILLION = 1_048_576;
const BUDGET_MS = 8000;

/** The load once it has flocked. */
export async function settled(device: GPUDevice, load: Load): Promise<Load> {
  const sim = await loadedFlock(device, load);
  await sim.step(SETTLE_TICKS);
  const { pos, vel } = await sim.read();
  sim.destroy();
  return { ...load, pos, vel };
}

/** Times flockwork and the hand-written flock from the same agents. */
export async function besideBaseline(
  bench: Bench,
  name: string,
  load: Load,
  budgetMs = BUDGET_MS,
): Promise<[Row, Row]> {
  const { device, now } = bench;
  const screen = createScreen(device);
  const sim = await loadedFlock(device, load, screen);
  const contenders = [await contenderFor(sim), baseline(device, load, screen)];
  try {
    const facts = { name, neighbors: neighborsEach(load.pos, load.radius) };
    const { capped } = await sim.stats();
    const ticks = await inTurns(contenders, 'ticks', now, budgetMs);
    // SwiftShader takes 30 µs for each of the baseline's triangles, which no GPU does.
    const drawn = /swiftshader/i.test(device.adapterInfo?.architecture) ? contenders.slice(0, 1) : contenders;
    const frames = await inTurns(drawn, 'frames', now, budgetMs);
    const rows: Row[] = [];
    for (const [index, contender] of contenders.entries()) {
      const times = index === 0 ? TURN : 1;
      const drawing = drawn.includes(contender) && {
        frameMs: frames[index]!,
        ...(await trafficOf(device, times, () => contender.frames(times))),
      };
      const who = index === 0 ? { library: 'flockwork', capped } : { library: 'baseline' };
      rows.push(bench.add({ ...facts, ...who, tickMs: ticks[index]!, ...drawing }));
    }
    return rows as [Row, Row];
  } finally {
    for (const owner of [...contenders, screen]) owner.destroy();
  }
}

/** `frameLimit` is a multiple of the baseline's frame, and `onH100` holds milliseconds for a tick and a frame. */
function atCount(count: number, frameLimit: number, onH100?: readonly [tick: number, frame: number]): Case {
  return async (bench) => {
    const fresh = standardLoad(count);
    const [ours, theirs] = await besideBaseline(bench, `${grouped(count)}, fresh`, fresh);
    const targets = theirs.frameMs
      ? [atMost(`${ours.name}: frame, times the baseline`, ours.frameMs! / theirs.frameMs, frameLimit)]
      : [];
    const tickRatio = ([{ name, tickMs }, other]: [Row, Row]): Target =>
      atMost(`${name}: tick, times the baseline`, tickMs / other.tickMs, 0.9);
    if (count < 65_536) return targets;
    targets.push(tickRatio([ours, theirs]));
    if (onH100) {
      targets.push(atMost(`${ours.name}: tick, ms`, ours.tickMs, onH100[0], bench.adapter === 'H100'));
      targets.push(atMost(`${ours.name}: frame, ms`, ours.frameMs!, onH100[1], bench.adapter === 'H100'));
    }
    if (bench.quick && count >= MILLION) return targets;
    const name = `${grouped(count)}, after ${SETTLE_TICKS} ticks`;
    return [...targets, tickRatio(await besideBaseline(bench, name, await settled(bench.device, fresh)))];
  };
}

/** Times ticks alone, of several loads in turn. */
async function ticksOf(bench: Bench, loads: Readonly<Record<string, Load>>): Promise<Row[]> {
  const sims = await Promise.all(Object.values(loads).map((load) => loadedFlock(bench.device, load, undefined, false)));
  const stats = await Promise.all(sims.map((sim) => sim.stats()));
  const contenders = await Promise.all(sims.map((sim) => contenderFor(sim)));
  const times = await inTurns(contenders, 'ticks', bench.now, BUDGET_MS);
  for (const contender of contenders) contender.destroy();
  return Object.keys(loads).map((name, index) =>
    bench.add({ name, library: 'flockwork', tickMs: times[index]!, capped: stats[index]!.capped }),
  );
}

async function inOneCell(bench: Bench): Promise<Target[]> {
  const load = standardLoad(bench.quick ? 262_144 : MILLION);
  const count = grouped(load.count);
  const [even, piled] = await ticksOf(bench, { [`${count}, even`]: load, [`${count} in one cell`]: pileUp(load) });
  return [atMost(`${piled!.name}: tick, times the even spread`, piled!.tickMs / even!.tickMs, 3)];
}

async function tenfold(bench: Bench): Promise<Target[]> {
  const counts = bench.quick ? [20_000, 200_000] : [400_000, 4_000_000];
  const rows = await ticksOf(bench, Object.fromEntries(counts.map((count) => [grouped(count), standardLoad(count)])));
  return [atMost('10× the agents: times the tick', rows[1]!.tickMs / rows[0]!.tickMs, 11)];
}

/** Everything that a flock holds on the GPU before it draws, over its count. */
async function memory({ device }: Bench): Promise<Target[]> {
  const targets: Target[] = [];
  for (const count of [65_536, MILLION]) {
    const sim = await loadedFlock(device, standardLoad(count));
    targets.push(atMost(`${grouped(count)}: GPU bytes per agent`, (await sim.stats()).gpuBytes / count, 44));
    sim.destroy();
  }
  return targets;
}

/** Timed from its first tick, when the rows are in no spatial order. */
async function sixteenMillion(bench: Bench): Promise<Target[]> {
  if (bench.quick || bench.adapter === 'software' || bench.device.limits.maxStorageBufferBindingSize < 2 ** 28)
    return [];
  const [{ name, frameMs }] = await besideBaseline(bench, '16,000,000, fresh', standardLoad(16_000_000));
  return [atMost(`${name}: frame, ms`, frameMs!, 6, bench.adapter === 'H100')];
}

export const FLOCK_CASES = {
  small: atCount(2000, 2),
  medium: atCount(65_536, 1.2),
  million: atCount(MILLION, 0.85, [0.3, 0.45]),
  pile: inOneCell,
  tenfold,
  memory,
  sixteen: sixteenMillion,
};
