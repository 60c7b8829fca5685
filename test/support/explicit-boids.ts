import {
  agentSim,
  d,
  defineShader,
  force,
  integrator,
  makeClusterFormationInit,
  makeCpuValueGetter,
  param,
  part,
  readAgentFrame,
  renderAgents,
  SIZE_REF_RES,
  tgpu,
  time,
  unit,
  wave,
  type Color,
} from 'flockwork/std';
import { Boids } from 'flockwork/shaders';

const floats = <Key extends string>(...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, d.f32])) as Record<Key, d.F32>;
const array = <Element extends d.AnyWgslData>(element: Element) =>
  ({ storage: d.arrayOf(element), access: 'mutable' }) as const;

const Params = d.struct({
  colA: d.vec4f,
  colB: d.vec4f,
  ...floats('dt', 'domainX', 'maxSpeed', 'maxForce', 'margin', 'turnForce', 'whimForce', 'bodyR', 'trails'),
  ...floats('perceptionSq', 'sepRadiusSq', 'sepW', 'aliW', 'cohW'),
  ...floats('cursorX', 'cursorY', 'cursorMode', 'cursorRadius', 'cursorForce'),
});
const layout = tgpu.bindGroupLayout({
  agents: array(d.vec4f),
  agit: array(d.f32),
  accumE: array(d.atomic(d.u32)),
  accumS: array(d.atomic(d.u32)),
  trailBuf: array(d.vec4f),
  params: { uniform: Params },
  outTex: { storageTexture: d.textureStorage2d('rgba16float', 'write-only') },
});

/** Drifting patches of sky in which birds veer left or right. Left alone, a flock settles into one even sheet. */
const whim = part({
  name: 'whim',
  inputs: { time, strength: param('whimForce') },
  force: (agent, input) => {
    'use gpu';
    const x = agent.pos.x + 0.22 * wave(0.6 * agent.pos.y + 0.043 * input.time);
    const y = agent.pos.y + 0.22 * wave(0.5 * agent.pos.x - 0.037 * input.time);
    const veer = wave(0.9 * x + 0.3 * y + 0.11 * input.time) * wave(1.1 * y - 0.35 * x - 0.07 * input.time);
    return unit(d.vec2f(-agent.vel.y, agent.vel.x)).mul(veer * input.strength);
  },
});

const init = makeClusterFormationInit(layout);
const update = integrator.steering2d(layout, {
  forces: [force.flocking(layout), force.cursorSteer(layout), force.wallBank(layout), whim],
  agitation: { rest: 0.8, gain: 0.7, cool: 1.3 },
  cruiseFloor: 0.35,
});

/** The ready-made Boids, written in the explicit form: every buffer, kernel and param by hand. */
export const ExplicitBoids = defineShader({
  name: 'Boids',
  description: 'A flock that wheels across the canvas, and flashes as it scatters from the pointer.',
  usesPointer: true,
  props: Boids.props,
  ...agentSim({
    layout,
    params: Params,
    output: { key: 'outTex' },
    bake: ({ getCpuValue }) => ({
      pipelines: {
        init: { kernel: init },
        update: { kernel: update },
        ...renderAgents.orientedWorld(layout, {
          shape: getCpuValue('agentShape') as string,
          comet: true,
          ramp: { colorSpace: getCpuValue('colorSpace') as number, trails: { baked: getCpuValue('trails') !== 0 } },
        }),
      },
      initStep: 'init',
      program: ['update', 'splat', 'resolve'],
    }),
    frame: (sys, { getCpuValue }) => {
      const get = makeCpuValueGetter(getCpuValue);
      return (frameParams) => {
        const { dt, aspect, pointerX, pointerY } = readAgentFrame(frameParams);
        const count = sys.resolveCount(get('count'), 0);
        const maxSpeed = 0.13 * get('speed');
        sys.writeParams({
          colA: getCpuValue('colorA') as Color,
          colB: getCpuValue('colorB') as Color,
          dt,
          domainX: aspect,
          maxSpeed,
          maxForce: maxSpeed * 3.5,
          margin: 0.07,
          turnForce: maxSpeed * 2.2,
          whimForce: maxSpeed * 2 * get('whim'),
          bodyR: ((get('size') * 2) / SIZE_REF_RES) * Math.min(1, (4000 / count) ** 0.38),
          trails: get('trails') * 0.92,
          perceptionSq: get('perception') ** 2,
          sepRadiusSq: (get('perception') / 2) ** 2,
          sepW: get('separation'),
          aliW: get('alignment'),
          cohW: get('cohesion'),
          cursorX: pointerX * aspect,
          cursorY: pointerY,
          cursorMode: get('cursorMode'),
          cursorRadius: 0.22,
          cursorForce: maxSpeed * 12 * get('cursorStrength'),
        });
        return sys.frame({ count, reseed: get('seed') });
      };
    },
  }),
});
