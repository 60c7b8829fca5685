import { grid2d } from 'flockwork';

/** A grid from a picture, in which `#` is a wall. */
export function maze(picture: string, cell = 10) {
  const lines = picture.trim().split(/\s+/);
  return grid2d({ cols: lines[0]!.length, rows: lines.length, cell, walkable: (col, row) => lines[row]![col] !== '#' });
}

/** How deep a square body is in the walls, by trying every cell. */
export function depthInWalls(grid, { x, y }: { x: number; y: number }, radius: number) {
  let deepest = -Infinity;
  for (let row = -1; row <= grid.rows; row++) {
    for (let col = -1; col <= grid.cols; col++) {
      if (grid.walkable(col, row)) continue;
      const gaps = [x - (col + 0.5) * grid.cell, y - (row + 0.5) * grid.cell];
      deepest = Math.max(deepest, grid.cell / 2 + radius - Math.max(...gaps.map(Math.abs)));
    }
  }
  return deepest;
}
