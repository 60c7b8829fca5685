import { flock, part, prop, swarm, type Definition } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { agentSim, d, defineShader, force, integrator, makeCpuValueGetter, tgpu } from 'flockwork/std';
import { makeUniformScatterInit, readAgentFrame, renderAgents, type AgentSimConfig, type Color } from 'flockwork/std';
import { Classic, Flock } from './swarms.ts';

// Programs that build on another definition's `props` or `simulation`, as the first release let them. The stored
// snapshots and readings are the release's own, so add to these and do not change them.

const { Boids, Ecosystem } = effects;

export function changed<Props>(effect: Definition<Props>, changes: Partial<AgentSimConfig>): Definition<Props> {
  return defineShader({ ...effect, ...agentSim({ ...effect.simulation, ...changes }) });
}

/** The effect's own bake and frame, with a limit, and with one more kernel that moves its agents. */
function withKernel<Props>(effect: Definition<Props>): Definition<Props> {
  const { layout, bake } = effect.simulation;
  const rows = 'agents' in layout.entries ? 'agents' : 'pos';
  const nudge = tgpu.fn([d.u32])(`(index: u32) { layout.$.${rows}[index].x += 0.004; }`).$uses({ layout });
  return changed(effect, {
    maxAgents: 40,
    bake(context) {
      const { pipelines, program, ...rest } = bake(context)!;
      return {
        ...rest,
        pipelines: { ...pipelines, nudge: { kernel: nudge } },
        program: program.toSpliced(program.indexOf('update') + 1, 0, 'nudge'),
      };
    },
  });
}

/** Boids' props, layout and params, with a bake and a frame of its own. */
function ownSim() {
  const { layout, params } = Boids.simulation;
  return defineShader({
    name: 'Own',
    props: Boids.props,
    ...agentSim({
      layout,
      params,
      output: { key: 'outTex' },
      bake: ({ getCpuValue }) => ({
        pipelines: {
          init: { kernel: makeUniformScatterInit(layout) },
          update: { kernel: integrator.steering2d(layout, { forces: [force.cursorSteer(layout)], cruiseFloor: 0.5 }) },
          ...renderAgents.orientedWorld(layout, { ramp: { colorSpace: getCpuValue('colorSpace') as number } }),
        },
        initStep: 'init',
        program: ['update', 'splat', 'resolve'],
      }),
      frame:
        (sys, { getCpuValue }) =>
        (frameParams) => {
          const [get, { dt, aspect, pointerX, pointerY }] = [
            makeCpuValueGetter(getCpuValue),
            readAgentFrame(frameParams),
          ];
          sys.writeParams({
            colA: getCpuValue('colorA') as Color,
            colB: getCpuValue('colorB') as Color,
            ...{ dt, domainX: aspect, maxSpeed: 0.3, maxForce: 1, margin: 0, turnForce: 0, whimForce: 0 },
            ...{ bodyR: 0.03, trails: 0, perceptionSq: 0, sepRadiusSq: 0, sepW: 0, aliW: 0, cohW: 0 },
            ...{ cursorX: pointerX * aspect, cursorY: pointerY, cursorRadius: 0.6, cursorForce: 4 },
            cursorMode: get('cursorMode'),
          });
          return sys.frame({ count: get('count'), reseed: get('seed') });
        },
    }),
  });
}

const TINTED = { compose: 'return over(field.bgra, vec4f(0.2 * ctx.uv, 0.0, 1.0));' };

interface Built {
  make(): Definition<never>;
  readonly props?: object;
  readonly tier?: 'mobile';
}

export const BUILT_ON = {
  Boids: { make: () => withKernel(Boids), props: { size: 9, cursorMode: 'attract', trails: 0.5, colorSpace: 'hsl' } },
  FloatingParticles: { make: () => withKernel(effects.FloatingParticles), props: { particleSize: 30, softness: 0.4 } },
  MagneticFilings: {
    make: () => withKernel(effects.MagneticFilings),
    props: { size: 9, fieldType: 'radial', restOrientation: 'vertical' },
  },
  Murmuration: { make: () => withKernel(effects.Murmuration), props: { size: 9, sky: 0.1, hawk: 2 } },
  NeuralBoids: { make: () => withKernel(effects.NeuralBoids), props: { size: 9, cursorMode: 'attract' } },
  ParticleField: {
    make: () => withKernel(effects.ParticleField),
    props: { depthSource: 'red', cursorMode: 'pull', rotationX: 20, rotationZ: 10, zoom: 0.8 },
  },
  ParticleFlow: { make: () => withKernel(effects.ParticleFlow), props: { size: 9, ambient: 0, force: 0 } },
  Particles: {
    make: () => withKernel(effects.Particles),
    props: { size: 12, rotation: 30, scale: 1.3, shape: { type: 'torus3D', rotX: 60 } },
  },
  layout: { make: ownSim, props: { cursorMode: 'attract', colorSpace: 'hsv' } },
  spec: {
    make: () =>
      swarm({
        name: 'Borrower',
        props: { mode: Boids.props.cursorMode },
        steer: [
          flock(),
          part({ name: 'sink', inputs: { mode: prop('mode') }, force: 'return vec2f(0.0, input.mode);' }),
        ],
      }),
    props: { mode: 'attract' },
  },
  props: {
    make: () =>
      defineShader({
        ...effects.MagneticFilings,
        props: { ...effects.MagneticFilings.props, fieldType: { default: 1 } },
      }),
    props: { size: 9 },
  },
  swarm: {
    make: () => changed(Flock, { maxAgents: 30, fragment: TINTED, output: { key: 'outTex', size: [32, 16] } }),
  },
  torus: { make: () => changed(Classic, { countCap: { desktop: 100, mobile: 30 }, fragment: TINTED }), tier: 'mobile' },
  Ecosystem: { make: () => changed(Ecosystem, { maxNeighbors: Infinity, fragment: TINTED }) },
} as Record<string, Built>;
