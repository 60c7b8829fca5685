import { threadPass, type Host, type Kernel, type Stage } from '../authoring/kernel.ts';
import type { Layout } from '../authoring/needs.ts';
import { wgslHelpers } from '../parts/code.ts';
import { liveUniform } from '../parts/live.ts';
import { hash } from '../parts/random.ts';
import { Scope } from '../parts/scope.ts';
import { param, type Tunable } from '../parts/value.ts';
import { previousRows } from './previous.ts';
import { neighborLookup, neighborLoop } from './search-kernels.ts';
import { neighborSearch } from './search.ts';
import type { StateFormat } from './state.ts';
import { followWorld } from './world.ts';

/** A speed or force that nothing reaches, yet whose square is still an f32. */
export const UNLIMITED = 1e15;

export interface AgentKernelOptions {
  readonly name: string;
  /** Who errors say is asking. */
  readonly owner: string;
  readonly layout: Layout;
  readonly state: StateFormat;
  /** A splat sees agents at the moment drawn. */
  readonly role?: Kernel['role'];
  readonly maxSpeed?: Tunable | undefined;
  readonly maxForce?: Tunable | undefined;
}

export interface AgentKernelCode {
  /** Statements that see `agent`, `slot`, `row` and whatever was read from the scope. */
  readonly body: string;
  readonly declarations?: string;
}

/**
 * A kernel with one thread per agent. If its values use senses it first sorts a copy of the agents,
 * then runs in that order, reads only the copy and writes only its own row: so there is no race.
 */
export function agentKernel(options: AgentKernelOptions, write: (scope: Scope) => AgentKernelCode): Kernel {
  const { name, owner, layout, state } = options;
  const scope = new Scope(owner, layout, state.dims);
  scope.require(state.needs);
  // The last tick moved the agent by its velocity, so stepping back along it interpolates.
  if (options.role === 'splat') scope.beforeSearch.push('agent.pos -= agent.vel * $.clock.lag;');
  const fallbacks = { maxSpeed: 1, maxForce: UNLIMITED };
  for (const trait of ['maxSpeed', 'maxForce'] as const) {
    const value = scope.read(options[trait] ?? param(trait, { default: fallbacks[trait] }), trait);
    if (scope.senses.length > 0) throw new TypeError(`${owner}'s ${trait} cannot depend on a sense.`);
    scope.beforeSearch.push(`agent.${trait} = ${value};`);
  }
  const { body, declarations = '' } = write(scope);
  const { space } = scope;

  const stored = options.role === 'splat' && scope.beforeSearch.find((statement) => statement.startsWith('$.'));
  if (stored)
    throw new TypeError(
      `${owner} was given a part that stores its result, but a drawing may not change the agents. Read the column instead.`,
    );
  const [firstSense] = scope.senses;
  if (firstSense && !space) {
    throw new TypeError(
      `${owner} cannot use the sense "${firstSense.name}": only an integrator searches. Store the result in a column.`,
    );
  }
  const statements = [
    firstSense ? 'let slot = $.slots[index];' : 'let slot = index;',
    `let row = ${firstSense ? '$.sorted[index]' : state.load('slot')};`,
    `var agent = ${scope.use(scope.Agent)}(${state.position('row')}, ${state.velocity('row')}, slot, 0.0, 0.0);`,
    ...scope.beforeSearch,
    firstSense && space ? neighborLoop(state.dims, space.torus, scope.senses, scope.use(hash)) : '',
    ...scope.afterSearch,
    body.trim(),
  ].join('\n  ');

  const lookup = firstSense && space ? neighborLookup(state, space.torus, scope.use(scope.Neighbor)) : '';

  function build(host: Host): Stage {
    const search = firstSense && space && neighborSearch(host, state, space, scope.senses);
    const live = liveUniform(scope.lives, space && `${name} live`);
    const previous = scope.readsPrevious ? previousRows(host, state) : undefined;
    const source = {
      name,
      layout,
      code: (search?.code ?? '') + lookup + declarations,
      bindings: { ...search?.bindings, ...live.bindings, ...previous?.bindings },
      uses: { ...wgslHelpers(scope), ...scope.uses },
    };
    const dispatch = threadPass(host, 1, statements, source, {
      ...search?.resources,
      ...live.resources,
      ...previous?.resources,
    });
    return {
      run(moment, threads) {
        if (moment.count === 0) return;
        live.update(moment);
        previous?.update(moment);
        search?.sort(moment);
        dispatch(moment.recorder, search ? { first: 0, width: moment.count, height: 1 } : threads);
      },
      ...(space && { adapt: followWorld(host, state, space) }),
      ...(search && { census: search.census }),
    };
  }

  return {
    name,
    layout,
    state,
    role: space ? 'move' : options.role,
    needs: scope.needs,
    build(host) {
      try {
        return build(host);
      } catch (error) {
        throw scope.blame(error);
      }
    },
  };
}
