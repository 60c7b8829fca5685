import type { FrameParams } from '../../common/frame.ts';
import type { PropContext } from '../../common/props.ts';
import type { Feature } from '../../compiler/feature.ts';
import { fixedKernel } from '../../compiler/kernel.ts';
import { paramsOf } from '../../compiler/layout.ts';
import { createModel, gather, type Model } from '../../compiler/model.ts';
import { DriverSource } from '../../compiler/passes.ts';
import type { Formula } from '../../program/formula.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import { modelsByLayout, SIMULATION_METHODS, swarmModels, type ModelSimulation } from '../define.ts';
import type { AgentSimConfig, AgentSystem, Baked } from '../std/config.ts';

type SwarmSimulation = AgentSimConfig & ModelSimulation;
type WatchingSystem = AgentSystem & { usual(context: PropContext, frame: FrameParams): [] };

/** A swarm makes its own steps and params, so its `bake` and `frame` only stand for those. */
const usualBake = (): Baked => ({ pipelines: {}, program: [] });
const usualFrame: AgentSimConfig['frame'] = (sys, context) => (frame) => (sys as WatchingSystem).usual(context, frame);

/**
 * The `simulation` of a swarm. `first` is its Model at the default props. It reads as the options of an `agentSim`, and a
 * copy may change the limits, the output's size or the fragment, or wrap `bake` and `frame`.
 */
export function simulationOf(first: Model, modelFor: (context: PropContext) => Model = () => first): SwarmSimulation {
  const shapeOf = ({ features, childKey }: Model): string =>
    `${Object.keys(gather(features, 'columns')).toSorted().join(', ')} ${childKey}`;
  function own(name: string, context: PropContext): Model {
    const model = modelFor(context);
    if (shapeOf(model) === shapeOf(first)) return name === model.name ? model : { ...model, name };
    throw new TypeError(
      `With these props ${name} would keep other columns than with its defaults, or take in the child, so its agents could not carry on. Use the same stateful parts for all props, or make two swarms.`,
    );
  }
  const { maxNeighbors } = gather(first.features, 'inputs');
  const simulation: SwarmSimulation = {
    layout: first.layout,
    params: paramsOf(first.layout)!,
    output: { key: 'outTex' },
    ...(typeof maxNeighbors === 'number' && { maxNeighbors }),
    ...(first.childKey && { childTexture: { externalKey: first.childKey } }),
    bake: usualBake,
    frame: usualFrame,
    model(name, context) {
      return withOptions(own(name, context), this, context);
    },
    ...SIMULATION_METHODS,
  };
  swarmModels.set(simulation, own);
  modelsByLayout.set(first.layout, simulation.model);
  return simulation;
}

function withOptions(model: Model, config: AgentSimConfig, context: PropContext): Model | null {
  const { maxAgents = Infinity, countCap, maxNeighbors, output, fragment } = config;
  const baked = config.bake(context);
  if (!baked) return null;
  if (Object.keys(baked.pipelines).length > 0) refuse(model.name, 'its bake cannot add pipelines');

  const cap = Math.min(maxAgents, countCap?.[context.tier] ?? Infinity);
  const { expectedCount = 0 } = gather(model.features, 'inputs');
  const inputs: Record<string, Formula> = {
    ...(maxAgents < Infinity && { expectedCount: ['min', expectedCount, maxAgents] }),
    // Only a `torus()` heeds `countCap`, for each of its worlds.
    ...(cap < Infinity && { 'worlds.cap': cap }),
    ...(maxNeighbors !== undefined && { maxNeighbors }),
  };
  const watching = new DriverSource((driving) => frameWatcher(driving, config, cap, baked.setup), null);
  const changes: Feature = {
    inputs,
    steps: (layout) =>
      config.frame === usualFrame
        ? []
        : [{ name: 'frame', stage: 'frame', kernel: fixedKernel('frame', layout, [watching]) }],
  };
  const size = baked.outputSize ?? output.size;
  const picture = {
    ...model.picture,
    ...(size && size !== 'canvas' && { size }),
    ...(fragment?.compose && { compose: fragment.compose }),
  };
  return createModel({ ...model, features: [...model.features, changes], picture, maxAgents });
}

const FRAME_KEYS = ['dt', 'tick', 'size', 'pointer', 'previousPointer'] as const;

/** Runs a `frame` that wraps the swarm's. It sees every tick, and may skip it. */
function frameWatcher(context: DriverContext, config: AgentSimConfig, countCap: number, setup: unknown): Driver {
  const { frame, program } = context;
  const sys: WatchingSystem = {
    countCap,
    pipelines: {},
    resolveCount: (raw, min = 16) => Math.min(Math.max(Math.round(raw), min), countCap),
    remember: (key, initial) => frame.remember(key, initial),
    writeParams: () => refuse(program.name, 'its frame cannot write params'),
    bindExternal: () => refuse(program.name, 'its frame cannot bind externals'),
    frame: () => refuse(program.name, 'its frame cannot set the count'),
    usual({ getCpuValue }, given) {
      const isSame = getCpuValue === context.props.getCpuValue && FRAME_KEYS.every((key) => given[key] === frame[key]);
      return isSame ? [] : refuse(program.name, 'its frame must pass on the props and the tick unchanged');
    },
  };
  let callback: ReturnType<AgentSimConfig['frame']> | undefined;
  return {
    run() {
      callback ??= config.frame(sys, context.props, setup);
      const { dt, tick, size, pointer, previousPointer } = frame;
      if (callback({ dt, tick, size, pointer, previousPointer }) === null) frame.steps = null;
    },
  };
}

function refuse(name: string, what: string): never {
  throw new TypeError(`${name} is built on a swarm's simulation, so ${what}. Add parts and props with extend().`);
}
