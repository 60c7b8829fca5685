import { d } from 'typegpu';
import { checkChoice, checkKeys, checkLimit } from '../../common/check.ts';
import type { PropContext } from '../../common/props.ts';
import type { Feature, StepSource } from '../../compiler/feature.ts';
import { fixedKernel } from '../../compiler/kernel.ts';
import { checkLayout, checkNeeds, paramsOf, textureNeed } from '../../compiler/layout.ts';
import { createModel, type Model } from '../../compiler/model.ts';
import { DriverSource, EVERY_PIXEL, EVERY_SLOT, type Threads } from '../../compiler/passes.ts';
import { flatCamera } from '../../looks/cameras/flat.ts';
import { orbitCamera } from '../../looks/cameras/orbit.ts';
import type { Simulation } from '../../runtime/simulation.ts';
import { modelsByLayout, SIMULATION_METHODS, type ModelSimulation } from '../define.ts';
import { bake } from './bake.ts';
import type { AgentSimConfig, BakedStep } from './config.ts';
import { frameCallbackDriver } from './frame-callback.ts';

const OPTIONS = [
  'layout',
  'params',
  'maxAgents',
  'countCap',
  'maxNeighbors',
  'output',
  'externalKeys',
  'childTexture',
  'bake',
  'frame',
  'fragment',
];

/** A simulation of many agents, to spread into `defineShader`. */
export function agentSim<ParamsStruct extends d.WgslStruct, Setup = unknown>(
  given: AgentSimConfig<ParamsStruct, Setup>,
): { readonly simulation: AgentSimConfig & Simulation } {
  // Another definition's `simulation` may be spread in, with the methods that are added below.
  const methods = given && 'compile' in given ? ['model', ...Object.keys(SIMULATION_METHODS)] : [];
  checkKeys('agentSim', 'option', given, [...OPTIONS, ...methods]);
  const config = given as unknown as AgentSimConfig;
  const swarmModel = modelsByLayout.get(config.layout);
  checkConfig(config, !swarmModel);
  const simulation: AgentSimConfig & ModelSimulation = {
    ...config,
    model: swarmModel ?? explicitModel,
    ...SIMULATION_METHODS,
  };
  return { simulation };
}

/** The explicit form has one feature: the user's layout and kernels, with the frame callback as its driver. */
function explicitModel(this: AgentSimConfig, name: string, context: PropContext): Model | null {
  if (context.precompiling)
    throw new TypeError('It is an agentSim, whose bake runs in the page. Write it as a swarm().');
  const recipe = bake(name, this, context);
  if (!recipe) return null;
  const { layout, maxNeighbors, externalKeys = [], output, fragment, childTexture } = this;
  const { pipelines, init, maxAgents, outputSize } = recipe;
  const countCap = Math.min(maxAgents, this.countCap?.[context.tier] ?? Infinity);
  const framing = frameCallbackDriver(name, this, recipe, countCap);
  const is3d = Object.values(pipelines).some(({ kernel }) => kernel.state?.dims === 3);
  const feature: Feature = {
    externals: externalKeys,
    inputs: {
      wantedCount: 'frame.count',
      expectedCount: typeof context.getCpuValue('count') === 'number' ? ['min', ['round', 'prop.count'], countCap] : 0,
      reseed: 'frame.reseed',
      seed: 'frame.seed',
      ...(maxNeighbors !== undefined && { maxNeighbors }),
      // A renderer's own camera replaces this one.
      pointer: (is3d ? orbitCamera() : flatCamera()).pointer,
    },
    steps: () => [
      { name: 'frame', stage: 'frame', kernel: fixedKernel('frame', layout, [new DriverSource(framing, null)]) },
      ...Object.values(pipelines).map((step): StepSource => {
        // A spawn with one thread for each agent also runs when the count grows.
        const first = step.threads === 'agents' || step.threads === 'max' ? 'spawn' : 'setup';
        const stage = step === init ? first : step.phase === 'draw' ? 'draw' : 'move';
        return { name: step.name, stage, kernel: step.kernel, threads: threadsOf(step) };
      }),
      // A kernel of the user's own can be both the spawn and a step of the program.
      ...recipe.program.flatMap((step): StepSource[] =>
        step === init ? [{ name: step.name, stage: 'move', kernel: step.kernel, threads: threadsOf(step) }] : [],
      ),
    ],
  };
  const picture = {
    outputKey: output.key,
    size: outputSize === 'canvas' ? undefined : outputSize,
    compose: fragment?.compose,
  };
  return createModel({ name, layout, features: [feature], picture, childKey: childTexture?.externalKey, maxAgents });
}

function threadsOf({ threads, size }: BakedStep): Threads {
  const byName: Record<BakedStep['threads'], Threads> = {
    agents: EVERY_SLOT,
    max: { width: 'capacity' },
    grid: { width: 'frame.gridWidth', height: 'frame.gridHeight' },
    fixed: { width: size[0], height: size[1] },
    pixels: EVERY_PIXEL,
  };
  return byName[threads];
}

/** A swarm's layout has no output texture, since its layers draw in a render pass. */
function checkConfig(config: AgentSimConfig, needsOutput: boolean): void {
  const { layout, params, maxAgents, countCap, output, fragment } = config;
  checkLayout('agentSim', layout);
  for (const key of ['bake', 'frame'] as const) {
    if (typeof config[key] !== 'function') throw new TypeError(`agentSim needs a "${key}" function.`);
  }
  const declared = paramsOf(layout);
  if (!declared || !d.isWgslStruct(params) || !d.deepEqual(declared, params)) {
    throw new TypeError(`agentSim's "params" must be the struct that the layout declares as \`params: { uniform }\`.`);
  }
  if (maxAgents !== undefined) checkLimit("agentSim's maxAgents", maxAgents);
  if (config.maxNeighbors !== undefined) checkLimit("agentSim's maxNeighbors", config.maxNeighbors);
  for (const tier of countCap ? (['desktop', 'mobile'] as const) : []) {
    checkLimit(`agentSim's countCap.${tier}`, countCap?.[tier]);
  }

  checkKeys("agentSim's output", 'option', output, ['key', 'name', 'size', 'format']);
  checkChoice("agentSim's output.format", output.format ?? 'rgba16float', ['rgba16float']);
  const texture = layout.entries[output.key];
  if (needsOutput && !(texture && 'storageTexture' in texture && texture.storageTexture.format === 'rgba16float')) {
    throw new TypeError(
      `agentSim needs its output "${output.key}" in the layout. Add \`${output.key}: { storageTexture: d.textureStorage2d('rgba16float', 'write-only') }\`.`,
    );
  }

  for (const key of config.externalKeys ?? [])
    checkChoice("One of agentSim's externalKeys", key, Object.keys(layout.entries));
  if (config.childTexture)
    checkNeeds("agentSim's childTexture", layout, [textureNeed(config.childTexture.externalKey)]);

  checkKeys("agentSim's fragment", 'option', fragment ?? {}, ['output', 'fallback', 'compose']);
  checkChoice("agentSim's fragment.fallback", fragment?.fallback ?? 'transparent', ['transparent', 'child']);
  if (fragment?.output) checkChoice("agentSim's fragment.output", fragment.output, [output.name ?? output.key]);
}
