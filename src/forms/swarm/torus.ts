import { checkChoice, checkKeys, checkNumber, show } from '../../common/check.ts';
import type { Dims } from '../../common/frame.ts';
import type { PropSpec } from '../../common/props.ts';
import { everythingIn, toBehaviors } from '../../compiler/action.ts';
import { USUAL_AGILITY } from '../../compiler/agent-kernel.ts';
import { numberParam, type Feature } from '../../compiler/feature.ts';
import type { Input, Tunable, Value } from '../../compiler/graph.ts';
import { formulaOf, needsOf, param, toValue } from '../../compiler/value.ts';
import { steered } from '../../features/motion/motion.ts';
import type { Policy } from '../../features/policies/policy.ts';
import { manyWorlds, SHOWN_WORLD, worldProps, type WorldProps } from '../../features/worlds/worlds.ts';
import { arrows } from '../../looks/layers/arrows.ts';
import type { Look } from '../../looks/layer.ts';
import { part } from '../../parts/part.ts';
import { random } from '../../parts/random.ts';
import type { Formula } from '../../program/formula.ts';
import type { Definition } from '../../runtime/definition.ts';
import { define } from '../define.ts';
import { colorPropsOf, swarmModel, type SwarmSpec } from './model.ts';
import type { AgentOptions } from './options.ts';
import { propSpecs, type SwarmProp, type SwarmProps } from './props.ts';
import { simulationOf } from './simulation.ts';
import { frictionFor } from './world.driver.ts';

export interface TorusOptions<Given, Own> {
  /** Errors and snapshots call it this. Default `'Torus'`. */
  readonly name?: string;
  /** Any force, or several to add up. The props that a ready-made policy has become the definition's. */
  readonly policy: Policy<Own> | readonly Policy<Own>[];
  /** The default of the prop `count`: boids in each world. Default 256. */
  readonly count?: number;
  /** The default of the prop `worlds`. Default 1. */
  readonly worlds?: number;
  /** Default 2. */
  readonly dims?: Dims;
  /** Every coordinate runs from 0 to this. Default 1. */
  readonly size?: number;
  /** Seconds of the world's own time in a tick. Default 0.01. */
  readonly dt?: Tunable;
  /** Seconds in which friction halves a velocity. Default `Infinity`. */
  readonly velocityHalfLife?: Tunable;
  readonly maxNeighbors?: number;
  readonly props?: Given;
  /** Values to write to columns on each tick, such as `{ acceleration: policy }`. For first values, see `spawn`. */
  readonly columns?: Readonly<Record<string, Input>>;
  /** Default: anywhere, with each component of the velocity uniform from 0 to 1. `columns` gives first values. */
  readonly spawn?: AgentOptions['spawn'];
  /** Default: `arrows()`. */
  readonly look?: Look;
}

const OPTIONS = [
  'name',
  'policy',
  'count',
  'worlds',
  'dims',
  'size',
  'dt',
  'velocityHalfLife',
  'maxNeighbors',
  'props',
  'columns',
  'spawn',
  'look',
];

/**
 * Boids in a square or cube whose opposite sides are joined, as in CAX, or in many such worlds at once.
 * Each tick, `vel = kept × vel + dt × policy` and then `pos += dt × vel`. Speed has no limit.
 *
 * @example
 * const Flocks = torus({ count: 256, worlds: 100, policy: classicPolicy() });
 */
export function torus<
  const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>,
  Own = Record<never, never>,
>(options: TorusOptions<Given, Own>): Definition<SwarmProps<Given> & WorldProps & Own> {
  checkKeys('torus', 'option', options, OPTIONS);
  const { name = 'Torus', count = 256, worlds = 1, look = arrows(), spawn = {}, columns = {}, maxNeighbors } = options;
  const dims = checkChoice(`${name}'s dims`, options.dims ?? 2, [2, 3] as const);
  const size = checkNumber(`${name}'s size`, options.size ?? 1, { min: 1e-6, max: 1e6 });
  if (!look.dims?.includes(dims) || look.fromChild)
    throw new TypeError(
      `${name} cannot be drawn by ${look.name ?? show(look)}. Give arrows(), or ${dims === 2 ? 'motes()' : 'volume()'}.`,
    );
  checkKeys(`${name}'s spawn`, 'option', spawn, ['pos', 'vel', 'columns']);
  const forces = toBehaviors(`${name}'s policy`, [options.policy].flat());

  const [first, stored] = [spawn.columns ?? {}, columns].map((given) =>
    Object.entries(given).map(([key, input]) => [key, toValue(`${name}'s column "${key}"`, input)] as const),
  ) as [(readonly [string, Value])[], (readonly [string, Value])[]];
  const { dt = 0.01, velocityHalfLife = Infinity } = options;
  const hasFriction = velocityHalfLife !== Infinity;

  // The integrator's drag would also shrink this tick's acceleration, so friction is a force.
  const friction = part({
    name: 'friction',
    inputs: { rate: param('friction') },
    force: 'return -agent.vel * input.rate;',
  });
  const anywhere = part({
    name: 'anywhere',
    inputs: { size, luck: random('place', { type: 'vec' }) },
    force: 'return input.luck * input.size;',
  });
  const sides = Array<number>(dims).fill(size);
  const motion = steered({
    dims,
    world: { max: sides },
    edges: 'torus',
    dt: param('dt'),
    maxForce: USUAL_AGILITY,
    agitation: { rest: 0.3, gain: 1, cool: 3 },
  });
  const spec: SwarmSpec = {
    name,
    size: sides,
    wraps: true,
    maxNeighbors,
    motion: () => motion,
    steering: { forces: hasFriction ? [...forces, friction] : forces, store: Object.fromEntries(stored) },
    spawn: {
      pos: spawn.pos ?? anywhere,
      vel: spawn.vel ?? random('velocity', { type: 'vec' }),
      store: Object.fromEntries(first),
    },
    spawnTraits: {},
    columns: Object.fromEntries([...first, ...stored].map(([key, { type }]) => [key, type])),
    starts: {},
    shown: SHOWN_WORLD,
    agents(spawner, brought) {
      if (brought.length > 0)
        throw new TypeError('Fields and life rules work in swarm(), which also has `worlds`, and not in torus().');
      return [...manyWorlds(spawner!), ownTime(name, dt, hasFriction ? velocityHalfLife : undefined, size)];
    },
  };
  const model = swarmModel(spec, look);

  const specs: Record<string, PropSpec<never>> = propSpecs(name, options.props ?? {}, count, colorPropsOf(model));
  const policies = everythingIn([...forces, ...stored.map(([, value]) => value)]) as Policy[];
  for (const [key, own] of [worldProps(worlds), ...new Set(policies.map((each) => each.props ?? {}))].flatMap(
    Object.entries,
  )) {
    if (Object.hasOwn(specs, key))
      throw new TypeError(`${name} has two props named "${key}". Rename one; a neuralPolicy has the option \`prop\`.`);
    specs[key] = own;
  }
  return define({ name, props: specs, simulation: simulationOf(model) } as never);
}

/** The params of a world whose tick is `dt` of its own seconds, and whose camera circles its middle. */
function ownTime(name: string, dt: Tunable, halfLife: Tunable | undefined, size: number): Feature {
  const seconds = (option: string, tunable: Tunable): Formula => {
    if (typeof tunable === 'number') checkNumber(`${name}'s ${option}`, tunable, { min: 0 });
    return ['max', formulaOf(`${name}'s ${option}`, tunable), 0];
  };
  return {
    params: {
      dt: numberParam(seconds('dt', dt)),
      timeScale: numberParam(['/', 'param.dt', 'dt']),
      friction: numberParam(
        halfLife === undefined ? 0 : [frictionFor, 'param.dt', seconds('velocityHalfLife', halfLife)],
      ),
      pivot: numberParam(size / 2),
    },
    needs: [dt, halfLife ?? 0].flatMap((tunable) => needsOf(toValue(name, tunable))),
  };
}
