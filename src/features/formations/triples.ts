import { show } from '../../common/check.ts';

/** An array of `[x, y]` or `[x, y, z]`, or a flat run of three numbers each. */
export type Triples = readonly ArrayLike<number>[] | ArrayLike<number>;

const MOST_POINTS = 2 ** 22;

export function toTriples(what: string, given: Triples): Float32Array {
  const isFlat = typeof given?.[0] === 'number';
  const count = typeof given === 'object' && given ? given.length / (isFlat ? 3 : 1) : NaN;
  if (!Number.isInteger(count) || count < 1 || count > MOST_POINTS)
    throw new RangeError(
      `A shape's ${what} are ${show(given)}. Give 1 to ${show(MOST_POINTS)}, as arrays or as a flat run of three numbers each.`,
    );
  const flat = [0, 0, 0];
  return gather(what, count, (index) => {
    if (!isFlat) return given[index] as ArrayLike<number>;
    for (let axis = 0; axis < 3; axis++) flat[axis] = given[index * 3 + axis] as number;
    return flat;
  });
}

export function gather(what: string, count: number, pointAt: (index: number) => ArrayLike<number>): Float32Array {
  const triples = new Float32Array(count * 3);
  for (let index = 0; index < count; index++) {
    const point = pointAt(index);
    for (let axis = 0; axis < 3; axis++) {
      const value = axis === 2 && point?.length === 2 ? 0 : point?.[axis];
      if (typeof value !== 'number' || !(Math.abs(value) < 1e30) || point.length > 3)
        throw new TypeError(`A shape's ${what}[${index}] is ${show(point)}. Give two or three finite numbers.`);
      triples[index * 3 + axis] = value;
    }
  }
  return triples;
}
