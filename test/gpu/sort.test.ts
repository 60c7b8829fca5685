import fc from 'fast-check';
import { d } from 'typegpu';
import { describe, expect, test } from 'vitest';
import { bindArray, perSlot, scratch } from '../../src/compiler/resources.ts';
import { maxKeys } from '../../src/features/search/grid.ts';
import { prefixSums } from '../../src/features/search/scan.ts';
import { defaultNeighborBudget } from '../../src/common/neighbor-budget.ts';
import { SMALL_COUNT, SMALL_SORT_WORDS, smallSort } from '../../src/features/search/small-sort.ts';
import { countingSort } from '../../src/features/search/sort.ts';
import { barePasses } from '../support/bare-passes.ts';
import { digest, seededRandom } from '../support/numbers.ts';

describe('prefix sums', () => {
  const { table, passes } = prefixSums('table', 'count', 'capacity');
  const { write, run, read } = barePasses(4_300_000, passes);

  // Both sides of a lane's share and of a block; then more blocks than lanes, and longer shares.
  test.each([1, 3, 32, 33, 4096, 4097, 600_001, 4_300_000])('match running sums of %i words', async (length) => {
    const random = seededRandom(length);
    const values = new Uint32Array(length).map(() => random() * 900);
    write(table, values);
    run({ count: length });
    let sum = 0;
    expect(digest(await read(table, length))).toBe(digest(values.map((value) => (sum += value) - value)));
  });
});

const NO_KEY = 2 ** 32 - 1;
const [keyBuffer, order] = [perSlot('keys', 4), perSlot('order', 4)];
const KEYED = { keys: 'test.keys', keyOf: 'fn keyOf(item: u32) -> u32 { return $.given[item]; }' };

function scramble(item: number) {
  const once = Math.imul(item ^ (item >>> 16), 0x7feb352d);
  return Math.imul(once ^ (once >>> 15), 0x846ca68b) >>> 0;
}

/** Gives a function that sorts keys with the passes, and compares the result with Array.sort. */
function checker(capacity: number, sort) {
  const { write, run, read } = barePasses(capacity, sort.passes);
  return async (keys: Uint32Array<ArrayBuffer>, keyCount: number) => {
    write(keyBuffer, keys);
    run({ count: keys.length, 'test.keys': keyCount });
    const items = Array.from(keys.keys()).filter((item) => keys[item] !== NO_KEY);
    const starts = new Uint32Array(keyCount + 1);
    for (const item of items) starts[keys[item]! + 1]!++;
    const within = (item: number) =>
      starts[keys[item]! + 1]! > defaultNeighborBudget(keys.length) ? scramble(item) : item;
    items.sort((a, b) => keys[a]! - keys[b]! || within(a) - within(b));
    for (let key = 0; key < keyCount; key++) starts[key + 1]! += starts[key]!;
    expect(digest(await read(sort.starts, keyCount + 1))).toBe(digest(starts));
    expect(digest(await read(order, items.length))).toBe(digest(Uint32Array.from(items)));
  };
}

describe('the small sort', () => {
  const starts = scratch('starts', 4 * SMALL_SORT_WORDS);
  const bindings = { given: bindArray(keyBuffer, d.u32), order: bindArray(order, d.u32, 'mutable') };
  const passes = [{ clear: starts }, ...smallSort({ ...KEYED, starts, bindings, place: '$.order[rank] = slot;' })];
  const check = checker(SMALL_COUNT, { starts, passes });

  test.each([0, 255, maxKeys(SMALL_COUNT) - 2])('orders the most items, all with the key %i', (key) =>
    check(new Uint32Array(SMALL_COUNT).fill(key), maxKeys(SMALL_COUNT) - 1),
  );

  test('matches Array.sort for any size, key range, bunching and share left out', () =>
    fc.assert(
      fc.asyncProperty(
        fc.nat(SMALL_COUNT),
        fc.nat(),
        fc.constantFrom(1, 4, 30),
        fc.constantFrom(0, 0.5, 1),
        (items, seed, bunching, leftOut) => {
          const [random, keyCount] = [seededRandom(seed), 1 + (seed % (maxKeys(items) - 1))];
          return check(
            Uint32Array.from({ length: items }, () => (random() < leftOut ? NO_KEY : random() ** bunching * keyCount)),
            keyCount,
          );
        },
      ),
    ));
});

describe('the counting sort', () => {
  const check = checker(
    270_000,
    countingSort({
      ...KEYED,
      maxKeys: [maxKeys, 'capacity'],
      bindings: { given: bindArray(keyBuffer, d.u32) },
      workspace: perSlot('workspace', 16),
      order,
      orderWords: 1,
    }),
  );

  test.each([0, 1, 127, 128, 129, 4097, 150_000])('matches Array.sort on %i items', async (items) => {
    const random = seededRandom(items);
    await check(
      Uint32Array.from({ length: items }, () => random() * maxKeys(items)),
      maxKeys(items),
    );
  });

  test.each([3000, 8193, 100_000])('orders %i items with one key', (items) =>
    check(new Uint32Array(items).fill(511), 512),
  );

  test('keeps apart keys that are just crowded, and lie side by side', () =>
    check(
      Uint32Array.from({ length: 270_000 }, (_, item) =>
        item < 10_000 ? item % 39 : item < 12_000 ? 39 + (item % 7) : NO_KEY,
      ),
      512,
    ));

  test('matches Array.sort for any size, key range, bunching and share left out', () =>
    fc.assert(
      fc.asyncProperty(
        fc.oneof(fc.nat(2000), fc.integer({ min: 30_000, max: 40_000 })),
        fc.nat(),
        fc.constantFrom(1, 4, 30),
        fc.constantFrom(0, 0.5, 1),
        fc.nat(),
        (items, range, bunching, leftOut, seed) => {
          const [random, keyCount] = [seededRandom(seed), 1 + (range % maxKeys(items))];
          return check(
            Uint32Array.from({ length: items }, () => (random() < leftOut ? NO_KEY : random() ** bunching * keyCount)),
            keyCount,
          );
        },
      ),
      { numRuns: 25 },
    ));
});
