import fc from 'fast-check';
import { d, integrator, param, sense, type Agent } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { defaultNeighborBudget } from '../../src/common/neighbor-budget.ts';
import { start } from '../support/gpu.ts';
import { rows, seededRandom, sum } from '../support/numbers.ts';
import { rig } from '../support/rig.ts';

/**
 * Stores each agent's neighbour set as its size and a sum of hashed ids, and two scaled sums. With `onlySums` it leaves
 * out the set, and the loop takes several candidates in a turn.
 */
function census(dims: 2 | 3, edges: 'open' | 'torus', onlySums = false) {
  const radius = param('radius');
  const set = sense({
    name: 'set',
    radius,
    type: d.vec2u,
    fold: 'return total + vec2u(1u, (other.id + 1u) * (other.id + 7u) * 2654435761u);',
  });
  const crowd = sense({
    name: 'crowd',
    radius,
    type: d.f32,
    sum: (_agent: Agent) => {
      'use gpu';
      return 1;
    },
  });
  const pull = sense({ name: 'pull', radius, type: d.f32, sum: 'return other.offset.x;' });
  const world = { max: ['width', 'height', 'depth'].slice(0, dims).map((key) => param(key)) };
  return rig({
    params: { radius: 0.1, width: 1, height: 1, depth: 1 },
    columns: { found: d.vec2u, crowd: d.f32, pull: d.f32 },
    steps: (layout) => ({
      update: {
        kernel: integrator.motion(layout, {
          dims,
          edges,
          world,
          forces: [],
          store: { ...(!onlySums && { found: set }), crowd, pull },
        }),
      },
    }),
  });
}

function bruteForce(points: number[][], radius: number, torus: number[] | undefined) {
  return points.flatMap((point, self) => {
    let [size, ids] = [0, 0];
    for (let other = 0; other < points.length; other++) {
      let distSq = 0;
      for (let axis = 0; axis < point.length; axis++) {
        const offset = points[other]![axis]! - point[axis]!;
        distSq += (torus ? offset - torus[axis]! * Math.round(offset / torus[axis]!) : offset) ** 2;
      }
      if (other === self || distSq > radius * radius) continue;
      size++;
      ids = (ids + Math.imul(Math.imul(other + 1, other + 7), 2654435761)) >>> 0;
    }
    return [size, ids];
  });
}

// Coordinates and radii are multiples of 1/256, so f32 and f64 agree even on pairs exactly on the radius.
const snap = (value: number) => Math.round(value * 256) / 256;

describe.each([
  [2, 'open'],
  [2, 'torus'],
  [3, 'open'],
  [3, 'torus'],
] as const)('neighbour sets in %iD, %s', (dims, edges) => {
  const definitions = [census(dims, edges), census(dims, edges, true)];

  /** What both forms of the loop found, once they are seen to agree. */
  async function search(points: number[][], radius: number, size: number[], maxNeighbors = Infinity) {
    const props = { radius, width: size[0], height: size[1], depth: size[2] ?? 1 };
    const results = [];
    for (const definition of definitions) {
      const sim = await start(definition, { props, maxNeighbors });
      await sim.load({ pos: points.flat() });
      await sim.step();
      results.push(await sim.read());
      sim.destroy();
    }
    const [single, several] = results;
    expect([several.crowd, several.pull]).toEqual([single.crowd, single.pull]);
    return single;
  }

  async function check(points: number[][], radius: number, size: number[]) {
    const expected = bruteForce(points, radius, edges === 'torus' ? size : undefined);
    expect([...(await search(points, radius, size)).found]).toEqual(expected);
    return expected;
  }

  test.each([1, 2, 7, 50])('are sampled evenly across rows by a budget of %i', async (budget) => {
    const [random, size] = [seededRandom(budget), Array(dims).fill(1)];
    const points = Array.from({ length: 3000 }, () => size.map(() => snap(random())));
    const radius = 0.3125;
    const { found, crowd } = await search(points, radius, size, budget);
    const exact = rows(bruteForce(points, radius, edges === 'torus' ? size : undefined));
    expect(Math.max(...rows(found).map(([visits]) => visits))).toBeLessThanOrEqual(budget);
    // Each workgroup's 128 agents share one draw, so 24 draws are averaged, of `budget` candidates each.
    const spread = 4 / Math.sqrt(24 * budget);
    expect(Math.abs(sum(crowd) / sum(exact.map(([count]) => count)) - 1)).toBeLessThan(spread);
  });

  test('equal brute force for any world, radius and clumping, with agents outside it', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.integer({ min: 16, max: 700 }), { minLength: dims, maxLength: dims }),
        fc.nat(300),
        fc.nat(400),
        fc.constantFrom(1, 3),
        fc.nat(),
        async (sides, radius, count, clumping, seed) => {
          const [random, size] = [seededRandom(seed), sides.map((side) => side / 256)];
          const points = Array.from({ length: count }, () =>
            size.map((side) => snap((random() ** clumping * 1.4 - 0.2) * side)),
          );
          await check(points, radius / 256, size);
        },
      ),
    ));

  test.each([1, 2, 2.5, 2.75, 3, 10.5])(
    'equal brute force at width/radius %d, on cell borders and below zero',
    async (ratio) => {
      const radius = 0.25;
      const random = seededRandom(ratio * 2);
      const border = () => Math.floor(random() * (ratio * 4 + 1)) * (radius / 4);
      const points = Array.from({ length: 300 }, (_, index) =>
        Array.from({ length: dims }, (_, axis) => (axis === 0 && index % 10 === 0 ? snap(-0.3 * radius) : border())),
      );
      const expected = await check(points, radius, Array(dims).fill(radius * ratio));
      expect(sum(rows(expected).map(([size]) => size!))).toBeGreaterThan(100);
    },
  );

  test('equal brute force in a large flock', async () => {
    const [random, size] = [seededRandom(5), [3, 2, 1].slice(0, dims)];
    const points = Array.from({ length: 6000 }, () => size.map((side) => snap(random() * side)));
    await check(points, dims === 2 ? 0.0625 : 0.125, size);
  });
});

describe('the neighbour budget', () => {
  const definition = census(2, 'open');

  test('leaves 8,192 agents on one spot exact', async () => {
    const sim = await start(definition);
    await sim.load({ pos: new Float32Array(8192 * 2).fill(0.5) });
    await sim.step();
    expect(new Set((await sim.read()).crowd)).toEqual(new Set([8191]));
    expect(await sim.stats()).toMatchObject({ capped: 0, mostCandidates: 8192 });
  });

  test('bounds the visits of 100,000 agents in one cell, and counts the capped', async () => {
    const [count, random] = [100_000, seededRandom(1)];
    const sim = await start(definition);
    await sim.load({ pos: Float32Array.from({ length: count * 2 }, () => 0.5 + random() * 0.001) });
    await sim.step();
    const [{ found, crowd }, stats] = [await sim.read(), await sim.stats()];
    const visits = rows(found!).map(([size]) => size!);
    expect(stats).toMatchObject({ capped: count, neighborBudget: 671 });
    expect(stats.mostCandidates).toBeLessThanOrEqual(671);
    // Every 297th of them is 336 or 337, and one of those may be the agent itself.
    expect(new Set(visits)).toEqual(new Set([335, 336, 337]));
    expect(sum(crowd!) / count / (count - 1)).toBeCloseTo(1, 2);
  });

  test('samples without favouring a side, and Infinity turns it off', async () => {
    const random = seededRandom(2);
    // In slot order from left to right, so that taking the first candidates would pull everyone left.
    const pos = Array.from({ length: 3000 }, (_, index) => [
      0.45 + (index / 3000) * 0.05,
      0.5 + random() * 0.01,
    ]).flat();
    const pulls = [];
    for (const maxNeighbors of [64, Infinity]) {
      const sim = await start(definition, { maxNeighbors });
      await sim.load({ pos });
      await sim.step();
      pulls.push((await sim.read()).pull!);
      expect((await sim.stats()).capped).toBe(maxNeighbors === 64 ? 3000 : 0);
    }
    const [sampled, exact] = pulls as [Float32Array, Float32Array];
    expect(exact[0]).toBeCloseTo(75, 0);
    expect(Math.max(...sampled.map((pull, index) => Math.abs(pull - exact[index]!)))).toBeLessThan(2.5);
  });

  test('falls with the count, to a floor', () => {
    expect([100, 8192, 16_384, 1e6].map(defaultNeighborBudget)).toEqual([8192, 8192, 4096, 256]);
  });
});
