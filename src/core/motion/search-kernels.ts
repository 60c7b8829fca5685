import { LANES } from '../../gpu/shader.ts';
import type { SenseVisit } from '../parts/scope.ts';
import type { Dims } from '../parts/value.ts';
import { CELL_SLACK } from './grid.ts';
import type { StateFormat } from './state.ts';

// The grid is always 3D; a flat world is one cell deep.
const in3d = (position: string, dims: Dims): string => (dims === 2 ? `vec3f(${position}, 0.0)` : position);

/** Rows of cells around an agent, times two on a torus, where a row may continue across the seam. */
const spanCount = (dims: Dims, torus: boolean): number => 3 ** (dims - 1) * (torus ? 2 : 1);

/** Agents outside the world go to its border cells. That only ever brings them closer, so none is missed. */
function gridPlace(torus: boolean): string {
  return `
fn gridPlace(position: vec3f) -> vec3f {
  let cells = vec3f($.grid.cells.xyz);
  var place = (position - $.grid.origin.xyz) * $.grid.cellsPerUnit.xyz;
  ${torus ? 'place -= cells * floor(place / cells);' : ''}
  return clamp(place, vec3f(), cells - ${CELL_SLACK / 4});
}`;
}

export function cellKey(state: StateFormat, torus: boolean): string {
  return `${gridPlace(torus)}
fn keyOf(slot: u32) -> u32 {
  let row = ${state.load('slot')};
  let cell = vec3i(gridPlace(${in3d(state.position('row'), state.dims)}));
  return u32((cell.z * $.grid.cells.y + cell.y) * $.grid.cells.x + cell.x);
}`;
}

/**
 * WGSL for `findCandidates`. A row of cells is one run of the sorted copy, cut to the chord that the
 * search radius makes across it.
 */
export function candidateSearch(dims: Dims, torus: boolean): string {
  const rowSpans = torus
    ? `let wrapped = (row + cells.yz) % cells.yz;
  let first = (wrapped.y * cells.y + wrapped.x) * cells.x;
  let start = (left % cells.x + cells.x) % cells.x;
  let end = start + min(right - left + 1, cells.x);
  let spans = vec4u($.starts[first + start], $.starts[first + min(end, cells.x)], $.starts[first], $.starts[first + max(end - cells.x, 0)]);
  let exists = all((cells.yz > vec2i(1)) | (shift == vec2i()));`
    : `let inside = clamp(row, vec2i(), cells.yz - 1);
  let first = (inside.y * cells.y + inside.x) * cells.x;
  let spans = vec4u($.starts[first + max(left, 0)], $.starts[first + min(right + 1, cells.x)], 0u, 0u);
  let exists = all(row == inside);`;
  const shifts = (dims === 2 ? [0] : [-1, 0, 1]).flatMap((z) => [-1, 0, 1].map((y) => `vec2i(${y}, ${z})`));
  const rows = shifts.map((shift, index) => `let row${index} = rowSpans(place, ${shift});`);
  const spans = shifts.flatMap((_, index) => (torus ? [`row${index}.xy`, `row${index}.zw`] : [`row${index}.xy`]));

  return `${gridPlace(torus)}
fn rowSpans(place: vec3f, shift: vec2i) -> vec4u {
  let cells = $.grid.cells.xyz;
  let row = vec2i(place.yz) + shift;
  let gap = max(abs(vec2f(row) + 0.5 - place.yz) - ${0.5 + CELL_SLACK}, vec2f()) / $.grid.cellsPerUnit.yz;
  let chordSq = $.grid.radiusSq - dot(gap, gap);
  let reach = min(sqrt(max(chordSq, 0.0)) * $.grid.cellsPerUnit.x + ${CELL_SLACK}, f32(cells.x));
  let left = i32(floor(place.x - reach));
  let right = i32(place.x + reach);
  ${rowSpans}
  return select(vec4u(), spans, exists & (chordSq >= 0.0));
}

struct Candidates { spans: array<vec2u, ${spans.length}>, total: u32, stride: u32 }

fn findCandidates(position: vec${dims}f) -> Candidates {
  let place = gridPlace(${in3d('position', dims)});
  ${rows.join('\n  ')}
  let ends = ${spans.join(' + ')};
  let total = ends.y - ends.x;
  return Candidates(array(${spans.join(', ')}), total, (max(total, 1u) - 1u) / $.grid.budget + 1u);
}`;
}

/** WGSL for `neighborAt`: the agent of a rank in the sorted copy, as seen from a position. */
export function neighborLookup(state: StateFormat, torus: boolean, Neighbor: string): string {
  const size = `$.grid.size.${state.dims === 2 ? 'xy' : 'xyz'}`;
  return `
fn neighborAt(rank: u32, position: vec${state.dims}f) -> ${Neighbor} {
  let theirs = $.sorted[rank];
  var offset = ${state.position('theirs')} - position;
  ${torus ? `offset -= ${size} * round(offset / ${size});` : ''}
  return ${Neighbor}(offset, dot(offset, offset), ${state.velocity('theirs')}, $.slots[rank]);
}`;
}

/**
 * The one neighbour loop. Past the budget it takes every nth candidate, from a start that changes
 * each tick. A workgroup shares that start, so that a crowd still reads the same memory together.
 */
export function neighborLoop(dims: Dims, torus: boolean, senses: readonly SenseVisit[], hash: string): string {
  return `
  var candidates = findCandidates(agent.pos);
  let stride = candidates.stride;
  var skipped = ${hash}($.clock.seed, index / ${LANES}u, $.clock.tick, 0u) % stride;
  for (var s = 0u; s < ${spanCount(dims, torus)}u; s++) {
    let span = candidates.spans[s];
    var rank = span.x + skipped;
    for (; rank < span.y; rank += stride) {
      let other = neighborAt(rank, agent.pos);
      let isOther = rank != index;
      ${senses.map((sense) => sense.visit).join('\n      ')}
    }
    skipped = rank - span.y;
  }`;
}
