import { createSim, type Definition } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { flockParams } from '../../demos/bench/load.ts';
import { paint } from '../support/pictures.ts';
import { HEIGHT, neighborsEach, pileUp, standardLoad, WIDTH } from './load.ts';
import { loadedFlock, runnerFor } from './ours.ts';
import { peerRunner } from './peer.ts';
import { life } from './life.ts';
import { policies } from './policies.ts';
import { circles } from './circles.ts';
import { atLeast, atMost, type Bench, type Row, type Target } from './report.ts';
import { cpuTime, time, type Runner } from './timing.ts';
import { besideYuka } from './yuka.ts';

const SETTLE_TICKS = 600;

async function measure({ device }: Bench, runner: Runner, withFrame = true) {
  const tickMs = await time(runner, 'ticks');
  if (!withFrame) return { tickMs };
  const frameMs = await time(runner, 'frames');
  await runner.reset();
  const passes = device.features.has('timestamp-query') ? await runner.passes() : undefined;
  return { tickMs, frameMs, cpuMs: await cpuTime(runner, frameMs), ...passes };
}

async function peerRow(bench: Bench, name: string, load: Parameters<typeof peerRunner>[1], withFrame = true) {
  const start = performance.now();
  const runner = await peerRunner(bench.device, load);
  await runner.reset();
  if (withFrame) await runner.frames(1);
  const facts = { bytesPerAgent: 20, ...(withFrame && { firstFrameMs: performance.now() - start }) };
  const row = bench.add({ name, library: 'shaders', ...facts, ...(await measure(bench, runner, withFrame)) });
  runner.destroy();
  return row;
}

async function defaultBoids(bench: Bench): Promise<Target[]> {
  const start = performance.now();
  const sim = await createSim(bench.device, effects.Boids, { size: [WIDTH, HEIGHT] });
  sim.advance(1 / 60);
  await bench.device.queue.onSubmittedWorkDone();
  const firstFrameMs = performance.now() - start;
  await sim.step(120);
  const name = 'Default Boids, 2,000';
  const [agents, perception] = [await sim.read(), 0.12];
  const peer = await peerRow(bench, name, { ...agents, params: flockParams(perception, 3 / 1024) });
  const facts = { firstFrameMs, neighbors: neighborsEach(agents.pos, perception), capped: (await sim.stats()).capped };
  const ours = bench.add({ name, library: 'flockwork', ...facts, ...(await measure(bench, await runnerFor(sim))) });
  sim.destroy();
  return [atLeast(`${name}: frame, times faster`, peer.frameMs! / ours.frameMs!, 4, bench.adapter !== 'software')];
}

/** The standard load, fresh and, if asked, again once the flock has formed. */
async function standard(bench: Bench, count: number, { settle = false, withFrame = true } = {}) {
  const load = standardLoad(count);
  const sim = await loadedFlock(bench.device, load, Infinity);
  const rows: Row[] = [];
  for (const state of settle ? ['fresh', `after ${SETTLE_TICKS} ticks`] : ['fresh']) {
    if (state !== 'fresh') await sim.step(SETTLE_TICKS);
    const [{ pos }, { capped, gpuBytes }, runner] = [await sim.read(), await sim.stats(), await runnerFor(sim)];
    // Two u32 sums and an rgba16float texel per pixel do not depend on the count.
    const facts = {
      neighbors: neighborsEach(pos, load.radius),
      capped,
      bytesPerAgent: (gpuBytes - WIDTH * HEIGHT * 16) / count,
    };
    rows.push(
      bench.add({
        name: `${count.toLocaleString('en-US')}, ${state}`,
        library: 'flockwork',
        ...facts,
        ...(await measure(bench, runner, withFrame)),
      }),
    );
    await runner.reset();
  }
  sim.destroy();
  return rows;
}

async function besideThePeer(bench: Bench): Promise<Target[]> {
  const count = bench.quick ? 16_384 : 65_536;
  const rows = await standard(bench, count, { settle: true });
  // It tests every pair, so its time does not depend on where the agents are.
  const peer = await peerRow(bench, rows[0]!.name, standardLoad(count), !bench.quick);
  const applies = bench.quick === (bench.adapter === 'software');
  return rows.map((row) => atLeast(`${row.name}: tick, times faster`, peer.tickMs / row.tickMs, 50, applies));
}

async function aMillion(bench: Bench): Promise<Target[]> {
  const count = 1_048_576;
  const rows = await standard(bench, count, { settle: !bench.quick });
  if (!bench.quick) await peerRow(bench, rows[0]!.name, standardLoad(count), false);

  const sim = await loadedFlock(bench.device, pileUp(standardLoad(count)), undefined);
  const { capped } = await sim.stats();
  const piled = bench.add({
    name: '1,048,576 in one cell',
    library: 'flockwork',
    capped,
    ...(await measure(bench, await runnerFor(sim), false)),
  });
  sim.destroy();

  const applies = bench.adapter === 'H100';
  return [
    ...rows.flatMap((row): Target[] => [
      atMost(`${row.name}: tick, ms`, row.tickMs, row === rows[0] ? 0.33 : 0.6, applies),
      atMost(`${row.name}: frame, ms`, row.frameMs!, row === rows[0] ? 0.5 : 0.9, applies),
    ]),
    atMost(`${piled.name}: tick, times the even spread`, piled.tickMs / rows[0]!.tickMs, 4),
  ];
}

/** Timed from its first tick, when the slots are in no spatial order. */
async function sixteenMillion(bench: Bench): Promise<Target[]> {
  if (bench.quick || bench.device.limits.maxStorageBufferBindingSize < 2 ** 28) return [];
  const [row] = await standard(bench, 16_000_000);
  return [atMost(`${row!.name}: frame, ms`, row!.frameMs!, 8, bench.adapter === 'H100')];
}

async function tenfold(bench: Bench): Promise<Target[]> {
  const count = bench.quick ? 20_000 : 400_000;
  const [few] = await standard(bench, count, { withFrame: false });
  const [many] = await standard(bench, count * 10, { withFrame: false });
  return [
    atMost('10× the agents: times the tick', many!.tickMs / few!.tickMs, 12),
    atMost('10× the agents: times the memory', (10 * many!.bytesPerAgent!) / few!.bytesPerAgent!, 10.5),
  ];
}

/** Every ready-made effect at a million agents, each frame also composed onto an 8-bit target as on a canvas. */
async function everyEffect(bench: Bench): Promise<Target[]> {
  const { device, quick } = bench;
  const [count, format] = [quick ? 100_000 : 1_000_000, 'rgba8unorm' as const];
  const screen = device.createTexture({ size: [WIDTH, HEIGHT], format, usage: GPUTextureUsage.RENDER_ATTACHMENT });
  const picture = paint(640, 360, (x, y) => [x / 2.5, y / 1.4, 128 + 127 * Math.sin(x / 40) * Math.sin(y / 30), 255]);
  const targets: Target[] = [];
  for (const definition of Object.values(effects) as unknown as Definition[]) {
    const child = definition.simulation.childTexture ? picture : null;
    const sim = await createSim(device, definition, {
      props: { count },
      size: [WIDTH, HEIGHT],
      child,
      target: { format, texture: () => screen },
    });
    await sim.step(quick ? 10 : 300);
    const name = `${definition.name}, ${count.toLocaleString('en-US')}`;
    const row = bench.add({
      name,
      library: 'flockwork',
      capped: (await sim.stats()).capped,
      ...(await measure(bench, await runnerFor(sim))),
    });
    sim.destroy();
    const limit = definition.name === 'Murmuration' ? 4 : 2;
    targets.push(atMost(`${name}: frame, ms`, row.frameMs!, limit, bench.adapter === 'H100' && !quick));
  }
  screen.destroy();
  return targets;
}

export const CASES = {
  boids: defaultBoids,
  peer: besideThePeer,
  million: aMillion,
  sixteen: sixteenMillion,
  tenfold,
  circles,
  effects: everyEffect,
  life,
  policies,
  yuka: besideYuka,
};
