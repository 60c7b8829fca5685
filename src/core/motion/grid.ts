import { keysAtSameCost, maxKeys } from '../../gpu/sort.ts';

/** Cells are this share wider than the radius, and searches reach this share of a cell further, to absorb rounding. */
export const CELL_SLACK = 0.01;
/** Past this many cells on an axis, f32 rounding could use up the slack. */
const MAX_CELLS_PER_AXIS = 8192;
/** Narrow cells along x trim each row of candidates closer to the circle. Beyond this it stops paying. */
const MAX_X_DIVISION = 4;

/** Up to this many agents, the default budget is never reached. */
const ALWAYS_EXACT = 8192;
const LEAST_BUDGET = 256;

/** Holds a tick to about 67 million candidates, until that would leave an agent fewer than 256. */
export function defaultNeighborBudget(count: number): number {
  return Math.max(LEAST_BUDGET, Math.floor(ALWAYS_EXACT ** 2 / Math.max(count, ALWAYS_EXACT)));
}

/** Cells along each axis of a world, so that all neighbours lie in an agent's own row or one beside it. */
export function planGrid(size: readonly number[], radius: number, count: number, torus: boolean): number[] {
  const mostCells = maxKeys(count);
  const cellsFor = (side: number): number[] =>
    size.map((extent) => {
      const cells = Math.min(Math.max(Math.floor(extent / side), 1), MAX_CELLS_PER_AXIS);
      // On a torus with two rows, the row before and the row after would be the same one.
      return torus && cells === 2 ? 1 : cells;
    });

  let side = Math.max(radius / (1 - 2 * CELL_SLACK), Math.max(...size) / MAX_CELLS_PER_AXIS);
  while (product(cellsFor(side)) > mostCells) side *= 1.05;
  const [columns = 1, ...rows] = cellsFor(side);

  const affordable = Math.min(mostCells, keysAtSameCost(columns * product(rows)));
  return [Math.min(columns * MAX_X_DIVISION, Math.floor(affordable / product(rows)), MAX_CELLS_PER_AXIS), ...rows];
}

export function product(factors: readonly number[]): number {
  return factors.reduce((total, factor) => total * factor, 1);
}
