import { arrows, flow, grid2d, part, sense, swarm, type Definition, type GoalField, type NavGrid } from 'flockwork';

/** How many each would jostle with, if they were spread evenly. */
const NEIGHBORS = 14;

/** Ruins: long walls with gates, and pillars between them. `along` runs down the long side. */
function isRuin(along: number, across: number): boolean {
  const gates: Readonly<Record<number, readonly number[]>> = { 20: [12, 45, 78], 40: [28, 62], 60: [12, 45, 78] };
  const wall = gates[Math.floor(along / 2)];
  if (wall) return wall.every((gate) => Math.abs(across + 0.5 - gate) > 5);
  const pillars = [
    [61, 12],
    [61, 45],
    [61, 78],
    [101, 28],
    [101, 62],
  ] as const;
  return pillars.some(([x, y]) => Math.max(Math.abs(along + 0.5 - x), Math.abs(across + 0.5 - y)) < 4);
}

export function createHorde(
  tall: boolean,
  count: number,
): {
  grid: NavGrid;
  field: GoalField;
  Horde: Definition<{ count: number; seed: number }>;
} {
  const [cols, rows] = tall ? [90, 160] : [160, 90];
  const grid = grid2d({ cols, rows, cell: 1, walkable: (col, row) => !(tall ? isRuin(row, col) : isRuin(col, row)) });
  const field = grid.flowField(null, { radius: 0.2 });

  // Unlike `separate`, this grows with the crush, so a crowd queues at a gate instead of squeezing into a line.
  const sight = Math.sqrt((cols * rows * NEIGHBORS) / (Math.PI * Math.max(count, 1000)));
  const crush = sense({
    name: 'crush',
    radius: sight,
    inputs: { sight },
    type: 'vec',
    sum: 'return other.offset / input.sight - unit(other.offset);',
  });
  const jostle = part({ name: 'jostle', inputs: { crush, sight }, force: 'return input.crush * 36.0 / input.sight;' });

  const Horde = swarm({
    name: 'Horde',
    count,
    world: [cols, rows],
    maxSpeed: 15,
    maxForce: 60,
    steer: [flow(field, { response: 0.4 }), jostle],
    look: arrows({ size: 1.15, colorBy: 'speed', colors: ['#5b2bd6', '#e8387f', '#ff8a3d', '#ffe9a8'], trails: 0.35 }),
  });
  return { grid, field, Horde };
}
