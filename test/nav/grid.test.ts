import fc from 'fast-check';
import { flowField, grid2d, heightMap } from 'flockwork';
import { expect, test } from 'vitest';
import { depthInWalls, maze } from '../support/maze.ts';
import { seededRandom } from '../support/numbers.ts';

const along = (from, to) =>
  Array.from({ length: 201 }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / 200,
    y: from.y + ((to.y - from.y) * step) / 200,
  }));

/** Whether a body can get from one point to another, by a flood over half cells. */
function floods(grid, from, to, radius: number) {
  const reached = new Map([[`${from.x} ${from.y}`, from]]);
  for (const { x, y } of reached.values()) {
    for (const next of [-5, 5].flatMap((by) => [
      { x: x + by, y },
      { x, y: y + by },
    ]))
      if (!reached.has(`${next.x} ${next.y}`) && depthInWalls(grid, next, radius) <= 0)
        reached.set(`${next.x} ${next.y}`, next);
  }
  return reached.has(`${to.x} ${to.y}`);
}

test('on random grids, paths and flow fields exist just where the body can pass, and paths touch no wall', () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(2, 5, 8, 13), (seed, radius) => {
      const random = seededRandom(seed);
      const inCorner = (col, row) => Math.max(col, row) < 3 || Math.min(col, row) > 8;
      const walkable = (col, row) => inCorner(col, row) || random() > (radius > 5 ? 0.08 : 0.33);
      const grid = grid2d({ cols: 12, rows: 12, cell: 10, walkable });
      const [from, to] = [
        { x: 15, y: 15 },
        { x: 105, y: 105 },
      ];
      const [path, possible] = [grid.path(from, to, { radius }), floods(grid, from, to, radius)];
      outcomes.add(possible);
      expect(path !== null).toBe(possible);
      expect(grid.flowField(to, { radius }).distance(from) < Infinity).toBe(possible);
      if (!path) return;
      expect([path[0], path.at(-1)]).toEqual([from, to]);
      const points = path.slice(1).flatMap((point, index) => along(path[index], point));
      expect(Math.max(...points.map((point) => depthInWalls(grid, point, radius)))).toBeLessThan(0.05);
    }),
    { numRuns: 40 },
  );
  expect(outcomes.size).toBe(2);
});

test('a path is taut, takes the gap that its body fits, and follows edits', () => {
  const grid = maze('..#.. ..... ..#.. ..#.. ..... .....');
  const [from, to] = [
    { x: 10, y: 15 },
    { x: 40, y: 15 },
  ];
  expect(grid.path(from, to, { radius: 4 })).toEqual([from, to]);
  expect(Math.max(...grid.path(from, to, { radius: 8 })!.map(({ y }) => y))).toBe(50);
  grid.set(2, 5, false);
  expect(grid.path(from, to, { radius: 8 })).toBeNull();
  expect(grid.path(from, { x: 25, y: 5 })).toBeNull();
  expect(grid.path(from, { x: 25, y: -500 })).toBeNull();
  expect(grid.path({ x: 5, y: 7, z: 15 }, { x: 45, y: 0, z: 15 })!.at(-1)).toEqual({ x: 45, y: 7, z: 15 });
});

test('a target that leans on a wall is approached as near as the body allows, from its own side', () => {
  expect(maze('..#.. ..#..').path({ x: 5, y: 5 }, { x: 19.5, y: 15 }, { radius: 4 })!.at(-1)).toEqual({ x: 16, y: 15 });
});

test('sight does not slip between walls that meet at a corner', () => {
  expect(maze('.# #.').sees({ x: 5, y: 5 }, { x: 15, y: 15 })).toBe(false);
  expect(maze('.. ..').sees({ x: 5, y: 5 }, { x: 15, y: 15 }, { radius: 5 })).toBe(true);
});

test('field distances are straight-line ones in the open, and go round what is costly', () => {
  const grid = grid2d({ cols: 81, rows: 81, cell: 1 });
  const to = { x: 0.5, y: 0.5 };
  // Steps to eight neighbours would make this 8% too long.
  expect(grid.flowField(to).distance({ x: 72.5, y: 30.5 }) / 78).toBeCloseTo(1.01, 1.7);
  expect(grid.flowField(to, { cost: (col) => (col === 5 ? 11 : 1) }).distance({ x: 20.5, y: 0.5 })).toBeCloseTo(30);
});

test('a height map is bilinear, and level past its border', () => {
  const map = heightMap({ cols: 2, rows: 2, cell: 10, origin: { x: -10, z: 0 }, height: [0, 4, 8, 20] });
  expect([map.at(-5, 5), map.at(-7.5, 0), map.at(99, 99)]).toEqual([8, 1, 20]);
});

test('bad input is refused by name', () => {
  const size = { cols: 2, rows: 2, cell: 1 };
  expect(() => grid2d({ ...size, cell: 0 })).toThrow("grid2d's cell is 0");
  expect(() => grid2d({ ...size, walkable: [1, 1, 1] })).toThrow('has 3 elements');
  expect(() => grid2d(size).set(2, 0, false)).toThrow('The column is 2');
  expect(() => grid2d(size).path({ x: NaN, y: 0 }, { x: 0, y: 0 })).toThrow("from's x is NaN");
  expect(() => heightMap({ ...size, height: (x) => 1 / x })).toThrow('The height at 0, 0 is Infinity');
  expect(() => flowField({ ...size, direction: () => ({ x: NaN, y: 0 }) })).toThrow("direction's x is NaN");
});
