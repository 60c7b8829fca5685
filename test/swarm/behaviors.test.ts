import fc from 'fast-check';
import {
  agent,
  align,
  arrive,
  arrived,
  cohere,
  contain,
  d,
  evade,
  flee,
  flock,
  leader,
  part,
  pointer,
  pursue,
  seek,
  sense,
  swarm,
  wander,
  type Force,
} from 'flockwork';
import { describe, expect, test } from 'vitest';
import { EvadeBehavior, FleeBehavior, PursuitBehavior, SeekBehavior, Vector3, Vehicle } from 'yuka';
import { start } from '../support/gpu.ts';
import { digest, expectClose, rows, seededRandom, sum } from '../support/numbers.ts';

const WORLD = { world: [100, 100], edges: 'open', maxSpeed: 5, maxForce: 100 } as const;

async function flying(steer: Force[], pos: number[], vel: number[], options = {}) {
  const sim = await start(swarm({ ...WORLD, count: 1, steer, ...options }));
  await sim.load({ pos, vel });
  return sim;
}

async function forceOf(force: Force, pos: number[], vel: number[], options = {}) {
  const sim = await flying([], pos, vel, { columns: { felt: force }, ...options });
  await sim.step();
  return [...(await sim.read()).felt!];
}

describe('hand-worked forces', () => {
  // The target is 10 away along (0.6, 0.8), so top speed towards it is (3, 4).
  const [here, there] = [[10, 10], { x: 16, y: 18 }];

  test('seek and flee: top speed along the line, minus the velocity, within the radius', async () => {
    expectClose(await forceOf(seek(there), here, [1, 0]), [2, 4], 1e-5);
    expectClose(await forceOf(flee(there, { weight: 2 }), here, [1, 0]), [-8, -8], 1e-5);
    expectClose(await forceOf(flee(there, { radius: 9 }), here, [1, 0]), [0, 0], 0);
    expect(Math.hypot(...(await forceOf(flee(there), [16, 18], [0, 0])))).toBeCloseTo(5, 2);
  });

  test('pursue and evade aim where the target will be', async () => {
    // 8 apart at speeds 5 and 15 is 0.4 s, by which the target is at (8, 6) from the agent.
    const [pos, vel] = [
      [10, 10, 18, 10],
      [0, 0, 0, 15],
    ];
    expectClose(await forceOf(pursue(agent(1)), pos, vel), [4, 3, 0, 0], 1e-5);
    expectClose(await forceOf(evade(agent(1)), pos, vel), [-4, -3, 0, 0], 1e-5);
    expectClose(await forceOf(pursue(agent(7)), pos, vel), [0, 0, 0, 0], 0);
  });

  test('arrive closes the gap to its wanted speed in two ticks; leader does so behind its target', async () => {
    // Halfway into the slow radius, it wants half of top speed: (1.5, 2).
    expectClose(await forceOf(arrive(there, { slowRadius: 20 }), here, [1, 2]), [15, 0], 1e-3);
    // The station is (17, 10): 7 ahead, so it wants top speed on top of the leader's 4.
    expectClose(
      (await forceOf(leader(agent(1), { behind: 3 }), [10, 10, 20, 10], [8, 0, 4, 0])).slice(0, 2),
      [30, 0],
      1e-3,
    );
  });

  test('contain pushes with all its force where the stopping point is past a wall, and not at all in the open', async () => {
    expectClose(
      await forceOf(contain(), [50, 50, 101, 50, 50, 2], [5, 0, 0, 0, 0, -30]),
      [0, 0, -100, 0, 0, 100],
      1e-3,
    );
  });

  test('wander aims at a circle ahead', async () => {
    const felt = rows(
      await forceOf(
        wander({ spread: 0.5 }),
        Array(4000).fill(50),
        Array.from({ length: 4000 }, (_, index) => (index % 2 ? 0 : 5)),
      ),
    );
    const angles = felt.map(([x, y]) => Math.atan2(y!, x! + 5));
    // The tangent to a circle of half the distance is 30° off.
    expectClose([Math.min(...angles), Math.max(...angles)], [-Math.PI / 6, Math.PI / 6], 0.005);
  });

  test('a torus is crossed the short way', async () => {
    expectClose(await forceOf(seek({ x: 2, y: 50 }), [98, 50], [0, 0], { edges: 'torus' }), [5, 0], 1e-5);
  });

  test('a field of view hides those behind, and nearest keeps the closest', async () => {
    const [pos, vel] = [
      [50, 50, 53, 54, 48, 50],
      [5, 0, 0, 1, 0, -3],
    ];
    const first = async (force: Force) => (await forceOf(force, pos, vel)).slice(0, 2);
    expectClose(await first(cohere({ radius: 6, fov: Math.PI })), [-2, 4], 1e-5);
    expectClose(await first(cohere({ radius: 6, fov: Math.PI / 2 })), [0, 0], 0);
    expectClose(await first(align({ radius: 6, nearest: 1 })), [-5, -5], 1e-5);
    expectClose(await first(align({ radius: 6, nearest: 1, fov: Math.PI })), [-5, 5], 1e-5);
  });

  test('priority blending spends the budget in order', async () => {
    const push = (x: number, y: number, priority: number) =>
      part({ name: 'push', priority, force: `return Vec(${x}, ${y});` });
    const blended = async (blend: string) => {
      const sim = await flying([push(50, 0, 0), push(0, 80, 1), push(60, 0, 3)], [50, 50], [0, 0], {
        blend,
        maxSpeed: 99,
      });
      await sim.step();
      return [...(await sim.read()).vel].map((speed) => speed * 60);
    };
    // 60 along x, then the 40 that is left along y, then the 27.9 left of that length along x.
    expectClose(await blended('priority'), [60 + 100 - Math.hypot(60, 40), 40], 1e-3);
    expectClose(await blended('sum'), [110, 80], 1e-3);
  });
});

test.each([2, 3] as const)('the k nearest in %iD equal brute force', async (dims) => {
  const ids = sense({ name: 'ids', radius: 0.25, nearest: 7, type: d.f32, sum: 'return f32(other.id) + 1000.0;' });
  const definition = swarm({ dims, edges: 'open', steer: [], columns: { ids } });
  await fc.assert(
    fc.asyncProperty(fc.nat(200), fc.nat(), async (count, seed) => {
      const random = seededRandom(seed);
      const points = Array.from({ length: count }, () => Array.from({ length: dims }, random));
      const sim = await start(definition);
      await sim.load({ pos: points.flat() });
      await sim.step();
      const expected = points.map((point, self) => {
        const others = points.map((other, id) => ({
          id,
          gap: Math.hypot(...other.map((x, axis) => x - point[axis]!)),
        }));
        const near = others.filter(({ id, gap }) => id !== self && gap <= 0.25).toSorted((a, b) => a.gap - b.gap);
        return sum(near.slice(0, 7).map(({ id }) => id + 1000));
      });
      expect([...(await sim.read()).ids!]).toEqual(expected);
    }),
  );
});

describe('against Yuka', () => {
  const random = seededRandom(8);
  const vector = (scale: number) => [0, 1, 2].map(() => (random() - 0.5) * scale) as [number, number, number];
  const vehicle = (pos: number[], vel: number[], maxForce: number) =>
    Object.assign(new Vehicle(), {
      position: new Vector3(...pos),
      velocity: new Vector3(...vel),
      maxSpeed: 5,
      maxForce,
    });
  const agents = Array.from({ length: 60 }, () => ({ pos: vector(30), vel: vector(4) }));
  const quarry = vehicle(agents[0]!.pos, agents[0]!.vel, 1);
  const point = quarry.position;

  test.each([
    ['seek', [seek(point)], () => [new SeekBehavior(point)], 100],
    ['flee', [flee(point, { radius: 15 })], () => [new FleeBehavior(point, 15)], 100],
    ['pursue', [pursue(agent(0))], () => [new PursuitBehavior(quarry)], 100],
    ['evade', [evade(agent(0))], () => [new EvadeBehavior(quarry, 1000)], 100],
    [
      'the budget',
      [flee(point, { radius: 15 }), seek({ x: 9, y: 0, z: 0 }), evade(agent(0))],
      () => [new FleeBehavior(point, 15), new SeekBehavior(new Vector3(9, 0, 0)), new EvadeBehavior(quarry, 1000)],
      7,
    ],
  ])('%s', async (_, steer, behaviors, maxForce) => {
    const options = { world: [100, 100, 100], blend: 'priority', maxForce };
    const sim = await flying(
      steer,
      agents.flatMap(({ pos }) => pos),
      agents.flatMap(({ vel }) => vel),
      options,
    );
    await sim.step();
    const expected = agents.slice(1).flatMap(({ pos, vel }) => {
      const theirs = vehicle(pos, vel, maxForce);
      for (const behavior of behaviors()) theirs.steering.add(behavior);
      return theirs.steering.calculate(1 / 60, new Vector3()).toArray([]);
    });
    const gained = Array.from(
      (await sim.read()).vel,
      (speed, index) => (speed - agents[Math.floor(index / 3)]!.vel[index % 3]!) * 60,
    );
    expectClose(gained.slice(3), expected, 1e-3);
  });
});

describe('outcomes', () => {
  test.each([2, 10, 200])(
    'with a force limit of %i, arrive comes to rest on the target, never turning back',
    async (maxForce) => {
      const goal = { x: 30, y: 50 };
      const sim = await flying([arrive(goal)], [10, 50], [5, 0], {
        maxForce,
        columns: { there: arrived(goal, { radius: 0.05 }) },
      });
      const states = [];
      for (let sample = 0; sample < 80; sample++) states.push(await sim.step(10).then(() => sim.read()));
      expect(states[0]!.there![0]).toBe(0);
      expect(Math.max(...states.map(({ pos }) => pos[0]!))).toBeLessThan(30.001);
      expect(Math.min(...states.map(({ vel }) => vel[0]!))).toBeGreaterThanOrEqual(0);
      for (const { vel, there } of states.slice(-30)) expectClose([...vel, ...there!], [0, 0, 1], 1e-3);
    },
  );

  test('pursue catches a crossing target sooner than seek', async () => {
    const ticksToCatch = async (chase: typeof seek) => {
      let ticks = 0;
      const target = () => ({ x: 40, y: 10 + (3 * ticks++) / 60 });
      const sim = await flying([chase(target, { weight: 4 })], [10, 10], [0, 0]);
      for (let gap = 99, looks = 0; gap > 0.5 && looks < 400; looks++) {
        await sim.step(5);
        const { pos } = await sim.read();
        gap = Math.hypot(pos[0]! - 40, pos[1]! - 10 - (3 * ticks) / 60);
      }
      return ticks;
    };
    expect(await ticksToCatch(pursue)).toBeLessThan((await ticksToCatch(seek)) * 0.93);
  });

  test('evade keeps further from a passing threat than flee', async () => {
    const closest = async (escape: typeof flee) => {
      let [ticks, least] = [0, 99];
      const sim = await flying(
        [escape(() => ({ x: 10 + (9 * ticks++) / 60, y: 50 }), { weight: 4 })],
        [30, 51],
        [0, 0],
      );
      for (let sample = 0; sample < 60; sample++) {
        const { pos } = await sim.step(6).then(() => sim.read());
        least = Math.min(least, Math.hypot(pos[0]! - 10 - (9 * ticks) / 60, pos[1]! - 50));
      }
      return least;
    };
    expect(await closest(evade)).toBeGreaterThan((await closest(flee)) + 0.5);
  });

  test('a follower settles behind its leader, at its speed', async () => {
    const sim = await flying([leader(agent(1), { behind: 3 })], [10, 20, 20, 10], [0, 0, 2, 0]);
    await sim.step(600);
    const { pos, vel } = await sim.read();
    expectClose([pos[2]! - pos[0]!, pos[3]! - pos[1]!, ...vel.slice(0, 2)], [3, 0, 2, 0], 0.02);
  });

  test('a flock driven at a wall stays out of it with priority blending, and enters it with the weighted sum', async () => {
    const furthest = async (blend: 'sum' | 'priority') => {
      const steer = [
        seek({ x: 500, y: 50 }, { weight: 6 }),
        flock({ radius: 5 }),
        contain({ min: [0, 0], max: [60, 100] }),
      ];
      const sim = await start(swarm({ ...WORLD, maxForce: 8, count: 100, blend, steer }));
      const random = seededRandom(1);
      await sim.load({ pos: Array.from({ length: 200 }, () => 35 + random() * 15) });
      let most = 0;
      for (let sample = 0; sample < 30; sample++)
        most = Math.max(most, ...rows((await sim.step(20).then(() => sim.read())).pos).map(([x]) => x!));
      return most;
    };
    expect(await furthest('priority')).toBeLessThan(60);
    expect(await furthest('sum')).toBeGreaterThan(62);
  });

  test.each([2, 3] as const)('in %iD wanderers turn smoothly, each its own way, and replay', async (dims) => {
    const run = async () => {
      const vel = Array.from({ length: 50 * dims }, (_, index) => (index % dims ? 0 : 5));
      const sim = await flying([wander()], Array(50 * dims).fill(0), vel, { world: Array(dims).fill(100) });
      await sim.step(600);
      return [await sim.read(), await sim.step().then(() => sim.read())];
    };
    const [[before, after], [again]] = [await run(), await run()];
    const headings = (state) => rows(state.vel, dims).map((v) => v.map((x) => x / Math.hypot(...v)));
    expectClose(headings(after).flat(), headings(before).flat(), 0.02);
    for (let axis = 0; axis < dims; axis++)
      expect(sum(headings(after).map((heading) => heading[axis]! ** 2)) / 50).toBeGreaterThan(0.05);
    expect(digest(again!.pos)).toBe(digest(before!.pos));
  });

  test('the strongest repulsion pushes nobody out of a corner', async () => {
    const sim = await start(swarm({ count: 300, steer: [flee(pointer, { weight: 1000 })], maxSpeed: 20 }));
    sim.setPointer({ x: 0.05, y: 0.1 });
    await sim.step(600);
    expect(rows((await sim.read()).pos).every(([x, y]) => x! >= 0 && x! <= 2 && y! >= 0 && y! <= 1)).toBe(true);
  });
});
