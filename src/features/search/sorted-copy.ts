import { d } from 'typegpu';
import { fieldOf } from '../../compiler/columns.ts';
import type { Scope } from '../../compiler/graph.ts';
import { columnAt, columnType } from '../../compiler/layout.ts';
import { EVERY_SLOT, threadPass, type PassSource } from '../../compiler/passes.ts';
import { bindArray, bindUniform, perSlot, type Bindings, type ResourceSource } from '../../compiler/resources.ts';
import type { StateFormat } from '../../compiler/state.ts';
import type { Formula } from '../../program/formula.ts';
import { cellKey } from './cells.ts';
import { maxKeys } from './grid.ts';
import { sharesGrid } from './kind-grids.ts';
import { SMALL_COUNT, SMALL_SORT_WORDS, smallSort } from './small-sort.ts';
import { countingSort, type SortOptions } from './sort.ts';

export interface SortedCopy {
  readonly buffers: Pick<SortOptions, 'workspace' | 'order' | 'orderWords'>;
  readonly starts: ResourceSource;
  /** With which a kernel reads `search`, `sorted`, `tags` and `starts`. */
  readonly bindings: Bindings;
  /** WGSL that turns a thread's `index` into a `slot`, or returns if it has no agent. */
  readonly takeSlot: string;
  /** They find each agent's rank, and then `gather` copies it there. */
  readonly ranking: readonly PassSource[];
  readonly gather: PassSource;
}

/** A copy of the agents in the order of their cells. Each has a tag, with its slot and the columns that senses read. */
export function sortedCopy(scope: Scope, state: StateFormat, plan: ResourceSource): SortedCopy {
  const { layout, ids } = scope;
  const { worlds, worldSize, mortal } = layout.identity ?? {};
  // Where kinds are mixed in a grid, senses are likely to ask each neighbour's.
  if (sharesGrid(scope)) scope.carried.add('kind');
  const carried = [...scope.carried];
  const Tag = d
    .struct({ slot: d.u32, ...Object.fromEntries(carried.map((key) => [fieldOf(key), columnType(layout, key)])) })
    .$name('Tag');
  const [sorted, tags] = [perSlot('sorted agents', d.sizeOf(state.Row)), perSlot('sorted tags', d.sizeOf(Tag))];
  const bindings = (access: 'mutable' | 'readonly'): Bindings => ({
    search: bindUniform(plan),
    sorted: bindArray(sorted, state.Row, access),
    tags: bindArray(tags, Tag, access),
  });
  const copyTo = (rank: string): string =>
    `\n  $.sorted[${rank}] = ${state.load('slot')};` +
    carried.map((key) => `\n  $.tags[${rank}].${fieldOf(key)} = ${columnAt(layout, key)};`).join('');

  // Many worlds may have far more keys than agents, so they never take the small sort.
  const isLarge: Formula | undefined = worldSize ? undefined : ['<', SMALL_COUNT, 'count'];
  const keyed = { layout, keyOf: cellKey(scope, state), keys: 'search.keys' } as const;
  const buffers = { workspace: sorted, order: tags, orderWords: d.sizeOf(Tag) / 4 };
  const { starts, passes } = countingSort({
    ...keyed,
    ...buffers,
    ids,
    maxKeys: worlds
      ? ['*', worlds, [maxKeys, ['ceil', ['/', 'capacity', worlds]]]]
      : worldSize
        ? [maxKeys, 'capacity', 1]
        : ['max', [maxKeys, 'capacity'], SMALL_SORT_WORDS],
    bindings: { search: bindUniform(plan) },
    when: isLarge,
  });
  const place = `$.tags[rank].slot = slot;${copyTo('rank')}`;
  const small = isLarge
    ? smallSort({ ...keyed, starts, place, bindings: bindings('mutable'), when: ['!', isLarge] })
    : [];

  // Empty slots have no key, so the last start is the number of the living.
  const living = `$.starts[$.search.keysPerWorld${worlds ? ` * ${worlds}u` : ''}]`;
  const takeSlot = `${mortal ? `if (index >= ${living}) { return; }\n  ` : ''}let slot = $.tags[index].slot;`;
  const withStarts = (access: 'mutable' | 'readonly'): Bindings => ({
    ...bindings(access),
    starts: bindArray(starts, d.u32),
  });
  const gather = threadPass(1, takeSlot + copyTo('index'), {
    name: 'sort gather',
    anyOrder: !!ids,
    layout,
    bindings: withStarts('mutable'),
  });
  return {
    buffers,
    starts,
    bindings: withStarts('readonly'),
    takeSlot,
    ranking: [...passes, ...small],
    gather: gather({ ...EVERY_SLOT, when: isLarge }),
  };
}
