import {
  agent,
  byKind,
  classicPolicy,
  column,
  computed,
  flock,
  nearest,
  neighborCount,
  param,
  part,
  pointer,
  prop,
  random,
  rollout,
  swarm,
  terrain,
  torus,
} from 'flockwork';
import { contain, d, integrator, stableFluid } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { device, start } from '../support/gpu.ts';
import { expectClose } from '../support/numbers.ts';
import { rig } from '../support/rig.ts';

describe('the default neighbour budget', () => {
  test('follows the living, not the capacity', async () => {
    const columns = { near: neighborCount({ radius: 0.1 }) };
    const sim = await start(swarm({ count: 1000, capacity: 100_000, spawn: { pos: [0.5, 0.5] }, columns }));
    expect(await sim.stats()).toMatchObject({ neighborBudget: 8192, capped: 0, mostCandidates: 1000 });
    await sim.step();
    expect(new Set((await sim.read()).near)).toEqual(new Set([999]));
    await sim.spawn({ count: 15_384 });
    expect(await sim.stats()).toMatchObject({ neighborBudget: 4096, capped: 16_384, mostCandidates: 2048 });
  });

  test('is that of one world among many', async () => {
    const sim = await start(torus({ count: 256, worlds: 64, policy: classicPolicy() }));
    expect((await sim.stats()).neighborBudget).toBe(8192);
  });
});

describe('targets', () => {
  test('agent() tells apart ids that an f32 cannot', async () => {
    const sought = agent(prop('who'));
    const columns = { seen: sought.pos, present: sought.present };
    const sim = await start(swarm({ count: 3, capacity: 4, props: { who: 2 ** 24 + 1 }, maxSpeed: 0, columns }));
    await sim.load({ pos: [0.125, 0.125, 0.25, 0.25, 0.5, 0.5] });
    const { buffer, stride, offset } = sim.buffers().columns['id']!;
    for (const slot of [0, 1, 2])
      device.queue.writeBuffer(buffer, slot * stride + offset, Uint32Array.of(2 ** 24 + slot));
    await sim.step();
    const { seen, present } = await sim.read();
    expect([...present!]).toEqual([1, 0, 1]);
    expect([...seen!.subarray(4)]).toEqual([0.25, 0.25]);
  });

  test('agent() takes the whole number of a sense', async () => {
    const columns = { seen: agent(nearest('any', { radius: 0.3 }).id).pos };
    const sim = await start(swarm({ count: 2, maxSpeed: 0, columns }));
    await sim.load({ pos: [0.125, 0.125, 0.25, 0.25] });
    await sim.step();
    expect([...(await sim.read()).seen!]).toEqual([0.25, 0.25, 0.125, 0.125]);
  });

  test('among many worlds, agent() finds the one in its own', async () => {
    const columns = { seen: agent(1).pos, beyond: agent(2).present };
    const sim = await start(torus({ count: 2, worlds: 2, policy: classicPolicy(), columns }));
    await sim.load({ pos: [0.125, 0.125, 0.25, 0.25, 0.5, 0.5, 0.75, 0.75] });
    await sim.step();
    const { seen, beyond } = await sim.read();
    expect([seen![0], seen![4], ...beyond!]).toEqual([0.25, 0.75, 0, 0, 0, 0]);
  });

  test('the middle of the canvas points at the middle of a 3D torus', async () => {
    const sim = await start(torus({ count: 1, dims: 3, policy: classicPolicy(), columns: { at: pointer.pos } }));
    sim.setPointer({ x: 0.5, y: 0.5 });
    await sim.step();
    expectClose((await sim.read()).at!, [0.5, 0.5, 0.5], 1e-6);
  });
});

test('with no maxForce, the explicit form steers with 3.5 × maxSpeed', async () => {
  const options = { world: { max: [1, 1] }, edges: 'open', maxSpeed: 2, forces: [contain()] } as const;
  const sim = await start(rig({ steps: (layout) => ({ update: { kernel: integrator.motion(layout, options) } }) }));
  await sim.load({ pos: [-1, 0.5] });
  await sim.step();
  expectClose((await sim.read()).vel, [7 / 60, 0], 1e-6);
});

test('a force that is not finite counts as none, and the others still act', async () => {
  const broken = part({ name: 'broken', force: 'return normalize(agent.vel);' });
  const push = part({ name: 'push', force: 'return vec2f(6.0, 0.0);' });
  const sim = await start(swarm({ count: 2, maxSpeed: 9, steer: [broken, push] }));
  await sim.load({ pos: [0.5, 0.5, 0.5, 0.5], vel: [0, 0, 0, 1] });
  await sim.step();
  expectClose((await sim.read()).vel, [0.1, 0, 0.1, 1 + 1 / 60], 1e-6);
});

test('a frame of a population loads as the agents that were alive in it', async () => {
  const sim = await start(swarm({ capacity: 8, kinds: { ant: { count: 2 }, bee: { count: 2 } }, steer: [flock()] }));
  await sim.kill([1]);
  const before = await sim.read();
  const { frames } = await rollout(sim, { ticks: 2 });
  await sim.load(frames[0]!);
  expect(await sim.read()).toMatchObject({ count: 3, pos: before.pos, vel: before.vel, kind: Uint32Array.of(0, 1, 1) });
});

test('a count of one keeps the commonest kind, and two keep the rare one as well', async () => {
  const sim = await start(swarm({ kinds: { rabbit: { count: 400 }, fox: { count: 8 } } }), { props: { count: 1 } });
  expect((await sim.stats()).kinds).toEqual({ rabbit: 1, fox: 0 });
  sim.set({ count: 2 });
  expect((await sim.stats()).kinds).toEqual({ rabbit: 1, fox: 1 });
});

const FLUID = 'advect cursorX cursorY stirX stirY stirRadius stirForce swirl fade ambient'.split(' ');

test.each<[() => unknown, string]>([
  [() => computed([byKind({ ant: 1, bee: 5 })], (value) => value * 2), 'differs by agent'],
  [() => terrain(prop('height') as never), 'Give a number or heightMap'],
  [() => flock({ fov: 90 }), 'fov, in radians, is 90'],
  [() => flock({ radius: NaN }), "flock's radius is NaN"],
  [() => swarm({ kinds: { ant: { count: 1, maxSpeed: -1 } } }), `The kind "ant"'s maxSpeed is -1`],
  [() => random('luck', { each: 'frame' as never }), 'Choose one of "agent", "tick"'],
  [() => param('rate', { defualt: 1 } as never), 'Did you mean "default"?'],
  [() => column('heat', { typ: d.u32 } as never), 'Did you mean "type"?'],
  [
    () =>
      rig({
        params: Object.fromEntries(FLUID.map((key) => [key, 0])),
        columns: { flow: d.vec2f },
        steps: (layout) => ({
          fluid: stableFluid(layout, { gridN: 32 }),
          ride: { kernel: integrator.advect2d(layout) },
        }),
      }),
    'takes "flow" to have 1024 cells, and "ride" 65,536',
  ],
])('what would give a wrong value in silence is refused: %#', (make, message) => {
  expect(make).toThrow(message);
});
