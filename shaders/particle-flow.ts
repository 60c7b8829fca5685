import {
  agentSim,
  d,
  defineShader,
  evenHome,
  integrator,
  makeCpuValueGetter,
  makeEvenScatterInit,
  param,
  part,
  random,
  readAgentFrame,
  renderAgents,
  SIZE_REF_RES,
  stableFluid,
  std,
  wave,
  type Color,
} from 'flockwork/std';
import { floats, growingLayout, RAMP_BUFFERS } from './common/layout.ts';
import * as prop from './common/props.ts';

const Params = d.struct({
  colA: d.vec4f,
  colB: d.vec4f,
  ...floats('cursorX', 'cursorY', 'stirX', 'stirY', 'stirRadius', 'stirForce', 'swirl', 'fade', 'ambient'),
  ...floats('domainX', 'overscan', 'advect', 'bodyR', 'trails', 'speedNorm', 'marbling'),
});
const layout = growingLayout(Params, { agents: d.vec4f, flow: d.vec2f, ...RAMP_BUFFERS });

const init = makeEvenScatterInit(layout);
const update = integrator.advect2d(layout, { gridN: 256, inertiaRate: 6, homeRate: 1.8 });

/** A fluid keeps an even crowd even, so a dense one would show nothing. Bands of dye, by home, show its folds. */
const dye = part({
  name: 'dye',
  inputs: { home: evenHome(), marbling: param('marbling'), speedNorm: param('speedNorm'), luck: random('shine') },
  type: d.f32,
  value: (agent, input) => {
    'use gpu';
    const level = input.home.y + 0.25 * input.home.x + 0.07 * wave(0.9 * input.home.x);
    const band = std.saturate(0.45 + 0.35 * wave(5 * level) + 0.25 * wave(17.3 * level));
    const hurry = std.saturate(std.length(agent.vel) / input.speedNorm);
    return std.mix(0.65 + 0.6 * input.luck, 0.05 + 2.1 * band * band, input.marbling) * (0.9 + 0.5 * hurry);
  },
});

/** Eased in, so that a breeze stays the calm colour and does not sit in the grey between the two. */
const heat = part({
  name: 'heat',
  inputs: { speedNorm: param('speedNorm') },
  type: d.f32,
  value: 'return smoothstep(0.25, 1.0, length(agent.vel) / input.speedNorm);',
});

const lengthBySpeed = part({
  name: 'lengthBySpeed',
  inputs: { speedNorm: param('speedNorm') },
  type: d.f32,
  value: 'return 1.0 + 3.5 * sqrt(saturate(length(agent.vel) / input.speedNorm));',
});

/** Motes carried by a fluid that the pointer stirs. */
export const ParticleFlow = defineShader({
  name: 'ParticleFlow',
  description: 'Motes carried by a fluid. Stir it with the pointer.',
  usesPointer: true,
  props: {
    count: prop.count(6000),
    colorA: prop.color('Calm', '#8ec5ff', 'The colour of a slow mote.'),
    colorB: prop.color('Excited', '#ffd98e', 'The colour of a fast one.'),
    colorSpace: prop.colorSpace,
    shape: prop.baked(prop.choice('Shape', 'streak', prop.ORIENTED_SHAPES, 'The shape of a mote.')),
    size: prop.slider('Size', 1.2, [0.3, 3], 'The size of a mote.'),
    trails: prop.trails,
    speed: prop.slider('Speed', 1, [0.2, 3], "The motes' speed, as a multiple of the fluid's."),
    force: prop.slider('Force', 1, [0, 3], 'How hard the pointer stirs.'),
    swirl: prop.slider('Swirl', 25, [0, 60], 'How much small eddies are kept alive.'),
    momentum: prop.share('Momentum', 0.6, 'How long the fluid keeps moving.'),
    ambient: prop.slider('Wind', 0.15, [0, 1], 'A wandering wind that needs no pointer.'),
    seed: prop.seed,
  },
  ...agentSim({
    layout,
    params: Params,
    output: { key: 'outTex' },
    bake: ({ getCpuValue }) => ({
      pipelines: {
        init: { kernel: init },
        fluid: stableFluid(layout, { gridN: 256 }),
        update: { kernel: update },
        ...renderAgents.orientedWorld(layout, {
          shape: getCpuValue('shape') as string,
          comet: true,
          stretch: getCpuValue('shape') === 'streak' ? lengthBySpeed : 1,
          agitation: heat,
          brightness: dye,
          ramp: { colorSpace: getCpuValue('colorSpace') as number, trails: { baked: getCpuValue('trails') !== 0 } },
        }),
      },
      initStep: 'init',
      program: ['fluid', 'update', 'splat', 'resolve'],
    }),
    frame: (sys, { getCpuValue }) => {
      const get = makeCpuValueGetter(getCpuValue);
      return (frameParams) => {
        const { aspect, pointerX, pointerY, pointerDeltaX, pointerDeltaY } = readAgentFrame(frameParams);
        const count = sys.resolveCount(get('count'), 0);
        const crowd = count / (aspect / 1.78);
        sys.writeParams({
          colA: getCpuValue('colorA') as Color,
          colB: getCpuValue('colorB') as Color,
          cursorX: pointerX * aspect,
          cursorY: pointerY,
          stirX: pointerDeltaX * aspect,
          stirY: pointerDeltaY,
          stirRadius: 0.16,
          stirForce: get('force'),
          swirl: get('swirl'),
          fade: 4 * (0.05 / 4) ** get('momentum'),
          ambient: get('ambient') * 0.5,
          domainX: aspect,
          overscan: 0.02,
          advect: get('speed'),
          bodyR: ((1.45 * get('size')) / SIZE_REF_RES) * prop.crowdScale(crowd, 8000, 0.36),
          trails: get('trails') * 0.92,
          speedNorm: 0.35,
          marbling: 1 - prop.crowdScale(crowd, 16_000, 0.9),
        });
        return sys.frame({ count, reseed: get('seed') });
      };
    },
  }),
});
