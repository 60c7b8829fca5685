import type { Dims } from '../../common/frame.ts';
import type { Scope } from '../../compiler/graph.ts';
import { identify } from '../../compiler/identity.ts';
import type { StateFormat } from '../../compiler/state.ts';
import { CELL_SLACK } from './grid.ts';
import { gridKinds, gridOfKindCode } from './kind-grids.ts';
import { NO_KEY } from './sort-kernels.ts';

// A grid is always 3D; a flat world is one cell deep.
export const in3d = (position: string, dims: Dims): string => (dims === 2 ? `vec3f(${position}, 0.0)` : position);

/** Whether the grids go on past the sides of the world. */
export const repeats = ({ space }: Scope): boolean => !!space?.torus || !space?.bounds;

/** In these kernels, `kind` is the index of a grid. With one grid it is a constant, and costs nothing. */
export const gridOf = (scope: Scope): string => `$.search.grids[${gridKinds(scope).length > 1 ? 'kind' : 0}]`;

/** Whether cells are cut into slices, for a search that goes outward. */
export const isSliced = ({ senses }: Scope): boolean => [...senses.keys()].some(({ exact }) => exact);

/** WGSL for the first key of a cell, by its number within its grid. */
export const cellStart = (scope: Scope, cell: string): string =>
  isSliced(scope) ? `(${cell}) * ${gridOf(scope)}.slices.w` : cell;

/** Agents outside the world go to its border cells. That only ever brings them closer, so none is missed. */
export function gridPlace(scope: Scope): string {
  const grid = gridOf(scope);
  return `${gridOfKindCode(scope)}
fn gridPlace(position: vec3f, kind: u32) -> vec3f {
  let cells = vec3f(${grid}.cells.xyz);
  var place = (position - $.search.origin.xyz) * ${grid}.cellsPerUnit.xyz;
  ${repeats(scope) ? 'place -= cells * floor(place / cells);' : ''}
  return clamp(place, vec3f(), cells - ${CELL_SLACK / 4});
}`;
}

/** Keys count through the slices of the cells of each kind of each world. */
export function cellKey(scope: Scope, state: StateFormat): string {
  const { kind, world, alive } = identify(scope.layout, 'slot');
  const slices = `${gridOf(scope)}.slices`;
  const slicing = `
  let slice = min(vec3i(fract(place) * vec3f(${slices}.xyz)), ${slices}.xyz - 1);
  key += slice.z * ${slices}.y + slice.y;`;
  return `${gridPlace(scope)}
fn keyOf(slot: u32) -> u32 {
  let row = ${state.load('slot')};
  let kind = gridOfKind(${kind});
  let place = gridPlace(${in3d(state.position('row'), state.dims)}, kind);
  let cells = ${gridOf(scope)}.cells;
  // The clamp holds a position that is not a number.
  let cell = clamp(vec3i(place), vec3i(), cells.xyz - 1);
  var key = cells.w + ${cellStart(scope, `${state.dims === 2 ? 'cell.y' : '(cell.z * cells.y + cell.y)'} * cells.x + cell.x`)};${isSliced(scope) ? slicing : ''}
  return select(${NO_KEY}, u32(key) + ${world} * $.search.keysPerWorld, ${alive});
}`;
}
