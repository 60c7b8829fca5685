import { d } from 'typegpu';
import { checkLimit } from '../../common/check.ts';
import { everythingIn, keptColumns } from '../../compiler/action.ts';
import type { Traits } from '../../compiler/agent-kernel.ts';
import {
  featuresOf,
  numberParam,
  STAGES,
  type Feature,
  type FeatureContext,
  type ParamSource,
} from '../../compiler/feature.ts';
import type { Value, ValueType } from '../../compiler/graph.ts';
import { createModel, gather, layoutOf, type Model } from '../../compiler/model.ts';
import type { Threads } from '../../compiler/passes.ts';
import type { StateFormat } from '../../compiler/state.ts';
import { schemaOf, toValue } from '../../compiler/value.ts';
import type { Motion, Spawner, SteeringSource } from '../../features/motion/motion.ts';
import { spawnKernel, type SpawnOptions } from '../../features/motion/spawn.ts';
import { cellOrder } from '../../features/search/cell-order.ts';
import type { Look } from '../../looks/layer.ts';
import type { Formula } from '../../program/formula.ts';
import { sightFor } from './world.driver.ts';

/** A swarm whose options have been checked, without its look. `swarm` and `torus` each fill one in. */
export interface SwarmSpec {
  readonly name: string;
  /** The world's sides. Default: the canvas, 1 high. */
  readonly size: readonly Formula[] | undefined;
  readonly wraps: boolean;
  readonly maxNeighbors: number | undefined;
  /** `needsEffort` says that a look or a part reads the column `agit`. */
  motion(needsEffort: boolean): Motion;
  /** `store` holds what is written to columns each tick. */
  readonly steering: SteeringSource;
  /** `store` holds the first values of columns. */
  readonly spawn: Pick<SpawnOptions, 'pos' | 'vel' | 'store'>;
  /** The traits that parts see while agents spawn. */
  readonly spawnTraits: Pick<Traits, 'maxSpeed' | 'maxForce' | 'mass'>;
  /** The user's columns, with their types, and the first values of those that are plain numbers. */
  readonly columns: Readonly<Record<string, ValueType>>;
  readonly starts: Readonly<Record<string, number>>;
  /** Any other values that its kernels read, which may keep columns and bring features. */
  readonly inputs?: readonly Value[];
  /** What else the features that parts bring may know. */
  readonly context?: Pick<FeatureContext, 'worlds' | 'records'>;
  /** The slots to draw, if not all. */
  readonly shown?: Threads;
  /**
   * The features that set the number of agents and spawn them. One defines the input `agents.first`, the number that
   * sight and body size should suit. `brought` are the features that the parts brought.
   */
  agents(spawner: Spawner | null, brought: readonly Feature[]): readonly Feature[];
  /** Features whose params replace any of the same name. */
  readonly overrides?: readonly Feature[];
}

/** What a Model was made of, besides its look. */
const physicsOf = new WeakMap<Model, { readonly spec: SwarmSpec; readonly key: string; readonly lookAt: number }>();

/** Given the `previous` Model of the same spec, it keeps that one's kernels wherever the new look leaves them unchanged. */
export function swarmModel(spec: SwarmSpec, look: Look, previous?: Model): Model {
  const { name, steering, spawn, maxNeighbors } = spec;
  if (maxNeighbors !== undefined) checkLimit(`${name}'s maxNeighbors`, maxNeighbors);
  const given = [
    ...Object.values({ ...spawn.store }),
    ...Object.values(steering.store ?? {}),
    ...look.inputs,
    ...(spec.inputs ?? []),
    spawn.pos,
    spawn.vel,
  ];
  const nodes = everythingIn([
    ...steering.forces,
    ...[...given, ...spec.motion(false).inputs].map((option) => toValue(`An option of ${name}`, option ?? 0)),
  ]);
  const needsEffort = nodes.some((node) => (node as Value).column === 'agit');
  const motion = spec.motion(needsEffort);
  const { state } = motion;
  const { dims } = state;
  if (!look.dims.includes(dims))
    throw new TypeError(`The look ${look.name}() is for ${look.dims[0]}D, but ${name} is ${dims}D.`);

  const fromChild = motion.readsChild ? undefined : look.fromChild;
  const brought = featuresOf(nodes, { name, dims, wraps: spec.wraps, ...spec.context });
  const starts: Record<string, number> = Object.assign({}, ...nodes.map((node) => node.starts), spec.starts);
  const columns = {
    ...(needsEffort && { agit: d.f32 }),
    ...(fromChild && { col: d.vec4f }),
    ...keptColumns(nodes, dims),
    ...Object.fromEntries(Object.entries(spec.columns).map(([key, type]) => [key, schemaOf(type, dims)])),
  };
  const spawner: Spawner = (layout, admit, place = (usual) => usual, own = {}) => {
    const options = {
      ...spawn,
      ...own,
      dims,
      pos: place(spawn.pos),
      store: { ...starts, ...spawn.store, ...own.store, ...fromChild },
    };
    return spawnKernel(name, layout, options, { ...spec.spawnTraits, admit });
  };
  const size = spec.size ?? (['aspect', 1] as const);
  const under = [...brought.values()].find(({ underlay }) => underlay)?.underlay;
  const physics: Feature[] = [
    { ...worldFeature(size, maxNeighbors), starts },
    ...spec.agents(motion.spawner === undefined ? spawner : motion.spawner, [...brought.values()]),
    motion.feature(name, { ...steering, store: { ...steering.store, ...fromChild } }),
    {
      columns,
      needs: (nodes as Value[]).flatMap(({ needs = [] }) =>
        needs.filter(({ kind }) => kind === 'prop' || kind === 'data'),
      ),
    },
    ...brought.values(),
  ];
  if (nodes.some((node) => (node as Value).searches) && hasOnlyRows(physics, state)) physics.push(cellOrder());
  const drawing = look.feature({
    state,
    size,
    wraps: spec.wraps,
    count: 'agents.first',
    maxSpeed: motion.maxSpeed ?? 1,
    under,
    shown: spec.shown,
  });
  const features = [...physics, drawing, ...(spec.overrides ?? [])];
  const readOnly = features.flatMap((feature) => feature.readOnly ?? []);
  const taken = Object.keys(spec.columns).find((key) => readOnly.includes(key));
  if (taken) throw new TypeError(`A swarm has its own use for the name "${taken}". Rename that column.`);

  const key = JSON.stringify([
    !!fromChild,
    ...(['columns', 'params', 'entries'] as const).map((part) => Object.keys(gather(features, part))),
  ]);
  const before = previous && physicsOf.get(previous);
  const kept = before?.spec === spec && before.key === key && !fromChild && !drawing.viewShift ? previous : undefined;
  const model = createModel({
    name,
    layout: kept?.layout ?? layoutOf(features, brought),
    features: kept?.features.with(before!.lookAt, drawing) ?? features,
    picture: { compose: look.compose },
    childKey: fromChild || motion.readsChild ? 'src' : undefined,
  });
  physicsOf.set(model, { spec, key, lookAt: physics.length });
  checkWrites(model, readOnly, Object.keys(steering.store ?? {}));
  return model;
}

/** Whether an agent's id is its slot, and no buffer but the columns is shared between kernels. */
function hasOnlyRows(features: readonly Feature[], state: StateFormat): boolean {
  if (features.some(({ rowOrder }) => rowOrder === 'fixed')) return false;
  const bySlot = features.filter(({ rowOrder }) => rowOrder !== 'any');
  const entries = Object.keys(gather(bySlot, 'entries'));
  return Object.keys(gather(features, 'identity')).length === 0 && entries.length === state.needs.length;
}

function worldFeature(size: readonly Formula[], maxNeighbors: number | undefined): Feature {
  const side = (axis: number): ParamSource => numberParam(size[axis] ?? 0);
  return {
    params: { sizeX: side(0), sizeY: side(1), sizeZ: side(2), sight: numberParam([sightFor, 'agents.first', ...size]) },
    inputs: maxNeighbors === undefined ? {} : { maxNeighbors },
  };
}

/** Each of these mistakes would otherwise lose a value in silence. */
function checkWrites({ name, steps }: Model, readOnly: readonly string[], stored: readonly string[]): void {
  const written = steps
    .flatMap(({ stage, kernel }) => (STAGES[stage] === 'tick' ? kernel.needs : []))
    .flatMap(({ kind, key, writes }) => (kind === 'column' && writes ? [key] : []));
  const guarded = written.find((key) => readOnly.includes(key));
  if (guarded)
    throw new TypeError(
      `${name} writes "${guarded}", but agents may only read their id, kind and intents. Use another column.`,
    );
  const twice = stored.find((key) => written.indexOf(key) !== written.lastIndexOf(key));
  if (twice) {
    throw new TypeError(
      `${name}'s column "${twice}" is set afresh each tick, which would undo what else writes it. For a first value, use \`spawn: { columns: { ${twice} } }\`.`,
    );
  }
}

/** The props that a Model paints with. */
export const colorPropsOf = ({ features }: Model): string[] => features.flatMap(({ colorProps = [] }) => colorProps);
