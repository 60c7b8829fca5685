import { createSim } from 'flockwork';
import { Boids as PrecompiledBoids } from 'flockwork/lite';
import { Boids } from 'flockwork/shaders';
import { baseline } from '../baseline.ts';
import { contenderFor, createScreen, loadedFlock } from '../flock.ts';
import { standardLoad } from '../load.ts';
import { atLeast, atMost, grouped, type Bench, type Row, type Target } from '../report.ts';
import { cpuCost, inTurns, time } from '../timing.ts';
import { trafficOf } from '../traffic.ts';
import { peerContender } from './peer.ts';

/** 16:9, with as many pixels as the 1024×1024 that `shaders` always draws. */
const EQUAL_SIZE = [1365, 768] as const;

export async function defaultBoids(bench: Bench): Promise<Target[]> {
  const { device, now } = bench;
  const screen = createScreen(device, EQUAL_SIZE);
  // The driver's own start would otherwise count against whichever library goes first.
  const warmUp = baseline(device, standardLoad(64), screen);
  await warmUp.frames(1);
  warmUp.destroy();
  const options = { size: EQUAL_SIZE, target: { format: screen.format, texture: () => screen } };
  async function firstFrameOf(definition: typeof Boids) {
    const start = now();
    const sim = await createSim(device, definition, options);
    sim.advance(1 / 60);
    await device.queue.onSubmittedWorkDone();
    return { sim, ms: now() - start };
  }
  const [{ sim, ms }, precompiled] = [await firstFrameOf(Boids), await firstFrameOf(PrecompiledBoids)];
  precompiled.sim.destroy();
  const firstFrames = [ms];
  await sim.step(120);
  const agents = await sim.read();
  const peer = await peerContender(bench, { ...agents, radius: 0.12, bodyRadius: 3 / 1024 }, screen);
  firstFrames.push(peer.firstFrameMs);

  const contenders = [await contenderFor(sim), peer];
  const [ticks, frames] = [
    await inTurns(contenders, 'ticks', now, 4000),
    await inTurns(contenders, 'frames', now, 8000),
  ];
  const rows: Row[] = [];
  for (const [index, contender] of contenders.entries()) {
    const [tickMs, frameMs, firstFrameMs] = [ticks[index]!, frames[index]!, firstFrames[index]!];
    const costs = {
      ...(await cpuCost(contender, frameMs, bench.heap)),
      ...(await trafficOf(device, 1, () => contender.frames(1))),
    };
    const library = index === 0 ? 'flockwork' : 'shaders';
    rows.push(bench.add({ name: 'Default Boids, 2,000', library, tickMs, frameMs, firstFrameMs, ...costs }));
    contender.destroy();
  }
  screen.destroy();
  const [ours, theirs] = rows as [Required<Row>, Required<Row>];
  const ratio = (what: string, key: 'frameMs' | 'firstFrameMs' | 'cpuMs', limit: number) =>
    atMost(`${ours.name}: ${what}, times shaders`, ours[key] / theirs[key], limit);
  return [
    ratio('frame', 'frameMs', bench.adapter === 'H100' ? 1 / 3 : 0.4),
    ratio('first frame', 'firstFrameMs', 1),
    atMost(`${ours.name}: first frame from lite, times shaders`, precompiled.ms / theirs.firstFrameMs, 1),
    ratio('CPU time', 'cpuMs', 1),
    ...(bench.heap ? [atMost(`${ours.name}: garbage a frame, bytes`, ours.garbage, 2000)] : []),
  ];
}

/** `shaders` tests every pair, so its time does not depend on where the agents are. */
export async function largeFlock(bench: Bench): Promise<Target[]> {
  const load = standardLoad(bench.adapter === 'software' ? 16_384 : 65_536);
  const name = `${grouped(load.count)}, fresh`;
  const screen = createScreen(bench.device, EQUAL_SIZE);
  const contenders = {
    flockwork: await contenderFor(await loadedFlock(bench.device, load)),
    shaders: await peerContender(bench, load, screen),
  };
  const rows: Row[] = [];
  for (const [library, contender] of Object.entries(contenders)) {
    rows.push(bench.add({ name, library, tickMs: await time(contender, 'ticks') }));
    contender.destroy();
  }
  screen.destroy();
  return [atLeast(`${name}: tick, times faster than shaders`, rows[1]!.tickMs / rows[0]!.tickMs, 50)];
}
