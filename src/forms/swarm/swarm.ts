import { checkKeys, show } from '../../common/check.ts';
import type { Dims } from '../../common/frame.ts';
import { copyArgument } from '../../common/copy-argument.ts';
import { PropValues, type AnyProps, type PropContext, type PropSpecs } from '../../common/props.ts';
import type { Feature } from '../../compiler/feature.ts';
import type { Behavior, Value } from '../../compiler/graph.ts';
import { gather, type Model } from '../../compiler/model.ts';
import { float } from '../../compiler/value.ts';
import { fixedCount, steered, type Motion } from '../../features/motion/motion.ts';
import { population } from '../../features/population/population.ts';
import { SHOWN_WORLD } from '../../features/worlds/worlds.ts';
import { arrows } from '../../looks/layers/arrows.ts';
import { checkLook, type Look } from '../../looks/layer.ts';
import type { Prop } from '../../parts/live.ts';
import type { Definition } from '../../runtime/definition.ts';
import { define } from '../define.ts';
import { byProps } from './compile-time.ts';
import { checkEmitters, emittersFeature, withEmitterDefaults } from './emitters.ts';
import { checkKinds, foldKinds } from './kinds.ts';
import { colorPropsOf, swarmModel, type SwarmSpec } from './model.ts';
import { STEERED_OPTIONS, SWARM_OPTIONS, type AgentOptions, type SwarmOptions } from './options.ts';
import { paramsFeature } from './params.ts';
import { propSpecs, type SwarmProp, type SwarmProps } from './props.ts';
import { eventActions, recordsOf } from './records.ts';
import { simulationOf } from './simulation.ts';
import { worldOf } from './world.ts';
import { checkWorlds, inWorlds, worldSpecs, type SwarmWorldProps } from './worlds.ts';

const DEFAULT_COUNT = 2000;
const RESERVED = ['id', 'kind', 'alive', 'pos', 'vel'];
const AGITATION = { rest: 0.6, gain: 1, cool: 1.3 };

type AnyOptions = SwarmOptions<Readonly<Record<string, SwarmProp>>>;

/** The options that each swarm was made from, by its `simulation`. */
export const swarmOptions = new WeakMap<object, AnyOptions>();

/**
 * A whole simulation from its behaviours and its look. With `kinds`, a `capacity`, `emitters` or rules of `life` it is a population,
 * in which agents are born and die.
 *
 * @example
 * const Flock = swarm({ count: 50_000, edges: 'torus', props: { fear: 2 }, steer: [flee(pointer, { radius: 0.2, weight: prop('fear') }), flock()] });
 */
export function swarm<const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>>(
  given: SwarmOptions<Given> & { readonly worlds: number },
): Definition<SwarmProps<Given> & SwarmWorldProps>;
export function swarm<const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>>(
  given: SwarmOptions<Given>,
): Definition<SwarmProps<Given>>;
export function swarm<const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>>(
  given: SwarmOptions<Given>,
): Definition<SwarmProps<Given>> {
  checkKeys('swarm', 'option', given, SWARM_OPTIONS);
  const options = copyArgument(given) as unknown as AnyOptions;
  const { name = 'Swarm', description, onClick, usesPointer, props = {} } = options;
  checkWorlds(name, options);
  const total = countsOf(name, options).reduce(
    (sum: number, count) => sum + (typeof count === 'number' ? count : 0),
    0,
  );

  // The look says which props are colours, so these specs are only good for building the first Model.
  const plain = propSpecs(name, props, total, []) as unknown as PropSpecs<AnyProps>;
  const defaults = PropValues.defaults(name, plain);
  const values = Object.fromEntries(Object.keys(plain).map((key) => [key, defaults.get(key)]));
  const overrides = [options.params ?? []].flat().map((compute) => paramsFeature(name, compute, values));
  const steerFor = byProps(`${name}'s steer`, options.steer, plain);
  const motionFor = byProps(`${name}'s motion`, options.motion, plain);
  const lookFor = byProps(`${name}'s look`, options.look ?? arrows(), plain);

  let last: { steer: unknown; motion: unknown; look: Look; spec: SwarmSpec; model: Model } | undefined;
  function modelFor(context: PropContext): Model {
    const [steer = [], motion, look] = [steerFor(context), motionFor(context), checkLook(name, lookFor(context))];
    const same = last && (last.steer === steer || !options.steer) && last.motion === motion ? last : undefined;
    if (same?.look === look) return same.model;
    const spec = same?.spec ?? specOf(name, { ...options, steer }, motion, overrides);
    return (last = { steer, motion, look, spec, model: swarmModel(spec, look, last?.model) }).model;
  }
  const first = modelFor({ getCpuValue: defaults.get, tier: 'desktop' });
  const simulation = simulationOf(first, (context) => checkColorProps(modelFor(context), context));
  swarmOptions.set(simulation, options);
  return define({
    name,
    ...(description !== undefined && { description }),
    ...(usesPointer !== undefined && { usesPointer }),
    ...(onClick && { onClick }),
    props: { ...propSpecs(name, props, total, colorPropsOf(first)), ...worldSpecs(options, first, plain) },
    simulation,
  } as never);
}

/** Only the colours of the default look are found by themselves. */
function checkColorProps(model: Model, { getCpuValue }: PropContext): Model {
  const unparsed = colorPropsOf(model).find((key) => typeof getCpuValue(key) === 'string');
  if (unparsed === undefined) return model;
  throw new TypeError(
    `${model.name}'s prop "${unparsed}" is a colour with these props, but not with the defaults. Give it \`transform: transformColor\`, from flockwork/std.`,
  );
}

function countsOf(name: string, options: AnyOptions): (number | Prop)[] {
  const kinds = checkKinds(name, options);
  return kinds.length > 0
    ? kinds.map(([, kind]) => kind.count)
    : [options.count ?? (checkEmitters(name, options).length > 0 ? 0 : DEFAULT_COUNT)];
}

function specOf(
  name: string,
  options: AnyOptions & AgentOptions,
  motion: Motion | undefined,
  overrides: readonly Feature[],
): SwarmSpec {
  const { edges, blend, cruiseFloor, drag, flow, restitution, worlds, agitation = AGITATION } = options;
  if (motion !== undefined) checkMotion(name, motion, options);
  const { dims, size, corners } = worldOf(name, options, motion);
  const height = typeof size?.[1] === 'number' ? size[1] : 1;
  const emitters = checkEmitters(name, options);
  const { capacity, ...filled } = emitters.length > 0 ? withEmitterDefaults(options, emitters, height) : options;
  const folded = foldKinds(name, filled, corners, height);
  const { kinds, behaviors, traits, pos, vel, first, stored } = folded;
  const declared = Object.entries({ ...first, ...stored });
  const reserved = declared.find(([key]) => RESERVED.includes(key) || key.startsWith('_'));
  if (reserved) throw new TypeError(`A swarm has its own use for the name "${reserved[0]}". Rename that column.`);
  const integration = {
    dims,
    world: corners,
    edges,
    blend,
    cruiseFloor,
    restitution,
    ...traits,
    ...(drag !== undefined && { drag }),
    ...(flow && { flow }),
  };

  const spawnTraits = { maxSpeed: traits.maxSpeed, maxForce: traits.maxForce, mass: traits.mass };
  const records = recordsOf(name, options, spawnTraits);

  return {
    name,
    size,
    context: { records, worlds: worlds ?? 1 },
    ...(worlds !== undefined && { shown: SHOWN_WORLD }),
    overrides,
    inputs: [...emitters.map(({ node }) => node), ...Object.values(records.measures)],
    wraps: edges === 'wrap' || edges === 'torus',
    maxNeighbors: options.maxNeighbors,
    motion: (needsEffort) =>
      motion ?? steered({ ...integration, agitation: agitation || (needsEffort ? AGITATION : undefined) }),
    steering: { forces: [...behaviors, ...eventActions(name, options)], store: stored },
    spawn: { pos, vel, store: { ...initialValues(stored), ...first } },
    spawnTraits,
    columns: Object.fromEntries(declared.map(([key, { type }]) => [key, type])),
    starts: Object.fromEntries(
      Object.entries(options.columns ?? {}).flatMap(([key, start]) =>
        typeof start === 'number' ? [[key, start]] : [],
      ),
    ),
    agents(spawner, brought) {
      const mortal = kinds.length > 0 || capacity !== undefined || brought.some((each) => each.needsPopulation);
      const structure = options.name === undefined ? [structureOf(dims, edges, behaviors)] : [];
      if (!mortal) return [...inWorlds(name, options, fixedCount(spawner), brought), ...structure];
      if (motion?.spawner !== undefined)
        throw new TypeError(
          `${name}'s motion gives each agent a fixed place, so they cannot be born or die. Leave out kinds, capacity, life and emitters.`,
        );
      const [names, counts] = [kinds.map(([key]) => key), countsOf(name, options)];
      const ages = gather(brought, 'ages');
      const agents = population({ name, dims, kinds: names, counts, capacity, worlds, spawner: spawner!, ages });
      return [
        ...inWorlds(name, options, agents, brought),
        ...emittersFeature(emitters, { dims, spawner: spawner!, folded, brought, hasOwnMotion: motion !== undefined }),
        ...structure,
      ];
    },
  };
}

/** Swarms with no name cannot be told apart by it, so their snapshots also say what they do. */
function structureOf(dims: Dims, edges = 'bounce', behaviors: readonly Behavior[]): Feature {
  return {
    terms: {
      'world and edges': `${dims}D ${edges}`,
      behaviours: behaviors.map((each) => each.name ?? 'other').join(', '),
    },
  };
}

function checkMotion(name: string, motion: Motion, options: AnyOptions): void {
  if (typeof motion?.feature !== 'function')
    throw new TypeError(
      `${name}'s motion is ${show(motion)}. Give one such as motion.drift() from flockwork/std, or leave it out.`,
    );
  const unused = [...STEERED_OPTIONS, ...(motion.spawner === undefined ? [] : ['spawn'])].find((key) => key in options);
  if (unused)
    throw new TypeError(`${name} has a motion of its own, which would ignore "${unused}". Leave one of them out.`);
}

function initialValues(stored: Readonly<Record<string, Value>>): Record<string, Value> {
  const given = Object.entries(stored).filter(([, { initial }]) => initial !== undefined);
  const constant = ({ type, initial }: Value): Value => ({
    type,
    emit: (_, scope) => `${scope.use(type)}(${float(initial!)})`,
  });
  return Object.fromEntries(given.map(([key, value]) => [key, constant(value)]));
}
