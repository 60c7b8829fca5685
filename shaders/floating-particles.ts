import {
  agentFrame,
  agentSim,
  d,
  defineShader,
  drift,
  force,
  integrator,
  makeCpuValueGetter,
  makeUniformScatterInit,
  param,
  part,
  pointSlot,
  random,
  readAgentFrame,
  renderAgents,
  SIZE_REF_RES,
  std,
  time,
  wave,
  type Color,
} from 'flockwork/std';
import { floats, growingLayout } from './common/layout.ts';
import * as prop from './common/props.ts';

const Params = d.struct({
  color: d.vec4f,
  ...floats('domainX', 'overscan', 'dragMul', 'angleRad', 'angleVarRad', 'driftBase', 'speedVar'),
  ...floats('cursorX', 'cursorY', 'cursorRadSq', 'cursorForce'),
  ...floats('bodyR', 'softness', 'randomness', 'twinkle', 'nearShare', 'farScale', 'haze'),
});
const layout = growingLayout(Params, { agents: d.vec4f, accumE: d.atomic(d.u32) });

/** Up to this many motes are all in the foreground. The rest are ever finer dust behind them. */
const FOREGROUND = 1500;

/** 1 in the foreground, and down to `farScale` behind it. */
const nearness = part({
  name: 'nearness',
  inputs: { luck: random('distance'), share: param('nearShare'), least: param('farScale') },
  type: d.f32,
  value: (_agent, input) => {
    'use gpu';
    return std.clamp(std.pow(input.share / std.max(input.luck, 1e-9), 0.5), input.least, 1);
  },
});

/** 1 for the odd mote that is too near to be in focus, which is drawn large and faint. */
const blur = part({
  name: 'blur',
  inputs: { luck: random('distance'), share: param('nearShare') },
  type: d.f32,
  value: 'let near = saturate(1.0 - input.luck / (0.12 * input.share)); return near * near;',
});

/** Far motes drift more slowly, which gives the dust depth. */
const parallax = part({
  name: 'parallax',
  inputs: { drift: drift.variedHeading(layout), nearness },
  force: 'return input.drift * mix(0.25, 1.0, input.nearness);',
});

/** Fine dust shows only where slow shafts of light cross it. Evenly lit, a million motes are a grey wall. */
const lit = part({
  name: 'lit',
  inputs: { twinkle: pointSlot.twinkleBrightness(layout, { freq: 2 }), nearness, blur, time, haze: param('haze') },
  type: d.f32,
  value: (agent, input) => {
    'use gpu';
    const along = agent.pos.y + 0.45 * agent.pos.x;
    const across = agent.pos.x - 0.45 * agent.pos.y + 0.13 * wave(0.6 * along + 0.03 * input.time);
    const shafts =
      0.5 + 0.3 * wave(1.1 * across - 0.02 * input.time) + 0.2 * wave(2.9 * across + 0.4 * along + 0.035 * input.time);
    return (
      (input.twinkle / (1 + 9 * input.blur)) *
      std.mix(d.f32(1), 0.04 + 2.2 * shafts * shafts * shafts, input.haze * (1 - input.nearness))
    );
  },
});
const bodyRadius = part({
  name: 'bodyRadius',
  inputs: { radius: pointSlot.presenceRadius(layout), nearness, blur },
  type: d.f32,
  value: 'return input.radius * (input.nearness + 5.0 * input.blur);',
});

const init = makeUniformScatterInit(layout);
const update = integrator.drift2d(layout, { drift: parallax, gust: force.cursorGust(layout) });

/** Twinkling motes that drift over the page, or over a child. */
export const FloatingParticles = defineShader({
  name: 'FloatingParticles',
  description: 'Twinkling motes that drift over the page or a picture.',
  usesPointer: true,
  props: {
    count: prop.count(1200),
    particleColor: prop.color('Colour', '#ffffff', 'The colour of the motes.'),
    shape: prop.baked(prop.choice('Shape', 'dot', prop.POINT_SHAPES, 'The shape of a mote.')),
    particleSize: prop.slider('Size', 1.2, [0.3, 4], 'The size of a mote.'),
    softness: prop.share('Softness', 0.1, 'From a hard edge to a glow.'),
    speed: prop.slider('Speed', 0.25, [0, 1], 'How fast they drift; 1 is 0.48 canvas heights a second.'),
    angle: prop.angle('Direction', 90, [0, 360], 'Where they drift, in degrees: 0 is left and 90 is up.'),
    speedVariance: prop.slider('Speed variance', 0.3, [0, 1], 'How much their speeds differ.'),
    angleVariance: prop.slider('Direction variance', 30, [0, 180], 'How far a heading may differ, in degrees.'),
    randomness: prop.slider('Randomness', 0.25, [0, 1], 'How much each circles as it goes.'),
    twinkle: prop.share('Twinkle', 0.5, 'How deeply they pulse.'),
    cursorStrength: prop.slider('Pointer strength', 0, [0, 1], 'How hard the pointer blows them aside.'),
    seed: prop.seed,
  },
  ...agentSim({
    layout,
    params: Params,
    output: { key: 'outTex' },
    fragment: { fallback: 'child' },
    bake: ({ getCpuValue }) => ({
      pipelines: {
        init: { kernel: init },
        update: { kernel: update },
        ...renderAgents.pointWorld(layout, {
          shape: getCpuValue('shape') as string,
          place: pointSlot.orbitalPlace(layout, { radius: 0.035, rate: 1.4 }),
          brightness: lit,
          softness: part({
            name: 'softness',
            inputs: { blur, least: param('softness') },
            type: d.f32,
            value: 'return max(input.least, input.blur * 0.6);',
          }),
          bodyRadius,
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
        sys.writeParams({
          color: getCpuValue('particleColor') as Color,
          domainX: aspect,
          overscan: 0.05,
          dragMul: agentFrame.expDecay(1.1, dt),
          angleRad: prop.radians(get('angle') + 180),
          angleVarRad: prop.radians(get('angleVariance')),
          driftBase: 0.48 * get('speed'),
          speedVar: get('speedVariance'),
          cursorX: pointerX * aspect,
          cursorY: pointerY,
          cursorRadSq: 0.22 ** 2,
          cursorForce: 3.5 * get('cursorStrength'),
          bodyR: (2 * get('particleSize')) / SIZE_REF_RES,
          softness: get('softness'),
          randomness: get('randomness'),
          twinkle: get('twinkle'),
          nearShare: Math.min(FOREGROUND / count, 1),
          farScale: prop.crowdScale(count, 12_000, 0.45),
          haze: 1 - prop.crowdScale(count, 12_000, 1),
        });
        return sys.frame({ count, reseed: get('seed') });
      };
    },
  }),
});
