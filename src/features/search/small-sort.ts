import { d } from 'typegpu';
import type { Layout } from '../../compiler/layout.ts';
import { EVERY_SLOT, threadPass, type PassSource } from '../../compiler/passes.ts';
import { bindArray, type Bindings, type ResourceSource } from '../../compiler/resources.ts';
import type { Formula } from '../../program/formula.ts';
import { NO_KEY } from './sort-kernels.ts';

/** The most items. No key of so few is crowded, so both sorts give one order. */
export const SMALL_COUNT = 4096;
/** The number of keys is below this. */
const KEYS = 2 * SMALL_COUNT;

// The sort works in the table of starts, so that it needs no binding of its own. After the starts come the sizes of each
// key, of each 16 and of each 256, then the head of a list for each key, and then an entry for each item: its key, and
// the next item of its list plus one.
const SIZES = [KEYS + 16, 2 * KEYS + 16, 2 * KEYS + 16 + KEYS / 16] as const;
const HEADS = SIZES[2] + KEYS / 256;
const ENTRIES = HEADS + KEYS;
export const SMALL_SORT_WORDS: number = ENTRIES + SMALL_COUNT;

const FIRST_SIZES = `vec3u(${SIZES.join(', ')})`;
const SIZES_OF_KEY = `${FIRST_SIZES} + (vec3u(key) >> vec3u(0, 4, 8))`;

export interface SmallSortOptions {
  readonly layout?: Layout;
  /** These two are as for `countingSort`. */
  readonly keyOf: string;
  readonly keys: Formula;
  /** It holds zeros, and has at least `SMALL_SORT_WORDS`. */
  readonly starts: ResourceSource;
  /** WGSL that puts the item `slot` at `rank`. */
  readonly place: string;
  /** For `keyOf` and `place`. */
  readonly bindings: Bindings;
  readonly when?: Formula;
}

/**
 * Gives the order and the starts of `countingSort` in two short dispatches, since a few items wait longer for pipelines
 * and dispatches than for work. It uses no workgroup memory, of which SwiftShader takes seconds to compile so much.
 */
export function smallSort({ keyOf, keys, starts, place, bindings, when, ...shared }: SmallSortOptions): PassSource[] {
  const list = threadPass(
    1,
    `let key = keyOf(index);
  var entry = ${NO_KEY};
  if (key != ${NO_KEY}) {
    let sizes = ${SIZES_OF_KEY};
    atomicAdd(&$.table[sizes.x], 1u);
    atomicAdd(&$.table[sizes.y], 1u);
    atomicAdd(&$.table[sizes.z], 1u);
    entry = (key << 16u) | atomicExchange(&$.table[${HEADS}u + key], index + 1u);
  }
  atomicStore(&$.table[${ENTRIES}u + index], entry);`,
    {
      ...shared,
      name: 'sort list',
      code: keyOf,
      bindings: { ...bindings, table: bindArray(starts, d.atomic(d.u32), 'mutable') },
    },
  );
  // There is a thread for each item, and then one for each start. The third of `threads` is the number of items.
  const rank = threadPass(
    1,
    `let slot = index;
  let isItem = slot < $.threads.z;
  let key = select(slot - $.threads.z, $.table[${ENTRIES}u + slot % ${SMALL_COUNT}u] >> 16u, isItem);
  if (key >= ${KEYS}u) { return; }
  let ends = ${SIZES_OF_KEY};
  let firsts = vec3u(ends.xy & vec2u(~15u), ${SIZES[2]});
  var rank = 0u;
  for (var level = 0; level < 3; level++) {
    let end = ends[level];
    for (var at = firsts[level]; at < end; at++) { rank += $.table[at]; }
  }
  if (!isItem) {
    $.table[key] = rank;
    return;
  }
  for (var link = $.table[${HEADS}u + key]; link > 0u; link = $.table[${ENTRIES - 1}u + link] & 0xffffu) {
    rank += u32(link <= slot);
  }
  ${place}`,
    { ...shared, name: 'sort place', bindings: { ...bindings, table: bindArray(starts, d.u32, 'mutable') } },
  );
  return [list({ ...EVERY_SLOT, when }), rank({ width: ['+', ['+', 'count', keys], 1], height: 'count', when })];
}
