import { show } from '../../common/check.ts';
import { warnOnce } from '../../common/warn.ts';
import type { Dims } from '../../common/frame.ts';
import { obstacleTable } from '../../parts/navigation/obstacle-grid.ts';
import { packObstacles, type Obstacle } from '../../parts/navigation/obstacles.ts';
import { unproject } from '../../parts/unproject.driver.ts';
import type { InputName } from '../../program/formula.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import type { Inputs } from '../../runtime/inputs.ts';
import { measureElements, type ElementQuery } from './measure.driver.ts';

interface Config {
  /** The input that receives the obstacles, as a `Table`. */
  readonly input: InputName;
  readonly query: ElementQuery;
  readonly dims: Dims;
}

/** A page may add its elements a moment after the effect starts, so a selector is reported only after this long. */
const PATIENCE_SECONDS = 1;
/** In 3D, a box reaches this many times its own diagonal towards the camera and away. */
const DEPTH = 16;

/** Measures the matching elements once for all the ticks of a frame, and gives them as obstacles in the world. */
export function elementsDriver({ inputs, recorder, frame }: DriverContext, { input, query, dims }: Config): Driver {
  const canvas = inputs.get<HTMLCanvasElement | undefined>('canvas');
  const what = `elements(${show(query.selector)})`;
  let [measuredIn, hasMatched, isValid] = [-1, query.optional, true];
  let held: readonly number[] | undefined;
  let edges: number[] = [];
  const forget = (): void => void (measuredIn = -1);

  function measure(): number[] {
    if (!canvas && !query.optional)
      warnOnce(`${what} needs a <canvas> in a page, so it has no boxes here. Run it with mount().`);
    if (!canvas?.isConnected || !isValid) return [];
    try {
      const found = measureElements(canvas, query);
      hasMatched ||= found !== undefined;
      if (!hasMatched && frame.tick * frame.dt >= PATIENCE_SECONDS)
        warnOnce(`${what} matches nothing in the page. Check the selector.`);
      return found ?? [];
    } catch (error) {
      if ((error as Error).name !== 'SyntaxError') throw error;
      isValid = false;
      warnOnce(`${what} is not a valid CSS selector, so it has no boxes. Correct it.`);
      return [];
    }
  }

  return {
    run() {
      if (measuredIn !== recorder.submits) {
        [edges, measuredIn] = [measure(), recorder.submits];
        queueMicrotask(forget);
      }
      const boxes = Array.from({ length: edges.length / 4 }, (_, at) =>
        boxIn(inputs, dims, edges.slice(at * 4, at * 4 + 4)),
      );
      const solids = packObstacles(boxes, dims);
      if (solids.length !== held?.length || solids.some((number, at) => number !== held![at]))
        inputs.set(input, obstacleTable((held = solids), dims));
    },
  };
}

/** The box along the world's axes that holds a rectangle of the canvas. */
function boxIn(inputs: Inputs, dims: Dims, [left, top, right, bottom]: number[]): Obstacle {
  const corners = [left!, right!].flatMap((x) => [top!, bottom!].map((y) => unproject(inputs, { x, y })));
  const [min, max] = [
    { x: 0, y: 0, z: 0 },
    { x: 0, y: 0, z: 0 },
  ];
  for (const axis of ['x', 'y', 'z'] as const) {
    const values = corners.map((corner) => corner[axis] ?? 0);
    [min[axis], max[axis]] = [Math.min(...values), Math.max(...values)];
  }
  if (dims === 2) return { min, max };
  const [first, down, across] = corners.map(({ x, y, z = 0 }) => [x, y, z]) as [number[], number[], number[]];
  const [u, v] = [down, across].map((corner) => corner.map((value, axis) => value - first[axis]!)) as [
    number[],
    number[],
  ];
  const normal = [0, 1, 2].map((axis) =>
    Math.abs(u[(axis + 1) % 3]! * v[(axis + 2) % 3]! - u[(axis + 2) % 3]! * v[(axis + 1) % 3]!),
  );
  const deep = (['x', 'y', 'z'] as const)[normal.indexOf(Math.max(...normal))]!;
  const depth = DEPTH * Math.hypot(...u, ...v);
  [min[deep], max[deep]] = [min[deep] - depth, max[deep] + depth];
  return { min, max };
}
