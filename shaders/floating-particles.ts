import {
  d,
  motes,
  param,
  part,
  prop,
  random,
  swarm,
  time,
  wave,
  type Input,
  type ParamsFrame,
  type Value,
} from 'flockwork';
import { agentFrame, drift, force, motion, pointSlot, spawn, std, swarmLayout } from 'flockwork/std';
import * as spec from './common/props.ts';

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
export const parallax = part({
  name: 'parallax',
  inputs: { drift: drift.variedHeading(swarmLayout), nearness },
  force: 'return input.drift * mix(0.25, 1.0, input.nearness);',
});

/** Fine dust shows only where slow shafts of light cross it. Evenly lit, a million motes are a grey wall. */
export const lit = part({
  name: 'lit',
  inputs: { twinkle: pointSlot.twinkleBrightness(swarmLayout, { freq: 2 }), nearness, blur, time, haze: param('haze') },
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

/** A mote's radius, as a multiple of `unit`. */
export function radiusIn(unit: Input): Value<number> {
  return part({
    name: 'scale',
    inputs: { radius: pointSlot.presenceRadius(swarmLayout), usual: unit, nearness, blur },
    type: d.f32,
    value: 'return input.radius / input.usual * (input.nearness + 5.0 * input.blur);',
  });
}

export const softness = part({
  name: 'softness',
  inputs: { blur, least: param('softness') },
  type: d.f32,
  value: 'return max(input.least, input.blur * 0.6);',
});

const specs = {
  count: spec.count(1200),
  particleColor: spec.color('Colour', '#ffffff', 'The colour of the motes.'),
  shape: spec.baked(spec.choice('Shape', 'dot', spec.POINT_SHAPES, 'The shape of a mote.')),
  particleSize: spec.slider('Size', 1.2, [0.3, 4], 'The size of a mote.'),
  softness: spec.share('Softness', 0.1, 'From a hard edge to a glow.'),
  speed: spec.slider('Speed', 0.25, [0, 1], 'How fast they drift; 1 is 0.48 canvas heights a second.'),
  angle: spec.angle('Direction', 90, [0, 360], 'Where they drift, in degrees: 0 is left and 90 is up.'),
  speedVariance: spec.slider('Speed variance', 0.3, [0, 1], 'How much their speeds differ.'),
  angleVariance: spec.slider('Direction variance', 30, [0, 180], 'How far a heading may differ, in degrees.'),
  randomness: spec.slider('Randomness', 0.25, [0, 1], 'How much each circles as it goes.'),
  twinkle: spec.share('Twinkle', 0.5, 'How deeply they pulse.'),
  cursorStrength: spec.slider('Pointer strength', 0, [0, 1], 'How hard the pointer blows them aside.'),
  seed: spec.seed,
};

export function params(props: spec.Values<typeof specs>, { dt, aspect, pointerX, pointerY }: ParamsFrame): spec.Params {
  const count = Math.round(props.count);
  return {
    domainX: aspect,
    overscan: 0.05,
    dragMul: agentFrame.expDecay(1.1, dt),
    angleRad: spec.radians(props.angle + 180),
    angleVarRad: spec.radians(props.angleVariance),
    driftBase: 0.48 * props.speed,
    speedVar: props.speedVariance,
    cursorX: pointerX * aspect,
    cursorY: pointerY,
    cursorRadSq: 0.22 ** 2,
    cursorForce: 3.5 * props.cursorStrength,
    bodyR: props.particleSize / 512,
    // A size below the default also lowers the least size.
    usualRadius: Math.max(props.particleSize, 1.2) / 512,
    softness: props.softness,
    randomness: props.randomness,
    twinkle: props.twinkle,
    nearShare: Math.min(FOREGROUND / count, 1),
    farScale: spec.crowdScale(count, 12_000, 0.45),
    haze: 1 - spec.crowdScale(count, 12_000, 1),
  };
}

/** Twinkling motes that drift over the page, or over a child. */
export const FloatingParticles = swarm({
  name: 'FloatingParticles',
  description: 'Twinkling motes that drift over the page or a picture.',
  usesPointer: true,
  props: specs,
  params,
  spawn: spawn.scatter(),
  motion: motion.drift({ drift: parallax, gust: force.cursorGust(swarmLayout) }),
  look: ({ shape }) =>
    motes({
      shape,
      color: prop('particleColor'),
      place: pointSlot.orbitalPlace(swarmLayout),
      radius: param('usualRadius'),
      minSize: '3.4px',
      scale: radiusIn(param('usualRadius')),
      brightness: lit,
      softness,
    }),
}) as spec.Effect<typeof specs>;
