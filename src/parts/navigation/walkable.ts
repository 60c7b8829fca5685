import { show } from '../../common/check.ts';
import { warnOnce } from '../../common/warn.ts';
import { checkCells, type Lattice } from './lattice.ts';

type Walkable = ((col: number, row: number) => unknown) | ArrayLike<unknown>;

const WHAT = "grid2d's walkable";
const FIX = "Give '.' or true for a walkable cell and '#' or false for a wall";

/** Whether one cell's value means that it is walkable. */
export function isWalkable(value: unknown): boolean {
  return !!value && value !== '#';
}

/** Gives 1 or 0 for each cell, row after row. Values that would give a grid with no walls by mistake are named. */
export function readWalkable(given: Walkable, lattice: Lattice): Uint8Array {
  const { cols, rows } = lattice;
  const valueAt = cellReader(given, lattice);
  const open = new Uint8Array(cols * rows);
  let hasFalsy = false;
  let allUndefined = true;
  let unknownLetter: string | undefined;
  /** Up to two different numbers or words that were taken as walkable. */
  const codes = new Set<unknown>();
  for (let at = 0; at < open.length; at++) {
    const col = at % cols;
    const row = (at - col) / cols;
    const value = valueAt(col, row);
    if (value instanceof Promise) throw new TypeError(`${WHAT} gave a Promise. Load the level first. ${FIX}.`);
    open[at] = Number(isWalkable(value));
    hasFalsy ||= !value;
    allUndefined &&= value === undefined;
    if (typeof value === 'string' && value.length === 1 && value !== '#' && value !== '.')
      unknownLetter ??= `${show(value)} at column ${col}, row ${row}`;
    if (codes.size < 2 && (typeof value === 'number' || typeof value === 'string')) codes.add(value);
  }

  // Where some cells are falsy, those are the walls, and any other value may name a kind of floor.
  if (unknownLetter && !hasFalsy && codes.size > 1)
    throw new TypeError(`${WHAT} has ${unknownLetter}. ${FIX}, as in (col, row) => level[row][col] !== 'X'.`);
  if (allUndefined) warnOnce(`${WHAT} is undefined for every cell, so all are walls. ${FIX}.`);
  else if (codes.size > 1 && !open.includes(0))
    warnOnce(`${WHAT} has ${[...codes].map(show).join(' and ')}, and both count as walkable. ${FIX}.`);
  return open;
}

function cellReader(given: Walkable, lattice: Lattice): (col: number, row: number) => unknown {
  const { cols, rows } = lattice;
  if (typeof given === 'function') return given;
  const list: ArrayLike<unknown> = typeof given === 'string' ? linesOf(given, cols * rows) : given;
  const first = list?.[0];
  const holdsRows =
    list?.length === cols * rows
      ? cols === 1 && Array.isArray(first) && first.length === 1
      : typeof given === 'string' || Array.isArray(first) || ArrayBuffer.isView(first) || isLine(first);
  if (!holdsRows) {
    checkCells(WHAT, list, lattice);
    return (col, row) => list[row * cols + col];
  }

  const lines = Array.from(list) as ArrayLike<unknown>[];
  if (lines.length !== rows) throw new TypeError(`${WHAT} has ${show(lines.length)} rows. Give ${show(rows)}.`);
  lines.forEach((line, row) => {
    if (line?.length !== cols)
      throw new TypeError(`Row ${row} of ${WHAT} has ${show(line?.length ?? 0)} cells. Give ${show(cols)}.`);
  });
  return (col, row) => lines[row]![col];
}

const isLine = (value: unknown): boolean => typeof value === 'string' && value.length > 1;

/** The lines of a text without their indentation; or its characters, if it is the whole grid on one line. */
function linesOf(text: string, cells: number): string[] {
  const lines = text
    .trim()
    .split('\n')
    .map((line) => line.trim());
  return lines.length === 1 && lines[0]!.length === cells ? lines[0]!.split('') : lines;
}
