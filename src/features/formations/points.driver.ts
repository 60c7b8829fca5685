import { show } from '../../common/check.ts';
import { warnOnce } from '../../common/warn.ts';
import { packColor, rampColor, ROW, type Figure } from './places.driver.ts';
import { gather } from './triples.ts';

/** Gives the point `[x, y, z]` for two numbers from 0 to 1. */
export type Surface = (u: number, v: number) => ArrayLike<number>;

const GOLDEN = (Math.sqrt(5) - 1) / 2;
/** A surface is measured at this many points. */
const PROBES = 4096;

export function listFigure(points: Float32Array, colors?: Float32Array): Figure {
  const { rows, ...bounds } = measure(points);
  return { ...bounds, places: () => rows(points, colors) };
}

/** Its points are those of a Fibonacci lattice, which is even at any count. */
export function surfaceFigure(surface: Surface): Figure {
  const sample = (count: number): Float32Array =>
    gather('points', count, (index) => surface((index + 0.5) / count, (index * GOLDEN) % 1));
  const probes = sample(PROBES);
  const { rows, ...bounds } = measure(probes);
  function places(count: number): Float32Array {
    try {
      return rows(sample(count));
    } catch (error) {
      // Another count asks for other points, so a fault may show only while the swarm runs.
      warnOnce(`A formation shows only ${show(PROBES)} points of a surface. ${(error as Error).message}`);
      return rows(probes);
    }
  }
  return { ...bounds, places };
}

/** What stands in for a shape that is missing. */
export function cloud(): Figure {
  return surfaceFigure((u, v) => {
    const [radius, angle] = [Math.sqrt(-Math.log(1 - 0.98 * u)), 2 * Math.PI * v];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** Finds the middle and the reach of some points. `rows` gives places from which those have been divided out. */
function measure(
  points: Float32Array,
): Omit<Figure, 'places'> & { rows(points: Float32Array, colors?: Float32Array): Float32Array } {
  const [low, high] = [Array<number>(3).fill(Infinity), Array<number>(3).fill(-Infinity)];
  for (let at = 0; at < points.length; at++) {
    low[at % 3] = Math.min(low[at % 3]!, points[at]!);
    high[at % 3] = Math.max(high[at % 3]!, points[at]!);
  }
  const middle = low.map((least, axis) => (least + high[axis]!) / 2);
  let radiusSq = 0;
  for (let at = 0; at < points.length; at += 3) {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) sum += (points[at + axis]! - middle[axis]!) ** 2;
    radiusSq = Math.max(radiusSq, sum);
  }
  const radius = Math.sqrt(radiusSq) || 1;
  const isDeep = high[2]! > low[2]!;
  const halfOf = (axis: number): number => (isDeep ? 1 : Math.max((high[axis]! - middle[axis]!) / radius, 1e-3));
  const [halfX, halfY] = [halfOf(0), halfOf(1)];
  return {
    isDeep,
    half: [halfX, halfY],
    rows(given, colors) {
      const count = given.length / 3;
      const rows = new Float32Array(count * ROW);
      // As if they covered their bounds evenly. Those of a solid are closer, so that its far side shows between them.
      const spacing = Math.min((isDeep ? 1.6 : 2) * Math.sqrt((halfX * halfY) / count), 0.05);
      for (let index = 0; index < count; index++) {
        for (let axis = 0; axis < 3; axis++)
          rows[index * ROW + axis] = (given[index * 3 + axis]! - middle[axis]!) / radius;
        rows[index * ROW + 3] = spacing;
        rows[index * ROW + 4] = colors
          ? packColor(colors[index * 3]! * 255, colors[index * 3 + 1]! * 255, colors[index * 3 + 2]! * 255)
          : rampColor(0.5 + (0.25 * rows[index * ROW]!) / halfX - (0.5 * rows[index * ROW + 1]!) / halfY);
      }
      return rows;
    },
  };
}
