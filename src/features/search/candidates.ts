import { LANES } from '../../common/gpu-layout.ts';
import { ALWAYS_EXACT, LEAST_BUDGET } from '../../common/neighbor-budget.ts';
import type { Scope } from '../../compiler/graph.ts';
import { identify } from '../../compiler/identity.ts';
import { hash } from '../../parts/random.ts';
import { cellStart, gridOf, gridPlace, in3d, isSliced, repeats } from './cells.ts';
import { CELL_SLACK, rowsAside } from './grid.ts';

// An agent's candidates are spans of the sorted copy: one for each row of cells that its search circle crosses, cut to
// the chord across that row. Spans are joined into runs, whose lengths differ less between agents, so fewer threads wait.

/** `defaultNeighborBudget` in WGSL, for a population, whose count only the GPU knows. */
const defaultNeighborBudgetCode = (count: string): string =>
  `max(${LEAST_BUDGET}u, ${ALWAYS_EXACT ** 2}u / max(${count}, ${ALWAYS_EXACT}u))`;

/** The rows along y that a search looks at, counted from the agent's own. */
function rowShifts(scope: Scope): number[] {
  const aside = rowsAside(scope.dims, isSliced(scope));
  return Array.from({ length: 2 * aside + 1 }, (_, row) => row - aside);
}

/** WGSL for `rowSpans`: the first rank and the end of a row's span, and then those of its span past the seam. */
function rowSpans(scope: Scope): string {
  const [across, Shift, Across] = scope.dims === 2 ? ['y', 'i32', 'f32'] : ['yz', 'vec2i', 'vec2f'];
  const start = (column: string): string => `$.starts[circle.firstKey + ${cellStart(scope, `first + ${column}`)}]`;
  const first = `let first = ${scope.dims === 2 ? 'inside' : '(inside.y * cells.y + inside.x)'} * cells.x;`;
  const spans = repeats(scope)
    ? `let inside = clamp(row + rows * (${Shift}(row < ${Shift}()) - ${Shift}(row >= rows)), ${Shift}(), rows - 1);
  ${first}
  let start = left + select(0, cells.x, left < 0);
  let end = start + min(right - left + 1, cells.x);
  let firsts = vec2u(${start('start')}, ${start('0')});
  let ends = vec2u(${start('min(end, cells.x)')}, ${start('max(end - cells.x, 0)')});
  let exists = all((rows > ${Shift}(1)) | (shift == ${Shift}()));`
    : `let inside = clamp(row, ${Shift}(), rows - 1);
  ${first}
  let firsts = vec2u(${start('max(left, 0)')});
  let ends = vec2u(${start('min(right + 1, cells.x)')});
  let exists = all(row == inside);`;
  return `
// The reach is in cells along x, and the \`scale\` is the height of a row in those.
struct Circle { place: vec3f, reachSq: f32, scale: ${Across}, cells: vec3i, firstKey: i32 }

fn rowSpans(circle: Circle, shift: ${Shift}, kind: u32) -> vec4u {
  let place = circle.place;
  let cells = circle.cells;
  let rows = cells.${across};
  let row = ${Shift}(place.${across}) + shift;
  let gap = max(abs(${Across}(row) + 0.5 - place.${across}) - ${0.5 + CELL_SLACK}, ${Across}()) * circle.scale;
  let chordSq = circle.reachSq - ${scope.dims === 2 ? 'gap * gap' : 'dot(gap, gap)'};
  let reach = min(sqrt(max(chordSq, 0.0)) + ${CELL_SLACK}, f32(cells.x));
  let left = i32(floor(place.x - reach));
  let right = i32(place.x + reach);
  ${spans}
  return vec4u(firsts, select(firsts, ends, exists & (chordSq >= 0.0))).xzyw;
}`;
}

/** WGSL for `joinSpans`, and for `turnAt`, which gives the first rank of a turn of a run and the end of its span. */
function runCode(spans: number): string {
  const each = (code: (span: number) => string, between = ', '): string =>
    Array.from({ length: spans }, (_, span) => code(span)).join(between);
  let chosen = 'run.span0.xy';
  for (let span = 1; span < spans; span++)
    chosen = `select(${chosen}, run.span${span}.xy, turn >= run.span${span - 1}.z)`;
  return `
// Each span has the rank that turn 0 would have in it, its end, and the turns of the run up to that end.
struct Run { ${each((span) => `span${span}: vec3u`)} }
struct Sampling { stride: u32, skipped: u32, width: u32 }

// A turn takes \`width\` candidates of one span. What is still to be skipped at its end goes on to the next span.
fn nextSpan(span: vec2u, turns: u32, sampling: ptr<function, Sampling>) -> vec3u {
  let first = span.x + (*sampling).skipped;
  let stride = (*sampling).stride;
  let width = (*sampling).width;
  var count = span.y - span.x;
  if (stride > 1u) {
    count = (span.y + stride - 1u - first) / stride;
    (*sampling).skipped = first + count * stride - span.y;
  }
  return vec3u(first - turns * width * stride, span.y, turns + (count + width - 1u) / width);
}

fn joinSpans(${each((span) => `given${span}: vec2u`)}, sampling: ptr<function, Sampling>) -> Run {
  ${each((span) => `let span${span} = nextSpan(given${span}, ${span > 0 ? `span${span - 1}.z` : '0u'}, sampling);`, '\n  ')}
  return Run(${each((span) => `span${span}`)});
}

fn turnAt(run: Run, turn: u32, step: u32) -> vec2u { return ${chosen} + vec2u(turn * step, 0u); }`;
}

/** Where the grid repeats, a row may go on across the seam. Those spans are mostly empty, so they have runs of their own. */
const runCount = (scope: Scope): number => (scope.dims === 2 ? 1 : 3) * (repeats(scope) ? 2 : 1);

/**
 * WGSL for `findCandidates`. Past the budget it takes every nth candidate, from a start that changes each tick. A
 * workgroup shares that start, so that a crowd still reads the same memory together. An agent just past the budget
 * samples half of it, and one far past it needs no more, unless the budget is small.
 */
export function candidateSearch(scope: Scope): string {
  const [{ dims }, grid, shifts] = [scope, gridOf(scope), rowShifts(scope)];
  const layers = dims === 2 ? [shifts.map(String)] : [-1, 0, 1].map((z) => shifts.map((y) => `vec2i(${y}, ${z})`));
  const rows = layers.flat().map((shift, index) => `let row${index} = rowSpans(circle, ${shift}, kind);`);
  const runs = (repeats(scope) ? ['xy', 'zw'] : ['xy']).flatMap((span) =>
    layers.map((layer, z) => layer.map((_, y) => `row${z * layer.length + y}.${span}`)),
  );
  // A world's first and last starts give the number of its living.
  const living = '$.starts[(world + 1u) * $.search.keysPerWorld] - $.starts[world * $.search.keysPerWorld]';
  const budget = scope.layout.identity?.mortal
    ? `select($.search.budget, ${defaultNeighborBudgetCode(living)}, $.search.budget == 0u)`
    : '$.search.budget';

  return `${gridPlace(scope)}${rowSpans(scope)}${runCode(shifts.length)}

struct Candidates { runs: array<Run, ${runs.length}>, total: u32, stride: u32 }

fn findCandidates(position: vec${dims}f, radius: f32, kind: u32, world: u32, index: u32, width: u32) -> Candidates {
  let cellsPerUnit = ${grid}.cellsPerUnit;
  let reach = min(min(radius, 1e15) * cellsPerUnit.x, 1e18);
  let circle = Circle(
    gridPlace(${in3d('position', dims)}, kind),
    reach * reach * 1.0001,
    cellsPerUnit.x / cellsPerUnit.${dims === 2 ? 'y' : 'yz'},
    ${grid}.cells.xyz,
    ${grid}.cells.w + i32(world * $.search.keysPerWorld),
  );
  ${rows.join('\n  ')}
  let bounds = ${runs.flat().join(' + ')};
  let total = bounds.y - bounds.x;
  let budget = ${budget};
  var sampling = Sampling(1u, 0u, width);
  if (total > budget) {
    sampling.stride = max((total - 1u) / budget + 1u, total / max((budget + 1u) / 2u, ${LEAST_BUDGET / 2}u));
    sampling.skipped = ${scope.use(hash)}($.clock.seed, index / ${LANES}u, $.clock.tick, 0u) % sampling.stride;
  }
  return Candidates(array(${runs.map((spans) => `joinSpans(${spans.join(', ')}, &sampling)`).join(', ')}), total, sampling.stride);
}`;
}

/** WGSL that runs each of `visits` on a grid's candidates, `width` to a turn. They see `other`, `rank`, `isOther` and `stride`. */
export function candidateLoop(
  scope: Scope,
  grid: string,
  radius: string,
  visits: readonly string[],
  width = 1,
): string {
  // Past the end of its span, a turn looks at the agent itself, which no sense counts.
  const rankOf = (at: string): string => `select(index, ${at}, ${at} < span.y)`;
  const bodies = Array.from(
    { length: width },
    (_, nth) => `{
      let rank = ${nth === 0 ? 'span.x' : rankOf(`span.x + ${nth}u * stride`)};
      let other = neighborAt(rank, agent.pos);
      let isOther = rank != index;
      ${visits.join('\n      ')}
      }`,
  );
  const several = runCount(scope) > 1;
  const { world } = identify(scope.layout, 'slot');
  return `${several ? 'var' : 'let'} candidates = findCandidates(agent.pos, ${radius}, ${grid}, ${world}, index, ${width}u);
  let stride = candidates.stride;
  ${several ? `for (var r = 0u; r < ${runCount(scope)}u; r++)` : ''} {
    let run = candidates.runs[${several ? 'r' : 0}];
    let turns = run.span${rowShifts(scope).length - 1}.z;
    for (var turn = 0u; turn < turns; turn++) {
      let span = turnAt(run, turn, ${width}u * stride);
      ${bodies.join('\n      ')}
    }
  }`;
}
