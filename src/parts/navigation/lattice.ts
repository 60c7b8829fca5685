import { checkNumber, show } from '../../common/check.ts';
import { warnOnce } from '../../common/warn.ts';

/** A point on a grid. A point with a z is placed by x and z, and any other by x and y. */
export type Spot =
  | { readonly x: number; readonly y: number; readonly z?: number | undefined }
  | { readonly x: number; readonly z: number; readonly y?: undefined };

/** Square cells on the ground plane. */
export interface LatticeOptions {
  readonly cols: number;
  readonly rows: number;
  /** The side of a cell, in the world's units. */
  readonly cell: number;
  /** The corner with the least coordinates. Default: the world's origin. */
  readonly origin?: Spot | undefined;
}

export interface Lattice {
  readonly cols: number;
  readonly rows: number;
  readonly cell: number;
  readonly origin: { readonly x: number; readonly y: number };
}

export const LATTICE_OPTIONS = ['cols', 'rows', 'cell', 'origin'];
/** How many numbers a table starts with: cols, rows, cell and the origin. */
export const HEADER = 5;
/** In a larger grid, f32 rounding would use up the slack that keeps bodies from catching on walls. */
const MAX_SIDE = 2048;
/** The same happens this many cells from the world's origin. */
const MAX_CELLS_OUT = 16_384;

export function onPlane(what: string, spot: Spot): [x: number, y: number] {
  if (typeof spot !== 'object' || spot === null) throw new TypeError(`${what} is ${show(spot)}. Give { x, y }.`);
  const across = spot.z === undefined ? 'y' : 'z';
  return [checkNumber(`${what}'s x`, spot.x), checkNumber(`${what}'s ${across}`, spot[across])];
}

export function checkLattice(owner: string, { cols, rows, cell, origin }: LatticeOptions): Lattice {
  const side = { min: 1, max: MAX_SIDE, integer: true };
  const [x, y] = origin === undefined ? [0, 0] : onPlane(`${owner}'s origin`, origin);
  return {
    cols: checkNumber(`${owner}'s cols`, cols, side),
    rows: checkNumber(`${owner}'s rows`, rows, side),
    cell: checkNumber(`${owner}'s cell`, cell, { min: 1e-9, max: 1e9 }),
    origin: { x, y },
  };
}

/** Warns of a grid that is too far from the world's origin for the size of its cells. */
export function warnIfCoarse({ cols, rows, cell, origin }: Lattice): void {
  const furthest = Math.max(...[origin.x, origin.y, origin.x + cols * cell, origin.y + rows * cell].map(Math.abs));
  if (furthest <= MAX_CELLS_OUT * cell) return;
  warnOnce(
    `grid2d reaches ${show(furthest)} from the world's origin. Positions are 32-bit floats, so with this cell size a body may catch on walls beyond ${show(MAX_CELLS_OUT * cell)}. Move the grid nearer to the origin.`,
  );
}

/** A table's numbers: the header, then `length` zeros. */
export function withHeader({ cols, rows, cell, origin }: Lattice, length: number): Float32Array {
  const data = new Float32Array(HEADER + length);
  data.set([cols, rows, cell, origin.x, origin.y]);
  return data;
}

/** Refuses anything but a function, or an array with an element per cell. */
export function checkCells(what: string, given: unknown, { cols, rows }: Lattice): void {
  const length = (given as ArrayLike<unknown> | undefined)?.length;
  if (typeof given === 'function' || (typeof given === 'object' && length === cols * rows)) return;
  const found =
    typeof given === 'object' && length !== undefined ? `has ${show(length)} elements` : `is ${show(given)}`;
  throw new TypeError(`${what} ${found}. Give a function, or ${show(cols * rows)} values, row after row.`);
}
