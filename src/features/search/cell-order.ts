import { d } from 'typegpu';
import type { Attachment } from '../../compiler/attachment.ts';
import { PACKED, unpackColumns } from '../../compiler/columns.ts';
import type { Feature } from '../../compiler/feature.ts';
import { movedIds } from '../../compiler/identity.ts';
import { arrayOf, type Layout } from '../../compiler/layout.ts';
import { strideOf } from '../../compiler/memory-layout.ts';
import { driver, EVERY_SLOT, threadPass, type PassSource } from '../../compiler/passes.ts';
import {
  bindArray,
  bindUniform,
  layoutBuffer,
  scratch,
  uniform,
  type ResourceSource,
} from '../../compiler/resources.ts';
import type { StateFormat } from '../../compiler/state.ts';
import type { Formula } from '../../program/formula.ts';
import { CELL_ORDER_FROM, cellOrderDriver } from './cell-order.driver.ts';

// Sorting and drawing a large flock are bound by scattered reads and writes, unless agents who are near in the world
// are near in memory. So its rows are kept in about the order of their cells. No result depends on that: the sort orders
// each cell by id, and whatever else uses the rows gets them back in the order of ids first.

/** Lets the rows of a swarm move, if it has a fixed count and one world. */
export function cellOrder(): Feature {
  return {
    identity: { ids: scratch('row ids', ['if', ['<=', CELL_ORDER_FROM, 'capacity'], ['*', 'capacity', 4], 4]) },
  };
}

/** The words that the sort's workspace has for each agent. */
const WORKSPACE_WORDS = 4;
const STEPS = { take: 0, takeIds: 1, put: 2, orderById: 3, orderAsIs: 4 };

interface Reordering {
  readonly layout: Layout;
  readonly state: StateFormat;
  readonly ids: ResourceSource;
  readonly workspace: ResourceSource;
  /** For each rank, the slot that holds it, as the first of `orderWords`. */
  readonly order: ResourceSource;
  readonly orderWords: number;
}

/** The pass that sometimes moves every row to its rank, and updates `order` to match. */
export function reordering({ layout, state, ids, workspace, order, orderWords }: Reordering): PassSource {
  const Job = d.struct({ step: d.u32, stride: d.u32, offset: d.u32 }).$name('ReorderJob');
  const words = (resource: ResourceSource): ReturnType<typeof bindArray> => bindArray(resource, d.u32, 'mutable');
  const shader = threadPass(
    1,
    `let job = $.job;
  if (job.step >= ${STEPS.orderById}u) {
    $.order[(index ^ select(0u, $.rows[index], job.step == ${STEPS.orderById}u)) * ${orderWords}u] = index;
    return;
  }
  let slot = $.order[index * ${orderWords}u];
  let width = min(job.stride - job.offset, ${WORKSPACE_WORDS}u);
  for (var word = 0u; word < width; word++) {
    if (job.step == ${STEPS.put}u) {
      $.rows[index * job.stride + job.offset + word] = $.workspace[index * width + word];
    } else {
      $.workspace[index * width + word] = $.rows[slot * job.stride + job.offset + word] ^ (job.step * (slot ^ index));
    }
  }`,
    {
      name: 'reorder',
      anyOrder: true,
      bindings: {
        job: bindUniform(uniform('reorder job', Job)),
        rows: words(ids),
        workspace: words(workspace),
        order: words(order),
      },
    },
  );
  const pass = (step: number, rows = ids, stride = 1, offset = 0): PassSource =>
    shader({ ...EVERY_SLOT, resources: { rows, job: uniform('reorder job', Job, { step, stride, offset }) } });

  const hasColumns = unpackColumns(arrayOf(layout, PACKED)!.elementType).some(({ key }) => key !== '_none');
  const columns = [...state.needs.map(({ key }) => key), ...(hasColumns ? [PACKED] : [])].flatMap((key) => {
    const stride = strideOf(arrayOf(layout, key)!.elementType) / 4;
    return Array.from({ length: Math.ceil(stride / WORKSPACE_WORDS) }, (_, part) =>
      [STEPS.take, STEPS.put].map((step) => pass(step, layoutBuffer(key), stride, part * WORKSPACE_WORDS)),
    ).flat();
  });
  const move = [...columns, pass(STEPS.takeIds), pass(STEPS.put)];
  const [toCells, toIds] = [
    [...move, pass(STEPS.orderAsIs)],
    [pass(STEPS.orderById), ...move],
  ];
  return driver(cellOrderDriver, { toCells, toIds, ids }, { fromCount: CELL_ORDER_FROM });
}

/** WGSL `fn slotOf(id)` and `idAt(slot)`, for a kernel that takes agents in the order of ids without moving their rows back. */
export function slotsById(ids: ResourceSource, when: Formula): Attachment {
  const slots = scratch('slots by id', ids.declared!.bytes!);
  const { code = '', bindings } = movedIds(ids);
  const invert = threadPass(1, '$.slots[idAt(index)] = index;', {
    name: 'find rows',
    code,
    bindings: { ...bindings, slots: bindArray(slots, d.u32, 'mutable') },
  });
  return {
    code: `${code}
fn slotOf(id: u32) -> u32 { if (idAt(id) == id) { return id; } return $.slots[id]; }`,
    bindings: { ...bindings, slots: bindArray(slots, d.u32) },
    before: [invert({ ...EVERY_SLOT, when: ['&&', when, ['<=', CELL_ORDER_FROM, 'count']] })],
  };
}
