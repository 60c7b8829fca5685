import fc from 'fast-check';
import {
  classicPolicy,
  neuralPolicy,
  part,
  prop,
  randomNetwork,
  rollout,
  sense,
  swarm,
  torus,
  volume,
} from 'flockwork';
import { describe, expect, test } from 'vitest';
import { countCalls, device, picture, start } from '../support/gpu.ts';
import { digest, expectClose, rows, sum } from '../support/numbers.ts';
import { moments } from '../support/pictures.ts';
import { biased, neuralReference, scatter } from './support.ts';

async function accelerations(sim, state) {
  await sim.load(state);
  await sim.step();
  return (await sim.read()).acceleration;
}

const onTorus = (policy) => torus({ policy, count: 0, columns: { acceleration: policy } });
const inSwarm = (policy, props = policy.props) =>
  swarm({ steer: [policy], props, count: 0, world: [1, 1], edges: 'torus', columns: { acceleration: policy } });

describe('the neural policy', () => {
  test.each([
    { where: onTorus, neighbor: [1], head: [], options: { nearest: 1 } },
    { where: onTorus, neighbor: [13, 6], head: [5, 3], options: { nearest: 5, offsetScale: 9, velocityScale: 3 } },
    { where: inSwarm, neighbor: [7, 3, 9], head: [2], options: { nearest: 3, accelerationScale: -1.5 } },
  ])('matches float64 with layers $neighbor and $head', async ({ where, neighbor, head, options }) => {
    const settings = { ...options, perception: 0.2 };
    const sim = await start(where(neuralPolicy({ network: biased({ neighbor, head }), ...settings })));
    const seeds = fc.integer({ min: 0, max: 1e6 });
    const agrees = fc.asyncProperty(seeds, fc.integer({ min: 1, max: 80 }), async (seed, count) => {
      const [network, state] = [biased({ neighbor, head, seed }), scatter(count, seed)];
      sim.set({ network });
      expectClose(await accelerations(sim, state), neuralReference(network, state, settings), 1e-4);
    });
    await fc.assert(agrees, { numRuns: 6 });
  });

  test('huge weights saturate, and boids on one spot heed each other', async () => {
    const usual = biased();
    const network = {
      ...usual,
      head: usual.head.map((layer) => ({ ...layer, kernel: layer.kernel.map((each) => each * 1e11) })),
    };
    const state = {
      pos: Float32Array.of(0.5, 0.5, 0.5, 0.5, 1, 0, 0.01, 0.99),
      vel: Float32Array.of(1, 0, 0, 1, 1, 0, 0, -1),
    };
    const found = await accelerations(await start(onTorus(neuralPolicy({ network }))), state);
    expectClose(found, neuralReference(network, state), 1e-5);
    expect(rows(found).map((each) => Math.hypot(...each))).toEqual([2, 2, 2, 2].map((each) => expect.closeTo(each, 5)));
  });

  test('swapping weights compiles nothing, a bad swap changes nothing, and a snapshot keeps them', async () => {
    const [state, next] = [scatter(200, 1), biased({ seed: 2 })];
    const definition = onTorus(neuralPolicy({ network: biased() }));
    const sim = await start(definition);
    await accelerations(sim, state);
    const compiles = await countCalls(device, ['createShaderModule', 'createComputePipelineAsync'], async () => {
      sim.set({ network: next });
      expect(() => sim.set({ network: randomNetwork({ head: [4] }) })).toThrow(
        '4→8→8, mean, →4→1, and the policy was made for 4→8→8, mean, →8→1',
      );
      expect(() => sim.set({ network: [next, { ...next, head: [] }] })).toThrow(/Item 1: .*"head" has 0 layers/);
      expect(() => sim.set({ network: [] })).toThrow('empty');
      expect(() => sim.set({ network: 'weights.json' })).toThrow('parseNetwork');
      expectClose(await accelerations(sim, state), neuralReference(next, state), 1e-4);
    });
    expect(compiles).toEqual({ createShaderModule: 0, createComputePipelineAsync: 0 });
    const other = await start(definition);
    await other.restore(await sim.snapshot());
    expectClose(await accelerations(other, state), neuralReference(next, state), 1e-4);
  });

  test('two in one swarm keep their own weights, with a prop or without', async () => {
    const [state, fixed, swapped] = [scatter(150, 3), biased({ seed: 1, neighbor: [3] }), biased({ seed: 2 })];
    const [a, b] = [neuralPolicy({ network: fixed }), neuralPolicy({ network: biased(), prop: 'second' })];
    const both = part({ name: 'both', inputs: { a, b }, force: 'return input.a + input.b;' });
    const sim = await start(inSwarm(both, b.props), { props: { second: swapped } });
    const second = neuralReference(swapped, state);
    expectClose(
      await accelerations(sim, state),
      neuralReference(fixed, state).map((each, at) => each + second[at]!),
      1e-4,
    );
  });
});

describe('the classic policy', () => {
  test('its noise is uniform, unscaled, and fresh for each component, boid, tick and seed', async () => {
    const policy = classicPolicy({ perception: 0, separationDistance: 0, accelerationScale: 7, noiseScale: 0.25 });
    const sim = await start(onTorus(policy), { props: { count: 2000, worlds: 2 } });
    const { frames } = await rollout(sim, { ticks: 2, columns: ['acceleration'] });
    const [now, next] = frames.slice(1).map(({ acceleration }) => Array.from(acceleration!, (each) => each / 0.25)) as [
      number[],
      number[],
    ];
    // Kolmogorov and Smirnov's statistic, against its bound at the 0.1% level.
    const gaps = now
      .toSorted((a, b) => a - b)
      .map((value, rank) => Math.abs((value + 1) / 2 - (rank + 0.5) / now.length));
    expect(Math.max(...gaps)).toBeLessThan(1.95 / Math.sqrt(now.length));
    expect(Math.max(...now.map(Math.abs))).toBeLessThanOrEqual(1);
    const shifted = (by: number) => now.map((_, at) => now[(at + by) % now.length]!);
    for (const other of [shifted(1), shifted(2), shifted(4000), next])
      expect(Math.abs((3 * sum(now.map((each, at) => each * other[at]!))) / now.length)).toBeLessThan(
        4 / Math.sqrt(now.length / 2),
      );
  });

  test('in a swarm it steers as on the torus, and follows props', async () => {
    const state = scatter(200, 5);
    const expected = await accelerations(
      await start(onTorus(classicPolicy({ noiseScale: 0, perception: 0.15 }))),
      state,
    );
    const sim = await start(inSwarm(classicPolicy({ noiseScale: 0, perception: prop('sight') }), { sight: 0.05 }));
    sim.set({ sight: 0.15 });
    expectClose(await accelerations(sim, state), expected, 1e-4);
    expect(sum(expected.map(Math.abs))).toBeGreaterThan(100);
  });
});

describe('the torus', () => {
  test('runs a policy of your own, across the seam, with dt and friction from props', async () => {
    const pull = sense({ name: 'pull', radius: 0.5, type: 'vec', sum: 'return other.offset;' });
    const policy = part({ name: 'spring', inputs: { pull }, force: 'return input.pull * 10.0;' });
    const definition = torus({
      policy,
      size: 2,
      props: { dt: 0.01, half: 1 },
      dt: prop('dt'),
      velocityHalfLife: prop('half'),
    });
    const sim = await start(definition, { props: { dt: 0.1, half: 0.1 } });
    await sim.load({ pos: [1.9, 1, 0.1, 1], vel: [2, 0, 0, -4] });
    await sim.step();
    const { pos, vel } = await sim.read();
    expectClose(vel, [1.2, 0, -0.2, -2], 1e-5);
    expectClose(pos, [0.02, 1, 0.08, 0.8], 1e-5);
  });

  test('draws a cube about its centre, and between ticks by its own dt', async () => {
    const look = volume({ orbit: 0, pitch: 0, size: 15 });
    const sim = await start(torus({ policy: [], dims: 3, dt: 0.5, look }));
    await sim.load({ pos: [0.25, 0.5, 0.5], vel: [1, 0, 0] });
    sim.advance(0.5 / 60);
    const { x, y } = moments(await sim.pixels());
    expectClose([x, y], [64, 32], 0.3);
  });

  test('draws only the world that is shown', async () => {
    const sim = await start(torus({ policy: [], worlds: 2 }), { size: [400, 400] });
    await sim.load({ pos: [0.25, 0.5, 0.75, 0.5] });
    for (const [shown, x] of [
      [0, 100],
      [1, 300],
      [9, 300],
    ]) {
      sim.set({ shown });
      expect(moments(await picture(sim)).x).toBeCloseTo(x!, -0.6);
    }
    await expect(sim.load({ pos: [0, 0] })).rejects.toThrow('1 agents for 2 worlds');
    expect(sim.props.count).toBe(1);
  });

  test.each([
    { name: 'classic, 2D', count: 50, worlds: 200, dims: 2, policy: classicPolicy({ perception: 0.2 }) },
    { name: 'classic, 3D', count: 77, worlds: 3, dims: 3, policy: classicPolicy({ perception: 0.3 }) },
    { name: 'neural', count: 40, worlds: 120, dims: 2, policy: neuralPolicy({ network: biased(), perception: 0.25 }) },
  ] as const)(
    'a world among $worlds has the bytes that it has alone: $name',
    async ({ count, worlds, dims, policy }) => {
      const definition = torus({ policy, count, dims });
      const networks = Array.from({ length: worlds }, (_, seed) => biased({ seed }));
      const weights = (network) => ('props' in policy ? { network } : {});
      const [batch, alone] = [
        await start(definition, { props: { worlds, seed: 10, ...weights(networks) } }),
        await start(definition),
      ];
      await batch.step(8);
      const all = await batch.read();
      const digests = new Set();
      for (const world of [0, 1, worlds - 1]) {
        alone.set({ seed: 10 + world, ...weights(networks[world]) });
        await alone.step(8);
        const { pos, vel } = await alone.read();
        const share = (flat: Float32Array) => flat.subarray(world * pos.length, (world + 1) * pos.length);
        expect(digest(share(all.pos), share(all.vel))).toBe(digest(pos, vel));
        digests.add(digest(pos));
      }
      expect(digests.size).toBe(3);
    },
  );

  test('seeds may be listed, and a change of worlds or of their count starts afresh', async () => {
    const sim = await start(torus({ policy: classicPolicy({ perception: 0.2 }), count: 5 }), { props: { seed: 7 } });
    const seven = (await sim.read()).pos;
    await sim.step();
    sim.set({ worlds: 3, count: 4, seeds: [7, -1.5] });
    await sim.step();
    sim.set({ count: 5 });
    const [first, second, third] = rows((await sim.read()).pos, 10);
    expect([first, third]).toEqual([[...seven], [...seven]]);
    expect(second).not.toEqual(first);
    expect(() => sim.set({ seeds: [1, NaN] })).toThrow('"seeds": Item 1 is NaN');
    expect(() => sim.set({ worlds: 0 })).toThrow('"worlds" is 0');
    expect(() => sim.set({ worlds: 100_000, count: 100_000 })).toThrow('cannot hold');
    sim.set({ count: 0 });
    expect((await rollout(sim, { ticks: 1 })).frames[1]!.pos).toHaveLength(0);
  });
});

test.each([
  [() => classicPolicy({ seperationWeight: 1 } as never), 'Did you mean "separationWeight"'],
  [() => classicPolicy({ perception: -1 }), "classicPolicy's perception is -1"],
  [() => classicPolicy({ accelerationMax: NaN }), 'accelerationMax is NaN'],
  [() => neuralPolicy({} as never), 'Expected a network'],
  [() => neuralPolicy({ network: biased(), nearest: 33 }), 'nearest is 33'],
  [() => neuralPolicy({ network: biased(), offsets: 'raw' as never }), 'offsets is "raw"'],
  [() => randomNetwork({ neighbor: [500] }), "randomNetwork's neighbor is 500"],
  [() => torus({ dims: 3, policy: neuralPolicy({ network: biased() }) }), 'works in 2D, but Torus is 3D'],
  [() => torus({ policy: classicPolicy as never }), 'Call it'],
  [() => torus({ policy: [], dt: -1 }), "Torus's dt is -1"],
  [() => torus({ policy: [], velocityHalfLife: prop('half') }), 'has no such prop'],
  [() => torus({ policy: [], worlds: 2.5 }), '"worlds" is 2.5'],
  [
    () => torus({ policy: [neuralPolicy({ network: biased() }), neuralPolicy({ network: biased() })] }),
    'two props named "network"',
  ],
])('refuses bad options: %#', (make, message) => expect(make).toThrow(message));
