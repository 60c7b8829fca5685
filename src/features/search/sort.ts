import { d } from 'typegpu';
import { DRIFT_WORDS } from '../../common/gpu-layout.ts';
import { defaultNeighborBudget } from '../../common/neighbor-budget.ts';
import { movedIds } from '../../compiler/identity.ts';
import type { ShaderSource } from '../../compiler/link.ts';
import { DispatchSource, EVERY_SLOT, threadPass, type PassSource } from '../../compiler/passes.ts';
import {
  bindArray,
  bindUniform,
  scratch,
  uniform,
  type Bindings,
  type ResourceSource,
} from '../../compiler/resources.ts';
import type { Formula } from '../../program/formula.ts';
import { prefixSums } from './scan.ts';
import { ITEMS_PER_WORD, rankKernel, scatterKernel, tallyKernel } from './sort-kernels.ts';

export interface SortOptions extends Omit<ShaderSource, 'name' | 'code'> {
  /** WGSL for `fn keyOf(item: u32) -> u32`, which is called once per item. It gives `NO_KEY` to leave one out. */
  readonly keyOf: string;
  /** Every key is below this. */
  readonly keys: Formula;
  /** The most that `keys` can be, in terms of `capacity`. */
  readonly maxKeys: Formula;
  /** 16 bytes per item that the sort may overwrite. */
  readonly workspace: ResourceSource;
  /** It receives the items in order, each as the first word of a row of `orderWords`. */
  readonly order: ResourceSource;
  readonly orderWords: number;
  /** Set if items are to be ordered within a key by these ids, and not by their own numbers. */
  readonly ids?: ResourceSource | undefined;
  /** Unless this holds, the passes only clear the starts. */
  readonly when?: Formula | undefined;
}

export interface Sort {
  /** After the passes, the items with key k have the ranks from `starts[k]` up to `starts[k + 1]`. */
  readonly starts: ResourceSource;
  readonly passes: readonly PassSource[];
}

/**
 * A counting sort of `count` items. Atomics decide who arrives first at a key, so the order within each key is then
 * repaired: it depends on the items alone, and float sums over them repeat exactly.
 */
export function countingSort({
  keyOf,
  keys,
  maxKeys,
  workspace,
  order,
  orderWords,
  ids,
  when,
  ...shared
}: SortOptions): Sort {
  const { table: starts, passes: scan } = prefixSums(
    'sort starts',
    ['+', keys, 1],
    ['+', maxKeys, 4 + DRIFT_WORDS],
    when,
  );
  const crowds = scratch('sort crowds', ['*', ['ceil', ['/', 'capacity', ITEMS_PER_WORD]], 4]);
  const Job = d.struct({ keys: d.u32, compared: d.u32, worldSize: d.u32 }).$name('SortJob');
  // Each of many worlds is put in the order that it would have alone.
  const worldSize: Formula = ['/', 'count', ['??', 'worlds', 1]];
  // Comparing all the items of a key with each other is held to the same bound as the neighbour loop.
  const job = uniform('sort job', Job, { keys, compared: [defaultNeighborBudget, worldSize], worldSize });
  const named = ids ? movedIds(ids) : { code: '\nfn idAt(item: u32) -> u32 { return item; }', bindings: {} };
  const pass = (name: string, { code, body }: { code: string; body: string }, own: Bindings): DispatchSource =>
    threadPass(1, body, {
      name,
      layout: shared.layout,
      anyOrder: !!ids,
      code: code + (own['sizes'] ? '' : named.code),
      bindings: { ...own, ...named.bindings, job: bindUniform(job) },
    })({ ...EVERY_SLOT, when });
  const pairs = bindArray(workspace, d.vec2u, 'mutable');
  return {
    starts,
    passes: [
      { clear: starts },
      pass('sort tally', tallyKernel(keyOf), {
        ...shared.bindings,
        pairs,
        sizes: bindArray(starts, d.atomic(d.u32), 'mutable'),
        crowds: bindArray(crowds, d.u32, 'mutable'),
      }),
      ...scan,
      pass('sort scatter', scatterKernel(!!ids), {
        pairs,
        starts: bindArray(starts, d.u32),
        crowds: bindArray(crowds, d.atomic(d.u32), 'mutable'),
      }),
      pass('sort rank', rankKernel(orderWords, !!ids), {
        pairs: bindArray(workspace, d.vec2u),
        items: bindArray(workspace, d.u32),
        starts: bindArray(starts, d.u32),
        crowds: bindArray(crowds, d.u32),
        order: bindArray(order, d.u32, 'mutable'),
      }),
    ],
  };
}
