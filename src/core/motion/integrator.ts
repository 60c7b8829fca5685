import { d } from 'typegpu';
import type { Kernel } from '../authoring/kernel.ts';
import type { Layout } from '../authoring/needs.ts';
import { checkChoice, checkKeys, show } from '../check.ts';
import { sumOf, type Force } from '../parts/part.ts';
import { randomDirection } from '../parts/random.ts';
import type { Scope } from '../parts/scope.ts';
import { fixedStep, schemaOf, toValue, type Dims, type Input, type Tunable, type Value } from '../parts/value.ts';
import { agentKernel } from './agent-kernel.ts';
import { stateIn } from './state.ts';
import { edgeRule, EDGES, spaceOf, type Edges, type World } from './world.ts';

/** Excitement, kept in the column `agit`, from effort: the acceleration as a multiple of `maxForce`. */
export interface Agitation {
  /** The effort at which excitement begins. */
  readonly rest: Tunable;
  /** Excitement per unit of effort above that. */
  readonly gain: Tunable;
  /** How fast it fades, per second. */
  readonly cool: Tunable;
}

export interface IntegratorOptions {
  readonly name?: string | undefined;
  /** 2 (the default) keeps agents in `agents`; 3 keeps them in `pos` and `vel`. */
  readonly dims?: Dims;
  readonly forces: readonly Force[];
  /**
   * `'sum'` (the default) adds them all. With `'priority'` they share `maxForce`, highest priority
   * first, and those that come after it is spent get nothing.
   */
  readonly blend?: 'sum' | 'priority' | undefined;
  readonly world: World;
  /** Default `'bounce'`. */
  readonly edges?: Edges | undefined;
  /** The share of its speed into a wall that an agent keeps in a bounce. Default 1. */
  readonly restitution?: Tunable | undefined;
  /** Seconds per tick. Default: the simulation's fixed step. */
  readonly dt?: Tunable;
  /** Units per second. Default: no limit. */
  readonly maxSpeed?: Tunable;
  /** What parts see as `agent.maxForce`. It bounds each rule, not their sum. */
  readonly maxForce?: Tunable;
  /** The least speed, as a share of `maxSpeed`. Default: none. */
  readonly cruiseFloor?: Tunable | undefined;
  /** The share of velocity, relative to `flow`, that is kept each tick. Default 1. */
  readonly drag?: Tunable;
  /** The velocity of the medium, which drag draws agents towards. Default: still. */
  readonly flow?: Force;
  readonly agitation?: Agitation | undefined;
  /** Values to write to columns of the layout each tick, by key. */
  readonly store?: Readonly<Record<string, Input>> | undefined;
}

const OPTIONS = [
  'name',
  'dims',
  'forces',
  'blend',
  'world',
  'edges',
  'restitution',
  'dt',
  'maxSpeed',
  'maxForce',
  'cruiseFloor',
  'drag',
  'flow',
  'agitation',
  'store',
];

/**
 * The one update step, in 2D or 3D: sense, sum the forces, accelerate, drag, limit the speed, move,
 * meet the edges. The other integrators are presets of it, and `owner` is the name that errors use.
 */
export function integrate(owner: string, layout: Layout, options: IntegratorOptions): Kernel {
  checkKeys(owner, 'option', options, OPTIONS);
  const { forces, world, maxSpeed, maxForce, cruiseFloor, drag, flow, agitation } = options;
  if (!Array.isArray(forces)) throw new TypeError(`${owner}'s forces are ${show(forces)}. Give an array of parts.`);
  if (!world) throw new TypeError(`${owner} needs a world, such as \`world: { max: [param('domainX'), 1] }\`.`);
  const state = stateIn(checkChoice(`${owner}'s dims`, options.dims ?? 2, [2, 3] as const));
  const edges = checkChoice(`${owner}'s edges`, options.edges ?? 'bounce', EDGES);

  return agentKernel({ name: options.name ?? 'update', owner, layout, state, maxSpeed, maxForce }, (scope) => {
    const space = spaceOf(scope, world, edges);
    const dt = scope.read(options.dt ?? fixedStep, 'dt');
    const acceleration = readForces(
      scope,
      forces,
      checkChoice(`${owner}'s blend`, options.blend ?? 'sum', ['sum', 'priority'] as const),
    );

    const steps = [`var velocity = agent.vel + ${acceleration} * ${dt};`];
    if (drag !== undefined) {
      const medium = flow ? scope.read(checkForce(scope, flow)) : 'Vec()';
      steps.push(`velocity = ${medium} + (velocity - ${medium}) * ${scope.read(drag, 'drag')};`);
    }
    if (maxSpeed !== undefined) steps.push('velocity = limit(velocity, agent.maxSpeed);');
    if (cruiseFloor !== undefined) {
      // An agent at rest sets off its own way, which also parts agents that share a spot.
      steps.push(`let slowest = agent.maxSpeed * ${scope.read(cruiseFloor, 'cruiseFloor')};
  let heading = select(${scope.read(randomDirection('setting off'))}, unit(velocity), length(velocity) > 1e-12);
  velocity = select(velocity, heading * slowest, length(velocity) < slowest);`);
    }
    steps.push(
      `var position = agent.pos + velocity * ${dt};`,
      edgeRule(edges, space, scope.read(options.restitution ?? 1, 'restitution')),
      state.store('slot', 'row', 'position', 'velocity'),
    );
    if (agitation) steps.push(excite(scope, agitation, `length(${acceleration}) / max(agent.maxForce, 1e-12)`, dt));
    steps.push(storeColumns(scope, options.store ?? {}));
    return { body: steps.join('\n  ') };
  });
}

/** The WGSL name of the blended forces. */
export function readForces(scope: Scope, forces: readonly Force[], blend: IntegratorOptions['blend'] = 'sum'): string {
  // Each is read by itself first, so that a refusal names it and not the sum.
  for (const force of forces) scope.read(checkForce(scope, force));
  if (blend === 'sum') return scope.read(sumOf('forces', forces));
  const claim = (spent: Force, force: Force): Force => ({
    name: 'budget',
    type: 'vec',
    inputs: [spent, force],
    emit: ([total, wanted]) => `${total} + limit(${wanted}, max(agent.maxForce - length(${total}), 0.0))`,
  });
  return scope.read(
    forces.toSorted((a, b) => (b.priority ?? 1) - (a.priority ?? 1)).reduce(claim, sumOf('budget', [])),
  );
}

function checkForce(scope: Scope, force: Force): Value {
  const value = toValue(`One of ${scope.owner}'s forces`, force);
  if (value.dims && value.dims !== scope.dims) return value;
  if (schemaOf(value.type, scope.dims) === schemaOf('vec', scope.dims)) return value;
  throw new TypeError(
    `${scope.owner} needs ${scope.dims}D forces, but ${show(value.name ?? force)} is not one. Make it with part({ force }).`,
  );
}

/** WGSL that raises `agit` to what the effort calls for, or lets it cool. */
export function excite(scope: Scope, agitation: Agitation, effort: string, dt: string): string {
  checkKeys(`${scope.owner}'s agitation`, 'option', agitation, ['rest', 'gain', 'cool']);
  scope.require([{ kind: 'column', key: 'agit', type: d.f32, writes: true }]);
  const [rest, gain, cool] = (['rest', 'gain', 'cool'] as const).map((key) =>
    scope.read(agitation[key], `agitation.${key}`),
  );
  return `$.agit[slot] = max(saturate((${effort} - ${rest}) * ${gain}), $.agit[slot] * exp(-${cool} * ${dt}));`;
}

/** WGSL that writes values to the agent's own columns. */
export function storeColumns(scope: Scope, columns: Readonly<Record<string, Input>>): string {
  const writes = Object.entries(columns).map(([key, input]) => {
    const value = toValue(`${scope.owner}'s store.${key}`, input);
    scope.require([{ kind: 'column', key, type: schemaOf(value.type, scope.dims), writes: true }]);
    return `$.${key}[slot] = ${scope.read(value)};`;
  });
  return writes.join('\n  ');
}
