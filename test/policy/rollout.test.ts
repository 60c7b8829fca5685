import {
  classicPolicy,
  createTrainer,
  neuralPolicy,
  polarization,
  randomNetwork,
  rollout,
  splitWorlds,
  swarm,
  torus,
} from 'flockwork';
import { describe, expect, test, vi } from 'vitest';
import { device, liveSims, start } from '../support/gpu.ts';
import { expectClose, rows, sum } from '../support/numbers.ts';
import { biased, neuralReference, scatter } from './support.ts';

describe('rollout', () => {
  const policy = classicPolicy({ perception: 0.3 });
  const Cube = torus({ policy, dims: 3, count: 30, worlds: 2, columns: { acceleration: policy } });

  test('gives the states that stepping and reading give, with one readback', async () => {
    const [rolled, stepped] = [await start(Cube), await start(Cube)];
    const mapAsync = vi.spyOn(GPUBuffer.prototype, 'mapAsync');
    const result = await rollout(rolled, { ticks: 40, every: 16, columns: ['acceleration'] });
    expect(mapAsync).toHaveBeenCalledTimes(1);
    mapAsync.mockRestore();
    expect(result).toMatchObject({ count: 60, dims: 3, ticks: [0, 16, 32, 40] });
    for (const [index, ticks] of [0, 16, 16, 8].entries()) {
      await stepped.step(ticks);
      const { pos, vel, acceleration } = await stepped.read();
      expect(result.frames[index]).toEqual({ pos, vel, acceleration });
    }
    expect(await rolled.snapshot()).toEqual(await stepped.snapshot());
    expect(splitWorlds(result, 2)[1]!.frames[3]!.vel).toEqual((await stepped.read()).vel.subarray(90));
    expect(() => splitWorlds(result, 7)).toThrow('60 agents do not make 7 equal worlds');

    await stepped.load(result.frames[1]!);
    expect((await stepped.read()).pos).toEqual(result.frames[1]!.pos);
  });

  test('marks the empty slots of a population, in which a neural policy sees only its own kind', async () => {
    const [network, state] = [biased(), scatter(40, 1)];
    const steering = neuralPolicy({ network, perception: 0.3, kind: 'fish' });
    const kinds = { fish: { count: 0 }, weed: { count: 0 } };
    const sim = await start(
      swarm({ capacity: 50, world: [1, 1], edges: 'torus', kinds, steer: [], columns: { steering } }),
    );
    await sim.load({ ...state, kind: Array.from({ length: 40 }, (_, id) => Number(id >= 30)) });
    await sim.kill([39]);
    const { count, frames } = await rollout(sim, { ticks: 1, columns: ['steering'] });
    const { alive, id, steering: found } = frames[1]!;
    expect([count, [...id!].filter((_, slot) => alive![slot])]).toEqual([50, [...Array(39).keys()]]);
    const fish = { pos: state.pos.subarray(0, 60), vel: state.vel.subarray(0, 60) };
    expectClose(found!.subarray(0, 60), neuralReference(network, fish, { perception: 0.3 }), 1e-4);
  });

  test('takes its turn among calls that are not awaited', async () => {
    const sim = await start(Cube);
    const [, first] = [sim.step(2), rollout(sim, { ticks: 3 })];
    sim.set({ count: 4 });
    const second = await rollout(sim, { ticks: 0 });
    expect([(await first).count, (await first).frames.length, second.count, second.ticks]).toEqual([60, 4, 8, [0]]);
  });

  test('refuses what it cannot do before any tick, and notices a playing view', async () => {
    const sim = await start(Cube);
    await expect(rollout(sim, { ticks: 1e9 })).rejects.toThrow(/limit is 256\. Raise `every`/);
    await expect(rollout(sim, { ticks: 1.5 })).rejects.toThrow('ticks is 1.5');
    await expect(rollout(sim, { ticks: 1, every: 0 })).rejects.toThrow('every is 0');
    await expect(rollout(sim, { ticks: 1, columns: ['energy'] })).rejects.toThrow('"energy". Choose one of');
    await expect(rollout(undefined as never, { ticks: 1 })).rejects.toThrow('needs a simulation');
    expect((await sim.stats()).tick).toBe(0);

    const frames = setInterval(() => sim.advance(1 / 60));
    await expect(rollout(sim, { ticks: 5000, every: 5000 }).finally(() => clearInterval(frames))).rejects.toThrow(
      'Pause its view',
    );
    const doomed = rollout(sim, { ticks: 5000, every: 5000 });
    sim.destroy();
    await expect(doomed).rejects.toThrow('destroyed');
  });
});

test('polarization', () => {
  expect([
    polarization([3, 0, 0.1, 0], 2),
    polarization([1, 0, -5, 0], 2),
    polarization([], 2),
    polarization([0, 0, 0, 2], 2),
  ]).toEqual([1, 0, 0, 0.5]);
  expect(polarization([2, 0, 0, 0, 0, 1], 3)).toBeCloseTo(Math.SQRT1_2);
  expect(() => polarization([1, 2, 3], 2)).toThrow('2 numbers per agent');
});

describe('createTrainer', () => {
  const policy = neuralPolicy({
    network: randomNetwork({ neighbor: [4], head: [] }),
    perception: 0.5,
    nearest: 3,
    offsetScale: 2,
  });
  const School = torus({ policy, count: 8, columns: { acceleration: policy } });
  /** The mean steering to the left, from −2 to 2. */
  const leftward = ({ frames: [before, after] }) =>
    sum(
      rows(before.vel).map(
        ([x, y], at) => (x! * after.acceleration[2 * at + 1] - y! * after.acceleration[2 * at]) / Math.hypot(x!, y!),
      ),
    ) / 8;

  async function train(options: object) {
    const usual = { fitness: leftward, population: 16, ticks: 1, columns: ['acceleration'], learningRate: 0.1 };
    const trainer = await createTrainer(device, School, { ...usual, ...options });
    liveSims.push(trainer);
    return trainer;
  }

  test.each([1, -1])('learns what the fitness asks for: %i', async (sign) => {
    const trainer = await train({ fitness: (world) => sign * leftward(world), episodes: 2 });
    const history = await Promise.all(Array.from({ length: 15 }, trainer.step));
    expect(history.map(({ generation }) => generation)).toEqual(history.map((_, index) => index + 1));
    expect(new Set(history.flatMap(({ seeds }) => seeds)).size).toBe(30);
    expect(history[0]!.mean).toBeLessThan(1);
    const sim = await start(School, { props: { network: trainer.network, seed: 99 } });
    expect(sign * leftward(await rollout(sim, { ticks: 1, columns: ['acceleration'] }))).toBeGreaterThan(1.8);
  });

  test('repeats from its seed, even after a fitness that failed, and a flat fitness moves nothing', async () => {
    let broken = true;
    const [steady, other, flat] = [await train({}), await train({ seed: 1 }), await train({ fitness: () => 1 })];
    const shaky = await train({ fitness: (world) => (broken ? NaN : leftward(world)) });
    await expect(shaky.step()).rejects.toThrow('The fitness of world 0 is NaN');
    broken = false;
    const expected = await steady.step();
    expect(await shaky.step()).toEqual(expected);
    expect((await other.step()).network).not.toEqual(expected.network);
    expect((await flat.step()).network).toEqual(School.props.network.default);
    expect((await train({ props: { network: expected.network } })).network).toEqual(expected.network);
  });

  test('refuses bad options', async () => {
    await expect(train({ population: 5 })).rejects.toThrow('even number');
    await expect(train({ fitness: undefined })).rejects.toThrow('fitness is undefined');
    await expect(train({ sigma: 0 })).rejects.toThrow('sigma is 0');
    await expect(train({ props: { worlds: 3 } })).rejects.toThrow('sets the prop "worlds" itself');
    await expect(createTrainer(device, swarm({ steer: [policy] }), { fitness: leftward })).rejects.toThrow(
      'Make it with torus',
    );
  });
});
