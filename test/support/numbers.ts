import { createHash } from 'node:crypto';
import { expect } from 'vitest';

export { seededRandom } from './seeded-random.ts';

export function digest(...arrays: ArrayBufferView[]) {
  const hash = createHash('sha256');
  for (const array of arrays) hash.update(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return hash.digest('hex');
}

export function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance: number) {
  expect(actual.length).toBe(expected.length);
  const index = Array.from(actual).findIndex((value, i) => !(Math.abs(value - expected[i]!) <= tolerance));
  expect(index, `element ${index} is ${actual[index]}, not ${expected[index]}`).toBe(-1);
}

export const sum = (values: ArrayLike<number>) => Array.from(values).reduce((total, value) => total + value, 0);

/** A flat array as one array per agent. */
export function rows(flat: ArrayLike<number>, width = 2) {
  return Array.from({ length: flat.length / width }, (_, row) =>
    Array.from({ length: width }, (_, axis) => flat[row * width + axis]!),
  );
}
