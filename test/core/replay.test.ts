import { Boids } from 'flockwork/shaders';
import { describe, expect, test } from 'vitest';
import { picture, start } from '../support/gpu.ts';
import { digest } from '../support/numbers.ts';
import { Shoal } from '../support/shoal.ts';

async function stateOf(sim) {
  const { pos, vel, agit } = await sim.read();
  return digest(pos, vel, agit);
}

test.each([
  [500, 500, undefined],
  [6000, 40, 48],
])('one seed gives the same bytes: %i agents, %i ticks', async (count, ticks, maxNeighbors) => {
  const run = async (seed: number) => {
    const sim = await start(Boids, { props: { count, seed }, maxNeighbors });
    sim.setPointer({ x: 0.4, y: 0.6 });
    await sim.step(ticks);
    return [await stateOf(sim), digest((await picture(sim)).data)];
  };
  const first = await run(7);
  expect(await run(7)).toEqual(first);
  expect((await run(8))[0]).not.toBe(first[0]);
});

test('batching, drawing, reading and counting do not change the run', async () => {
  const [plain, watched] = [
    await start(Boids, { props: { count: 300 } }),
    await start(Boids, { props: { count: 300 } }),
  ];
  await plain.step(70);
  for (let round = 0; round < 10; round++) {
    await Promise.all([
      watched.draw(),
      watched.step(3),
      watched.read(),
      watched.stats(),
      watched.step(4),
      watched.pixels(),
    ]);
  }
  expect(await stateOf(watched)).toBe(await stateOf(plain));
});

test('5 s at 30, 60, 120 and 144 Hz give the same ticks and the same bytes', async () => {
  const states = new Set();
  for (const rate of [30, 60, 120, 144]) {
    const sim = await start(Boids, { props: { count: 100 }, size: [16, 8] });
    let ticks = 0;
    for (let frame = 0; frame < 5 * rate; frame++) ticks += sim.advance(1 / rate);
    expect(ticks).toBe(300);
    states.add(await stateOf(sim));
  }
  expect(states.size).toBe(1);
});

test('a jump of 60 s runs four ticks, and leaves no backlog', async () => {
  const sim = await start(Boids, { props: { count: 100 } });
  expect([1 / 60, 60, 1 / 60, 1 / 60].map((seconds) => sim.advance(seconds))).toEqual([1, 4, 1, 1]);
  expect(await sim.stats()).toMatchObject({ count: 100, tick: 7 });
});

test('calls that are not awaited still land in order', async () => {
  const [awaited, hasty] = [
    await start(Boids, { props: { count: 200 } }),
    await start(Boids, { props: { count: 200 } }),
  ];
  await awaited.step(50);
  awaited.set({ count: 1500, agentShape: 'dot', speed: 4 });
  awaited.setPointer({ x: 0.5, y: 0.5 });
  await awaited.step(5);

  void hasty.step(50);
  hasty.set({ count: 1500, agentShape: 'dot', speed: 4 });
  hasty.setPointer({ x: 0.5, y: 0.5 });
  void hasty.step(5);
  expect(await stateOf(hasty)).toBe(await stateOf(awaited));
});

test('a new seed gives the flock that it gives from the start', async () => {
  const [fresh, reseeded] = [
    await start(Boids, { props: { count: 200, seed: 5 } }),
    await start(Boids, { props: { count: 200 } }),
  ];
  await reseeded.step(20);
  reseeded.set({ seed: 5 });
  await Promise.all([fresh.step(20), reseeded.step(20)]);
  expect(await stateOf(reseeded)).toBe(await stateOf(fresh));
});

describe('snapshots', () => {
  test('resume in a new simulation with other props, byte for byte', async () => {
    const original = await start(Boids, { props: { count: 1500, seed: 3, speed: 3, agentShape: 'dot' } });
    original.setPointer({ x: 0.5, y: 0.5 });
    await original.step(20);
    const resumed = await start(Boids, { props: { count: 10 } });
    // Unaligned, as a slice of a larger download would be.
    await resumed.restore(Uint8Array.from([0, ...(await original.snapshot())]).subarray(1));
    expect(resumed.props).toEqual(original.props);
    await Promise.all([original.step(20), resumed.step(20)]);
    expect(digest(await resumed.snapshot())).toBe(digest(await original.snapshot()));
    expect(digest((await picture(resumed)).data)).toBe(digest((await picture(original)).data));
  });

  test('a bad one is refused with the cause, and the state stays', async () => {
    const sim = await start(Boids, { props: { count: 50 } });
    const good = await sim.snapshot();
    await sim.step(5);
    const before = await stateOf(sim);
    const changed = (index: number, byte: number) => good.map((old, i) => (i === index ? byte : old));

    await expect(sim.restore(good.slice(0, -8))).rejects.toThrow(/truncated/);
    await expect(sim.restore(good.slice(0, 9))).rejects.toThrow(/truncated/);
    await expect(sim.restore(new Uint8Array(100))).rejects.toThrow(/not a flockwork snapshot/);
    await expect(sim.restore(changed(4, 9))).rejects.toThrow(/version 9.*Upgrade/);
    await expect(sim.restore(changed(40, 0))).rejects.toThrow(/damaged/);
    await expect(sim.restore(await (await start(Shoal)).snapshot())).rejects.toThrow(/snapshot of "Shoal"/);
    await expect(sim.restore('text' as never)).rejects.toThrow(/Uint8Array/);
    expect(await stateOf(sim)).toBe(before);
  });
});
