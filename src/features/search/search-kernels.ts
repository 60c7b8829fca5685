import { fieldOf } from '../../compiler/columns.ts';
import type { Scope, SenseVisit } from '../../compiler/graph.ts';
import { identify } from '../../compiler/identity.ts';
import type { StateFormat } from '../../compiler/state.ts';
import { candidateLoop } from './candidates.ts';
import { gridKinds, kindCount, kindsApart, sharesGrid } from './kind-grids.ts';

/** Candidates per turn of a loop of sums. A turn has a cost of its own, and loads in one turn overlap. */
const UNROLLED = 3;

/** WGSL for `neighborAt`: the agent of a rank in the sorted copy, as seen from a position. */
export function neighborLookup(scope: Scope, state: StateFormat): string {
  const size = `$.search.size.${state.dims === 2 ? 'xy' : 'xyz'}`;
  const [Neighbor, who] = [scope.use(scope.Neighbor), identify(scope.layout, '$.tags[rank].slot')];
  const [id, kind] = [who.id, scope.carried.has('kind') ? `$.tags[rank].${fieldOf('kind')}` : who.kind];
  return `
fn neighborAt(rank: u32, position: vec${state.dims}f) -> ${Neighbor} {
  let theirs = $.sorted[rank];
  var offset = ${state.position('theirs')} - position;
  ${scope.space?.torus ? `offset -= ${size} * round(offset / ${size});` : ''}
  return ${Neighbor}(offset, dot(offset, offset), ${state.velocity('theirs')}, ${scope.ids ? 'idAt($.tags[rank].slot)' : id}, ${kind});
}`;
}

/** WGSL that notes how far an agent has moved from its place in the sorted copy, to within a factor of two. */
export function driftNote({ space }: Scope, state: StateFormat): string {
  const size = `$.search.size.${state.dims === 2 ? 'xy' : 'xyz'}`;
  const length = space?.torus
    ? `distance(moved, ${size} * round(moved / ${size})) + 1e-6 * length(moved)`
    : 'length(moved)';
  return `if ($.search.queried != 0u) {
  let moved = ${state.position(state.load('slot'))} - ${state.position('row')};
  let at = arrayLength(&$.starts) - 1u - extractBits(bitcast<u32>(${length}), 23u, 8u);
  if ($.starts[at] == 0u) { $.starts[at] = 1u; }
  }`;
}

/** A sense, with WGSL for the agents that use it. */
export type GuardedSense = SenseVisit & { readonly guard: string };

/** The senses that look at a kind: by its index, or by WGSL for one that no sense names. */
export function sensesOn(scope: Scope, kind: number | string): GuardedSense[] {
  return [...scope.senses].flatMap(([sense, uses]) => {
    if (typeof sense.kind === 'number' && sense.kind !== kind) return [];
    const always = uses.flat().find(({ code }) => code === 'true');
    let conditions = always ? [always] : uses.flat();
    if (sense.kind === 'own' && kindCount(scope) > 1) {
      conditions = conditions
        .filter(({ kinds }) => typeof kind === 'string' || kinds.every((tested) => tested === kind))
        .map(({ code }) => ({
          code: `${code} && agent.kind == ${typeof kind === 'string' ? kind : `${kind}u`}`,
          kinds: [],
        }));
    }
    const guards = [...new Set(conditions.map(({ code }) => code))];
    return guards.length > 0 ? [{ ...sense, guard: guards.map((guard) => `(${guard})`).join(' || ') }] : [];
  });
}

/**
 * The one neighbour loop, once per grid that is looked at. The budget is per grid, so that a crowd never hides a
 * predator. `finish` gives what a sense runs if the candidates were sampled.
 */
export function neighborLoop(scope: Scope, finish: (sense: GuardedSense, grid: string) => string): string {
  function loopOver(grid: string, senses: readonly GuardedSense[]): string {
    const guards = [...new Set(senses.map(({ guard }) => guard))];
    if (guards.length === 0) return '';
    const radius = senses.reduce(
      (most, { reach, guard }) => `max(${most}, select(0.0, abs(${reach}), ${guard}))`,
      '0.0',
    );
    const visits = guards.map((guard) => {
      const statements = senses.flatMap((sense) => (sense.guard === guard ? [sense.visit] : [])).join('\n      ');
      return guards.length > 1 ? `if (${guard}) {\n      ${statements}\n      }` : statements;
    });
    return `
  if (${guards.join(' || ')}) {
  ${candidateLoop(scope, grid, radius, visits, senses.every(({ unrolls }) => unrolls) ? UNROLLED : 1)}
  ${senses.flatMap((sense) => sense.after ?? (finish(sense, grid) || [])).join('\n  ')}
  }`;
  }
  // A sense with nothing to run is there only to size the grids, for a loop of its own.
  const visiting = (kind: number | string): GuardedSense[] => sensesOn(scope, kind).filter(({ visit }) => visit);
  const apart = kindsApart(scope);
  if (sharesGrid(scope) || apart.length === kindCount(scope))
    return gridKinds(scope)
      .map((kind, grid) => loopOver(`${grid}u`, visiting(kind)))
      .join('');

  // The other kinds take turns in one copy of the loop. If only kin are sought, each agent takes one turn.
  const rest = visiting('sought');
  const [first, end] = rest.every(({ kind }) => kind === 'own') ? ['agent.kind', 'agent.kind + 1u'] : ['0u', 'GRIDS'];
  return `${apart.map((kind) => loopOver(`${kind}u`, visiting(kind))).join('')}
  for (var sought = ${first}; sought < ${end}; sought++) {
  if (${apart.map((kind) => `sought == ${kind}u`).join(' || ') || 'false'}) { continue; }${loopOver('sought', rest)}
  }`;
}
