import { d } from 'typegpu';
import type { Feature } from '../../compiler/feature.ts';
import { identify } from '../../compiler/identity.ts';
import { fixedKernel } from '../../compiler/kernel.ts';
import { columnAt, type Layout } from '../../compiler/layout.ts';
import { driver, EVERY_SLOT, threadPass, type PassSource } from '../../compiler/passes.ts';
import { bindArray, scratch, upload, type ResourceSource } from '../../compiler/resources.ts';
import type { NavGrid } from '../../parts/navigation/grid.ts';
import { NEED, UNIT, UNIT_STATE } from './order-state.ts';
import { ordersDriver } from './orders.driver.ts';

export const UNIT_COLUMNS = {
  [UNIT.order]: d.f32,
  [UNIT.state]: d.f32,
  [UNIT.post]: d.vec2f,
  [UNIT.lag]: d.vec2f,
  [UNIT.partner]: d.f32,
  [UNIT.stalled]: d.f32,
  [UNIT.front]: d.vec2f,
  [UNIT.turn]: d.f32,
  [UNIT.headway]: d.vec2f,
  [UNIT.blocked]: d.f32,
};

/** The config of `postsDriver`. */
export function postingPass(layout: Layout): { postings: ResourceSource; post: PassSource[] } {
  const Posting = d
    .struct({ post: d.vec2f, lag: d.vec2f, facing: d.vec2f, turn: d.f32, order: d.f32, slot: d.u32, id: d.u32 })
    .$name('Posting');
  const postings = upload('postings');
  const own = (key: keyof typeof UNIT): string => columnAt(layout, UNIT[key]);
  const pass = threadPass(
    1,
    `let given = $.postings[index];
  let slot = given.slot;
  if (slot >= $.clock.count || ${identify(layout, 'slot').id} != given.id) { return; }
  ${own('order')} = given.order;
  ${own('state')} = select(${UNIT_STATE.idle}.0, ${UNIT_STATE.moving}.0, given.order > 0.0);
  ${own('post')} = given.post;
  ${own('lag')} = given.lag;
  ${own('front')} = given.facing;
  ${own('turn')} = given.turn;
  ${own('blocked')} = 0.0;
  ${own('partner')} = 0.0;
  ${own('stalled')} = 0.0;`,
    { name: 'post units', layout, bindings: { postings: bindArray(postings, Posting) } },
  );
  return { postings, post: [pass({ width: 'orders.count' })] };
}

/** Lets a swarm answer `sim.order`. */
export function ordersFeature(nodes: readonly { readonly grid: NavGrid | undefined }[]): Feature {
  const { grid } = nodes[0]!;
  if (nodes.some((node) => node.grid !== grid))
    throw new TypeError(
      'Two uses of obey have different grids, but one order can hold any units. Give them the same grid.',
    );
  return {
    steps(layout) {
      // Each unit holds one order, and those that nobody holds are freed before the next is added.
      const needs = scratch('order needs', ['*', 4, ['+', 'capacity', 2]]);
      const [order, state] = [UNIT.order, UNIT.state].map((key) => columnAt(layout, key, 'index'));
      const survey = threadPass(
        1,
        `if (${identify(layout, 'index').alive} && ${order} > 0.0) {
    atomicMax(&$.needs[u32(${order})], select(${NEED.field}u, ${NEED.record}u, ${state} == ${UNIT_STATE.arrived}.0));
  }`,
        { name: 'survey orders', layout, bindings: { needs: bindArray(needs, d.atomic(d.u32), 'mutable') } },
      );
      const passes = [{ clear: needs }, survey(EVERY_SLOT)];
      const config = { ...postingPass(layout), needs, survey: passes, grid, largestBody: 'param.largestBody' as const };
      return [
        { name: 'orders', stage: 'beforeMove', kernel: fixedKernel('orders', layout, [driver(ordersDriver, config)]) },
      ];
    },
  };
}
