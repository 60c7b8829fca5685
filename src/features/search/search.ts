import { d } from 'typegpu';
import { defaultNeighborBudget } from '../../common/neighbor-budget.ts';
import type { Attachment } from '../../compiler/attachment.ts';
import type { Scope, SearchCode } from '../../compiler/graph.ts';
import { identify } from '../../compiler/identity.ts';
import { driver, EVERY_SLOT, threadPass, type PassSource } from '../../compiler/passes.ts';
import { bindArray, scratch, uniform, type ResourceSource } from '../../compiler/resources.ts';
import type { StateFormat } from '../../compiler/state.ts';
import { hash } from '../../parts/random.ts';
import type { Formula } from '../../program/formula.ts';
import { candidateSearch } from './candidates.ts';
import { reordering } from './cell-order.ts';
import { isSliced, repeats } from './cells.ts';
import { gridKinds } from './kind-grids.ts';
import { outwardLoop, outwardSearch } from './outward.ts';
import { driftNote, neighborLookup, neighborLoop, sensesOn } from './search-kernels.ts';
import { searchPlanDriver, sortedRowsDriver } from './search.driver.ts';
import { searchStatsDriver } from './stats.driver.ts';
import { sortedCopy } from './sorted-copy.ts';

/** The one neighbour loop of a kernel, and the passes that sort a copy of the agents by cell before it. */
export function neighborSearch(scope: Scope, state: StateFormat): SearchCode {
  const { layout, ids } = scope;
  const { plan, planning } = searchPlan(scope);
  const { buffers, starts: table, bindings, takeSlot, ranking, gather } = sortedCopy(scope, state, plan);

  // Queries can use a swarm's grids. In the explicit form any kernel may move the agents.
  const forQueries = !!layout.features && !layout.identity?.worlds;
  const grids = { plan, starts: table, tags: buffers.order, tagWords: buffers.orderWords, repeats: repeats(scope) };
  const passes = (...between: PassSource[]): PassSource[] => [
    planning,
    ...ranking,
    ...between,
    gather,
    ...(forQueries ? [driver(sortedRowsDriver, { grids }, { forCalls: true })] : []),
  ];
  const lookup = { code: candidateSearch(scope), bindings, before: passes() };
  return {
    takeSlot,
    row: '$.sorted[index]',
    loop: neighborLoop(scope, (sense, grid) => outwardLoop(scope, sense, grid)),
    attachment: {
      ...lookup,
      code: lookup.code + neighborLookup(scope, state) + outwardSearch(scope),
      ...(ids && { before: passes(reordering({ ...buffers, layout, state, ids })) }),
      ...(forQueries && { bindings: { ...lookup.bindings, starts: bindArray(table, d.u32, 'mutable') } }),
    },
    after: forQueries ? driftNote(scope, state) : '',
    also: { request: [searchStats(scope, state, takeSlot, lookup)] },
  };
}

/** The uniform that describes the grids, and the driver that fills in their sizes. */
function searchPlan(scope: Scope): { plan: ResourceSource; planning: PassSource } {
  const { min = [], size = [] } = scope.space?.bounds ?? {};
  const radii = gridKinds(scope).map((kind): Formula => {
    const reaches = sensesOn(scope, kind).map(({ radius }): Formula => ['abs', radius]);
    return reaches.length > 0 ? ['max', ...reaches] : -1;
  });
  // The w of `cells` is the grid's first key, that of `cellsPerUnit` its radius, and that of `slices` their product.
  const Grid = d.struct({ cellsPerUnit: d.vec4f, cells: d.vec4i, slices: d.vec4i }).$name('Grid');
  const Plan = d
    .struct({
      origin: d.vec4f,
      size: d.vec4f,
      keysPerWorld: d.u32,
      budget: d.u32,
      queried: d.u32,
      grids: d.arrayOf(Grid, radii.length),
    })
    .$name('SearchPlan');
  // At 0, the kernel works out the default from the number of the living.
  const usual: Formula = scope.layout.identity?.mortal
    ? 0
    : [defaultNeighborBudget, ['/', 'count', ['??', 'worlds', 1]]];
  const budget: Formula = ['min', ['??', 'neighborLimit', ['??', 'maxNeighbors', usual]], 2 ** 31];
  const plan = uniform('search plan', Plan, { origin: min, size, budget });
  return {
    plan,
    planning: driver(searchPlanDriver, {
      plan,
      dims: scope.dims,
      size,
      repeats: repeats(scope),
      radii,
      sliced: isSliced(scope),
      asIfAlone: !!scope.layout.identity?.worlds,
    }),
  };
}

/** Counted on request by a kernel of its own, so that ticks pay nothing for it. */
function searchStats(
  scope: Scope,
  state: StateFormat,
  takeSlot: string,
  { code, bindings, before }: Required<Attachment>,
): PassSource {
  const tally = scratch('search tally', 8);
  const who = identify(scope.layout, 'slot');
  const count = threadPass(
    1,
    `${takeSlot}
  let row = $.sorted[index];
  var capped = false;
  for (var kind = 0u; kind < GRIDS; kind++) {
    let radius = $.search.grids[kind].cellsPerUnit.w;
    if (radius < 0.0) { continue; }
    let found = findCandidates(${state.position('row')}, radius, kind, ${who.world}, index, 1u);
    capped |= found.stride > 1u;
    atomicMax(&$.tally[1], (found.total + found.stride - 1u) / found.stride);
  }
  if (capped) { atomicAdd(&$.tally[0], 1u); }`,
    {
      name: 'search stats',
      layout: scope.layout,
      code: code!,
      uses: { [scope.use(hash)]: hash },
      bindings: { ...bindings, tally: bindArray(tally, d.atomic(d.u32), 'mutable') },
    },
  );
  return driver(searchStatsDriver, { tally, passes: [...before, { clear: tally }, count(EVERY_SLOT)] });
}
