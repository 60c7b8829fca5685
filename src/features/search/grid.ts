/** Cells are this share wider than the radius, and searches reach this share of a cell further, to absorb rounding. */
export const CELL_SLACK = 0.01;
/** Past this many cells on an axis, f32 rounding could use up the slack. */
const MAX_CELLS_PER_AXIS = 8192;
/** Narrow cells along x trim each row of candidates closer to the circle. Beyond this it stops paying. */
const MAX_X_DIVISION = 4;

/** Up to this many agents there may be two keys for each. Beyond it, keys are held to 3.5 bytes an agent. */
const ROOMY_COUNT = 16_384;
const MIN_KEYS = 512;

/** The most keys for so many agents. It keeps time and memory linear. Many worlds have two for each agent. */
export function maxKeys(count: number, manyWorlds = 0): number {
  return Math.max(MIN_KEYS, 2 * (manyWorlds ? count : Math.min(count, ROOMY_COUNT)), Math.floor(count * 0.875));
}

/** The radius of a kind that nobody looks for, which then needs no cells. */
export const NOT_SOUGHT = 1e15;

/**
 * How many rows on each side of its own an agent looks at. Rows half as high as the radius fit the circle more closely,
 * and leave a fifth fewer candidates. In 3D that would be 25 rows, and the search for the nearest has slices instead.
 */
export const rowsAside = (dims: number, sliced: boolean): number => (dims === 2 && !sliced ? 2 : 1);

export interface GridPlan {
  readonly size: readonly number[];
  /** Along each axis. */
  readonly cells: readonly number[];
  /** How many slices each cell has along y, and along z. Only a search for the nearest tells them apart. */
  readonly slices: number;
}

/**
 * A grid for each radius, in which all neighbours lie within `rowsAside` of an agent's own row. Together
 * they have fewer than `keys` cells, or slices if they are `sliced`. With no `size`, the world has no end, and a tile repeats over it.
 */
export function planGrids(
  dims: number,
  size: readonly number[] | undefined,
  radii: readonly number[],
  repeats: boolean,
  keys: number,
  sliced = false,
): GridPlan[] {
  const share = Math.max(Math.floor((keys - 1) / radii.length), 1);
  const aside = rowsAside(dims, sliced);
  return radii.map((radius) => {
    const tile = Math.max(radius, 1e-6) * (1 + 3 * CELL_SLACK) * Math.max(Math.floor((share / 2) ** (1 / dims)), 3);
    const extents = size ?? Array<number>(dims).fill(tile);
    const [columns = 1, ...rows] = squareCells(extents, radius / aside, repeats ? 2 * aside + 1 : 1, share);
    const finest = Math.min(
      Math.floor((share / (columns * product(rows))) ** (1 / dims)),
      Math.floor(MAX_CELLS_PER_AXIS / Math.max(...rows)),
    );
    const slices = sliced && radius < NOT_SOUGHT && finest > MAX_X_DIVISION ? finest : 1;
    const narrow = columns * Math.max(slices, MAX_X_DIVISION / aside);
    return {
      size: extents,
      cells: [Math.min(narrow, Math.floor(share / product(rows)), MAX_CELLS_PER_AXIS), ...rows],
      slices,
    };
  });
}

/** The most keys for the grids of one world. Each of many is planned as if alone, so that it gives the same sums. */
export function keysFor(count: number, worlds: number | undefined): number {
  return worlds === undefined ? maxKeys(count) : (2 * count) / worlds;
}

/** An axis with room for fewer than `fewest` has one cell, since a search that wraps would meet a row twice. */
function squareCells(size: readonly number[], least: number, fewest: number, mostCells: number): number[] {
  const cellsFor = (side: number): number[] =>
    size.map((extent) => {
      const cells = Math.min(Math.max(Math.floor(extent / side), 1), MAX_CELLS_PER_AXIS);
      return cells < fewest ? 1 : cells;
    });
  let side = Math.max(least / (1 - 2 * CELL_SLACK), Math.max(...size) / MAX_CELLS_PER_AXIS);
  while (product(cellsFor(side)) > mostCells) side *= 1.05;
  return cellsFor(side);
}

export function product(factors: readonly number[]): number {
  return factors.reduce((total, factor) => total * factor, 1);
}
