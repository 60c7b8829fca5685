import type { Dims } from '../../common/frame.ts';
import type { Behavior, Input, Tunable, Value } from '../../compiler/graph.ts';
import type { EventSource } from '../../features/events/sources.ts';
import type { Emitter } from '../../features/emitters/emitter.ts';
import type { Agitation, IntegratorOptions } from '../../features/motion/integrator.ts';
import type { Motion } from '../../features/motion/motion.ts';
import type { TreeNode } from '../../features/trees/tree-node.ts';
import type { Look } from '../../looks/layer.ts';
import type { Prop } from '../../parts/live.ts';
import type { Ground } from '../../parts/navigation/height-map.ts';
import type { Definition } from '../../runtime/definition.ts';
import type { ByProps } from './compile-time.ts';
import type { ParamsFunction } from './params.driver.ts';
import type { DeclaredProps, SwarmProps } from './props.ts';

/** What can be said of all agents, or of one kind. */
export interface AgentOptions {
  /** Units per second. Default: 0.26 of the world's height. */
  readonly maxSpeed?: Tunable;
  /** Units per second². Default: 3.5 × `maxSpeed`. */
  readonly maxForce?: Tunable;
  /** The top speed while a `repulsor` has an agent in a panic. Default: `maxSpeed`. */
  readonly panicSpeed?: Tunable;
  /** The radius of the tightest circle that an agent's path can follow, as for a car or a ship. Default 0. */
  readonly turnRadius?: Tunable;
  /** Makes walkers of them: a `heightMap`, or a level. 3D only. */
  readonly ground?: Ground;
  /** Forces are divided by it. Default 1. */
  readonly mass?: Tunable;
  /** Steering is worked out on every nth tick, and held between. Default 1. */
  readonly tickEvery?: Tunable;
  /** Default: anywhere in the world, heading anywhere at top speed. `columns` gives first values that differ by agent. */
  readonly spawn?: { readonly pos?: Input; readonly vel?: Input; readonly columns?: Readonly<Record<string, Input>> };
  /** A behaviour tree, which decides first. */
  readonly brain?: TreeNode;
  /** Behaviours that always apply. */
  readonly steer?: readonly Behavior[];
  /** Rules of living and dying, which come last. */
  readonly life?: readonly Behavior[];
}

export interface Kind extends AgentOptions {
  /** How many there are at first. Numbers grow and shrink with the prop `count`, whose default is their sum. */
  readonly count: number | Prop;
}

export interface SwarmOptions<Given>
  extends
    Omit<AgentOptions, 'steer'>,
    Pick<IntegratorOptions, 'edges' | 'blend' | 'cruiseFloor' | 'restitution' | 'drag' | 'flow'>,
    Pick<Definition<SwarmProps<Given>>, 'description' | 'onClick' | 'usesPointer'> {
  /** Errors and snapshots call it this. Default `'Swarm'`. */
  readonly name?: string;
  /** The default of the prop `count`. Default 2,000, or 0 with `emitters`. */
  readonly count?: number;
  /** The most that can be alive at once, or a function of the first count. Never less than that count. Default: twice it, and with `emitters` at least 16,384. */
  readonly capacity?: number | ((count: number) => number);
  /** Sources of new agents, which take the free slots in this order. */
  readonly emitters?: readonly Emitter[];
  /** Up to 64, by name. What a kind does comes after what all do. */
  readonly kinds?: Readonly<Record<string, Kind>>;
  /**
   * Runs so many copies of the world together, each with its own seed. The swarm then also has the props `seeds`,
   * `byWorld` and `shown`. Counts and the capacity are those of each world.
   */
  readonly worlds?: number;
  /** What `sim.series()` gives, by name: a `mean`, `total`, `least`, `most` or `histogram`, or a part that takes some in. */
  readonly measures?: Readonly<Record<string, Value>>;
  /** The measures are sampled on `every` nth tick (default 1), and the latest `length` samples are kept (default 4,096). */
  readonly series?: { readonly every?: number; readonly length?: number };
  /** What `sim.events()` gives, by name: `births`, `deaths`, `meals`, `arrivals` or `onset`. */
  readonly events?: Readonly<Record<string, EventSource>>;
  /** The most events that wait to be read. Default 65,536. */
  readonly maxEvents?: number;
  /** Default 2, or the length of `world`. */
  readonly dims?: Dims;
  /**
   * A size of your own, which is fitted to the canvas. Flat, it starts at the top left with y down;
   * deep, it is centred on the origin with y up. Default: the canvas, 1 high; or a cube of side 1.
   */
  readonly world?: readonly [number, number] | readonly [number, number, number];
  readonly maxNeighbors?: number;
  readonly props?: Given;
  /** Give a number, or two to four, to set a column's first value. Give a part or a sense to write it on each tick. */
  readonly columns?: Readonly<Record<string, Input>>;
  /** Works out numbers on the CPU, which parts read with `param(key)`. Each function of a list runs only when it must. */
  readonly params?:
    | ParamsFunction<NoInfer<DeclaredProps<Given>>>
    | readonly ParamsFunction<NoInfer<DeclaredProps<Given>>>[];
  /** Behaviours that always apply, or a function from the compile-time props to them. */
  readonly steer?: ByProps<readonly Behavior[], NoInfer<DeclaredProps<Given>>>;
  /** A look, or a function from the compile-time props to one. Default: `arrows()`. */
  readonly look?: ByProps<Look, NoInfer<DeclaredProps<Given>>>;
  /** How effort becomes excitement, in the column `agit`. With `false` there is no such column, unless something reads it. */
  readonly agitation?: Agitation | false;
  /** Another way to move, from `motion` in `flockwork/std`. Default: forces accelerate the agents. */
  readonly motion?: ByProps<Motion, NoInfer<DeclaredProps<Given>>>;
}

export const AGENT_OPTIONS = [
  'maxSpeed',
  'maxForce',
  'panicSpeed',
  'turnRadius',
  'ground',
  'mass',
  'tickEvery',
  'spawn',
  'brain',
  'steer',
  'life',
];

/** The options that only the usual motion has. */
export const STEERED_OPTIONS = [
  'maxSpeed',
  'maxForce',
  'panicSpeed',
  'turnRadius',
  'mass',
  'tickEvery',
  'dims',
  'world',
  'edges',
  'blend',
  'cruiseFloor',
  'restitution',
  'drag',
  'flow',
  'agitation',
];

export const SWARM_OPTIONS = [
  ...AGENT_OPTIONS,
  'name',
  'description',
  'count',
  'capacity',
  'emitters',
  'kinds',
  'worlds',
  'measures',
  'series',
  'events',
  'maxEvents',
  'dims',
  'world',
  'edges',
  'blend',
  'cruiseFloor',
  'maxNeighbors',
  'props',
  'columns',
  'look',
  'onClick',
  'usesPointer',
  'params',
  'motion',
  'agitation',
  'restitution',
  'drag',
  'flow',
];
