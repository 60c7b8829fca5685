import { d } from 'typegpu';
import { agentSim } from '../core/authoring/agent-sim.ts';
import { defineShader, type Definition } from '../core/authoring/definition.ts';
import { readAgentFrame } from '../core/authoring/frame.ts';
import type { Moment } from '../core/authoring/kernel.ts';
import { checkPropNeeds } from '../core/authoring/needs.ts';
import { checkChoice, checkKeys, checkNumber, show } from '../core/check.ts';
import { transformColor } from '../core/color.ts';
import { integrate, type IntegratorOptions } from '../core/motion/integrator.ts';
import { spawnKernel } from '../core/motion/spawn.ts';
import { keptColumns, toBehaviors, type Behavior } from '../core/parts/action.ts';
import { part } from '../core/parts/part.ts';
import { random, randomDirection } from '../core/parts/random.ts';
import {
  derived,
  needsOf,
  param,
  schemaOf,
  toValue,
  type Dims,
  type Input,
  type Tunable,
  type Value,
} from '../core/parts/value.ts';
import { swarmLayout } from './layout.ts';
import { arrows, type Look } from './looks.ts';
import { propSpecs, type SwarmProp, type SwarmProps } from './props.ts';
import { VIEW_PARAMS, viewParams } from './view.ts';

export interface SwarmOptions<Given> extends Pick<
  IntegratorOptions,
  'edges' | 'blend' | 'cruiseFloor' | 'mass' | 'tickEvery'
> {
  /** Errors and snapshots call it this. Default `'Swarm'`. */
  readonly name?: string;
  /** The default of the prop `count`. Default 2,000. */
  readonly count?: number;
  /** Default 2, or the length of `world`. */
  readonly dims?: Dims;
  /**
   * A size of your own, which is fitted to the canvas. Flat, it starts at the top left with y down;
   * deep, it is centred on the origin with y up. Default: the canvas, 1 high; or a cube of side 1.
   */
  readonly world?: readonly [number, number] | readonly [number, number, number];
  /** Units per second. Default: 0.26 of the world's height. */
  readonly maxSpeed?: Tunable;
  /** Units per second². Default: 3.5 × `maxSpeed`. */
  readonly maxForce?: Tunable;
  readonly maxNeighbors?: number;
  readonly props?: Given;
  /** A number, or two to four, is where a column starts. A part or a sense is written to it each tick. */
  readonly columns?: Readonly<Record<string, Input>>;
  /** Default: anywhere in the world, heading anywhere at top speed. `columns` gives first values that differ by agent. */
  readonly spawn?: { readonly pos?: Input; readonly vel?: Input; readonly columns?: Readonly<Record<string, Input>> };
  readonly steer: readonly Behavior[];
  /** Default: `arrows()`. */
  readonly look?: Look;
}

const OPTIONS = [
  'name',
  'count',
  'dims',
  'world',
  'edges',
  'blend',
  'maxSpeed',
  'maxForce',
  'mass',
  'tickEvery',
  'cruiseFloor',
  'maxNeighbors',
  'props',
  'columns',
  'spawn',
  'steer',
  'look',
];

/**
 * A whole simulation from its behaviours and its look. It writes the layout, the params and the frame
 * callback of `agentSim` for you.
 *
 * @example
 * const Flock = swarm({ count: 50_000, edges: 'torus', props: { fear: 2 }, steer: [flee(pointer, { radius: 0.2, weight: prop('fear') }), flock()] });
 */
export function swarm<const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>>(
  options: SwarmOptions<Given>,
): Definition<SwarmProps<Given>> {
  checkKeys('swarm', 'option', options, OPTIONS);
  const {
    name = 'Swarm',
    count = 2000,
    steer,
    look = arrows(),
    spawn = {},
    edges,
    blend,
    cruiseFloor,
    maxNeighbors,
  } = options;
  const dims = checkChoice(`${name}'s dims`, options.dims ?? options.world?.length ?? 2, [2, 3] as const);
  const size = options.world ?? (dims === 3 ? [1, 1, 1] : undefined);
  if (size && size.length !== dims)
    throw new RangeError(`${name} is ${dims}D, but its world is ${show(size)}. Give ${dims} lengths.`);
  for (const side of size ?? []) checkNumber(`A side of ${name}'s world`, side, { min: 1e-6 });
  if (!look.dims) throw new TypeError(`${name}'s look is ${show(look)}. Give arrows(), motes(), volume() or relief().`);
  if (!look.dims.includes(dims))
    throw new TypeError(`The look ${look.name}() is for ${look.dims[0]}D, but ${name} is ${dims}D.`);
  checkKeys(`${name}'s spawn`, 'option', spawn, ['pos', 'vel', 'columns']);

  const { maxSpeed = 0.26 * (size?.[1] ?? 1) } = options;
  const { maxForce = derived([maxSpeed], (speed) => `3.5 * ${speed}`, undefined, `${name}'s maxSpeed`) } = options;
  const columns = Object.entries(options.columns ?? {});
  const isConstant = ([, input]: [string, Input]): boolean => [input].flat().every((each) => typeof each === 'number');
  const firstValues = { ...Object.fromEntries(columns.filter(isConstant)), ...spawn.columns };
  const store = Object.fromEntries(columns.filter((column) => !isConstant(column)));
  const valuesOf = (inputs: Readonly<Record<string, Input>>): [string, Value][] =>
    Object.entries(inputs).map(([key, input]) => [key, toValue(`${name}'s column "${key}"`, input)]);
  const declared = valuesOf({ ...firstValues, ...store });
  const forces = toBehaviors(`${name}'s steer`, steer);

  const paints = Object.entries(look.paints).map(
    ([key, paint]) => [key, typeof paint === 'string' ? transformColor(paint) : paint.prop] as const,
  );
  const colorProps = paints.flatMap(([, paint]) => (typeof paint === 'string' ? [paint] : []));
  const specs = propSpecs(name, options.props ?? {}, count, colorProps);
  const numbers = Object.entries(look.numbers).map(([key, tunable]) => {
    const value = toValue(`${look.name}'s ${key}`, tunable);
    const { onCpu } = value;
    checkPropNeeds(name, needsOf(value), (prop) => specs[prop]?.default);
    if (!onCpu) throw new TypeError(`${look.name}'s ${key} is the same for every agent. Give a number or a prop().`);
    return [key, onCpu] as const;
  });
  const fields = [...numbers.map(([key]) => [key, d.f32]), ...paints.map(([key]) => [key, d.vec4f])];
  const Params = d.struct({ ...VIEW_PARAMS, ...Object.fromEntries(fields) }).$name('Params');
  const layout = swarmLayout(Params, {
    ...(options.tickEvery !== undefined && { _held: schemaOf('vec', dims) }),
    ...keptColumns([...forces, ...declared.map(([, value]) => value)], dims),
    ...Object.fromEntries(declared.map(([key, { type }]) => [key, schemaOf(type, dims)])),
  });

  const sides = ['sizeX', 'sizeY', 'sizeZ'].slice(0, dims).map((key) => param(key));
  const corner = (share: number): Tunable[] =>
    sides.map((side) =>
      derived(
        [side],
        (length) => `${length} * ${share.toFixed(1)}`,
        (length) => length * share,
      ),
    );
  const world = dims === 2 ? { min: corner(0), max: corner(1) } : { min: corner(-0.5), max: corner(0.5) };
  const anywhere = part({
    name: 'anywhere',
    inputs: { ...world, luck: random('place', { type: 'vec' }) },
    force: 'return mix(input.min, input.max, input.luck);',
  });
  const anyWay = part({
    name: 'anyWay',
    inputs: { way: randomDirection('heading'), maxSpeed },
    force: 'return input.way * input.maxSpeed;',
  });
  const agitation = { rest: 0.6, gain: 1, cool: 1.3 };
  const pipelines = {
    spawn: {
      kernel: spawnKernel(name, layout, {
        dims,
        pos: spawn.pos ?? anywhere,
        vel: spawn.vel ?? anyWay,
        store: { ...firstValues, ...look.fromChild },
      }),
    },
    update: {
      kernel: integrate(name, layout, {
        dims,
        forces: steer,
        world,
        edges,
        blend,
        cruiseFloor,
        maxSpeed,
        maxForce,
        mass: options.mass,
        tickEvery: options.tickEvery,
        agitation,
        store: { ...store, ...look.fromChild },
      }),
    },
    ...look.render(layout, dims, maxSpeed),
  };

  return defineShader({
    name,
    props: specs,
    ...agentSim({
      layout,
      params: Params,
      ...(maxNeighbors !== undefined && { maxNeighbors }),
      ...(look.fromChild && { childTexture: { externalKey: 'src' } }),
      output: { key: 'outTex' },
      bake: () => ({ pipelines, initStep: 'spawn', program: ['update', 'splat', 'resolve'] }),
      frame:
        (sys, { getCpuValue }) =>
        (frameParams) => {
          const { aspect, dt } = readAgentFrame(frameParams);
          const agents = sys.resolveCount(getCpuValue('count') as number, 0);
          const known = { params: {}, aspect, prop: getCpuValue } as Moment;
          const given = Object.fromEntries(numbers.map(([key, onCpu]) => [key, onCpu(known)]));
          const camera = sys.remember('camera', { yaw: 0 });
          camera.yaw = (camera.yaw + (given['orbitRate'] ?? 0) * dt) % (2 * Math.PI);
          const colors = paints.map(([key, paint]) => [key, typeof paint === 'string' ? getCpuValue(paint) : paint]);
          sys.writeParams({
            ...viewParams(size ?? [aspect, 1], aspect, agents, camera.yaw),
            ...given,
            ...Object.fromEntries(colors),
          });
          return sys.frame({ count: agents, reseed: getCpuValue('seed') as number });
        },
    }),
  }) as unknown as Definition<SwarmProps<Given>>;
}
