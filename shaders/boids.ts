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
  time,
  unit,
  wave,
  type Color,
} from 'flockwork/std';
import { floats, growingLayout, RAMP_BUFFERS } from './common/layout.ts';
import * as prop from './common/props.ts';

const Params = d.struct({
  colA: d.vec4f,
  colB: d.vec4f,
  ...floats('dt', 'domainX', 'maxSpeed', 'maxForce', 'margin', 'turnForce', 'whimForce', 'bodyR', 'trails'),
  ...floats('perceptionSq', 'sepRadiusSq', 'sepW', 'aliW', 'cohW'),
  ...floats('cursorX', 'cursorY', 'cursorMode', 'cursorRadius', 'cursorForce'),
});
const layout = growingLayout(Params, { agents: d.vec4f, agit: d.f32, ...RAMP_BUFFERS });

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

/** A flock that wheels across the canvas and flashes as it scatters from the pointer. */
export const Boids = defineShader({
  name: 'Boids',
  description: 'A flock that wheels across the canvas, and flashes as it scatters from the pointer.',
  usesPointer: true,
  props: {
    count: prop.count(2000),
    colorA: prop.color('Calm', '#8ec5ff', 'The colour of a calm bird.'),
    colorB: prop.color('Excited', '#ff7ad9', 'The colour of a bird that is turning hard.'),
    colorSpace: prop.colorSpace,
    agentShape: prop.baked(prop.choice('Shape', 'arrow', prop.ORIENTED_SHAPES, 'The shape of a bird.')),
    size: prop.slider('Size', 1.5, [0.5, 3], 'The size of a bird.'),
    trails: prop.trails,
    speed: prop.slider('Speed', 2, [0.2, 5], 'Top speed; 1 is 0.13 canvas heights a second.'),
    separation: prop.slider('Separation', 1.7, [0, 3], 'How hard birds keep apart.'),
    alignment: prop.slider('Alignment', 1.5, [0, 3], 'How hard they match headings.'),
    cohesion: prop.slider('Cohesion', 1, [0, 3], 'How hard they keep together.'),
    perception: prop.slider('Perception', 0.12, [0.05, 0.35], 'How far they see, in canvas heights.'),
    whim: prop.slider('Whim', 1, [0, 2], 'How much the flock swirls and splits by itself.'),
    cursorMode: prop.mode('Pointer', 'repel', ['none', 'attract', 'repel'], 'What the pointer does.'),
    cursorStrength: prop.slider('Pointer strength', 1.5, [0, 3], 'How strongly it does it.'),
    seed: prop.seed,
  },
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
          bodyR: ((get('size') * 2) / SIZE_REF_RES) * prop.crowdScale(count, 4000),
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
