import type { Scope } from '../../compiler/graph.ts';
import { identify } from '../../compiler/identity.ts';
import { gridOf, in3d, isSliced, repeats } from './cells.ts';
import { CELL_SLACK } from './grid.ts';
import type { GuardedSense } from './search-kernels.ts';

// Sampling may blur a sum, but not the nearest. So where it happens, a sense for the nearest looks again: at the strips
// of the grid, from its own outward, until they lie beyond what it has found. A strip is one cell wide and one slice
// deep, and runs along y.

/** The most strips and candidates that one search looks at. It bounds a tick when thousands share a spot. */
export const MAX_OUTWARD_STEPS = 8192;

/** WGSL for the functions that `outwardLoop` calls. */
export function outwardSearch(scope: Scope): string {
  if (!isSliced(scope)) return '';
  const grid = gridOf(scope);
  const locate = repeats(scope)
    ? `let inside = (at % counts + counts) % counts;`
    : `let inside = at;
  if (any(at < vec3i()) || any(at >= counts)) { return vec2u(); }`;
  return `
// 0, 1, -1, 2, -2 and so on.
fn nthOutward(n: i32) -> i32 { return select(-n / 2, n / 2 + 1, n % 2 == 1); }

// Whether the nth strip along an axis, and so every later one, lies too far away.
fn isBeyond(n: i32, axis: u32, kind: u32, distSq: f32) -> bool {
  let slices = ${grid}.slices[axis];
  let gap = max(f32(abs(nthOutward(n))) - ${1 + CELL_SLACK}, 0.0) / (${grid}.cellsPerUnit[axis] * f32(slices));
  return gap * gap > distSq || n >= ${grid}.cells[axis] * slices * 2 - 1;
}

// The ranks of those in a strip and a row of cells who may be within reach. The shift is in strips, rows and strips.
fn stripSpan(place: vec3f, shift: vec3i, kind: u32, world: u32, distSq: f32) -> vec2u {
  let cells = ${grid}.cells;
  let slices = ${grid}.slices;
  let scale = vec3i(1, 1, slices.z);
  let counts = cells.xyz * scale;
  let here = place * vec3f(scale);
  let at = vec3i(here) + shift;
  let gap = max(abs(vec3f(at) + 0.5 - here) - ${0.5 + CELL_SLACK}, vec3f()) / (${grid}.cellsPerUnit.xyz * vec3f(scale));
  if (dot(gap, gap) > distSq) { return vec2u(); }
  ${locate}
  let reach = min(sqrt(max(distSq - dot(gap.xz, gap.xz), 0.0)) * ${grid}.cellsPerUnit.y, 2.0) * f32(slices.y) + ${CELL_SLACK};
  let middle = (here.y - f32(at.y)) * f32(slices.y);
  let ends = clamp(vec2i(floor(vec2f(middle - reach, middle + reach + 1.0))), vec2i(), vec2i(slices.y));
  let cell = (inside.z / slices.z * cells.y + inside.y) * cells.x + inside.x;
  let first = i32(world * $.search.keysPerWorld) + cells.w + cell * slices.w + inside.z % slices.z * slices.y;
  return vec2u($.starts[first + ends.x], $.starts[first + ends.y]);
}`;
}

/** WGSL that makes a sense for the nearest exact, after the neighbour loop has sampled a kind. */
export function outwardLoop(scope: Scope, { exact, guard, reach }: GuardedSense, grid: string): string {
  if (!exact) return '';
  const distSq = `min(${exact.distSq}, min(${reach} * ${reach}, 1e30)) * 1.0001`;
  const { world } = identify(scope.layout, 'slot');
  return `if (stride > 1u && (${guard})) {
    let place = gridPlace(${in3d('agent.pos', scope.dims)}, ${grid});
    var steps = 0u;
    for (var nx = 0; steps < ${MAX_OUTWARD_STEPS}u && !isBeyond(nx, 0u, ${grid}, ${distSq}); nx++) {
      for (var n = 0; steps < ${MAX_OUTWARD_STEPS}u && !isBeyond(n / 3, 2u, ${grid}, ${distSq}); n++) {
        let span = stripSpan(place, vec3i(nthOutward(nx), nthOutward(n % 3), nthOutward(n / 3)), ${grid}, ${world}, ${distSq});
        steps += 1u + span.y - span.x;
        for (var rank = span.x; rank < span.y && steps <= ${MAX_OUTWARD_STEPS}u; rank++) {
          let other = neighborAt(rank, agent.pos);
          let isOther = rank != index;
          ${exact.visit}
        }
      }
    }
  }`;
}
