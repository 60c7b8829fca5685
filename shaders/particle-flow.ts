import { arrows, d, param, part, random, swarm, wave, type ParamsFrame } from 'flockwork';
import { evenHome, motion, std } from 'flockwork/std';
import * as spec from './common/props.ts';

/** A fluid keeps an even crowd even, so a dense one would show nothing. Bands of dye, by home, show its folds. */
export const dye = part({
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
export const heat = part({
  name: 'heat',
  inputs: { speedNorm: param('speedNorm') },
  type: d.f32,
  value: 'return smoothstep(0.25, 1.0, length(agent.vel) / input.speedNorm);',
});

export const lengthBySpeed = part({
  name: 'lengthBySpeed',
  inputs: { speedNorm: param('speedNorm') },
  type: d.f32,
  value: 'return 1.0 + 3.5 * sqrt(saturate(length(agent.vel) / input.speedNorm));',
});

const specs = {
  count: spec.count(6000),
  colorA: spec.color('Calm', '#8ec5ff', 'The colour of a slow mote.'),
  colorB: spec.color('Excited', '#ffd98e', 'The colour of a fast one.'),
  colorSpace: spec.colorSpace,
  shape: spec.baked(spec.choice('Shape', 'streak', spec.ORIENTED_SHAPES, 'The shape of a mote.')),
  size: spec.slider('Size', 1.2, [0.3, 3], 'The size of a mote.'),
  trails: spec.trails,
  speed: spec.slider('Speed', 1, [0.2, 3], "The motes' speed, as a multiple of the fluid's."),
  force: spec.slider('Force', 1, [0, 3], 'How hard the pointer stirs.'),
  swirl: spec.slider('Swirl', 25, [0, 60], 'How much small eddies are kept alive.'),
  momentum: spec.share('Momentum', 0.6, 'How long the fluid keeps moving.'),
  ambient: spec.slider('Wind', 0.15, [0, 1], 'A wandering wind that needs no pointer.'),
  seed: spec.seed,
};

export function params(
  props: spec.Values<typeof specs>,
  { aspect, pointerX, pointerY, pointerDeltaX, pointerDeltaY }: ParamsFrame,
): spec.Params {
  const crowd = Math.round(props.count) / (aspect / 1.78);
  return {
    cursorX: pointerX * aspect,
    cursorY: pointerY,
    stirX: pointerDeltaX * aspect,
    stirY: pointerDeltaY,
    stirRadius: 0.16,
    stirForce: props.force,
    swirl: props.swirl,
    fade: 4 * (0.05 / 4) ** props.momentum,
    ambient: props.ambient * 0.5,
    domainX: aspect,
    overscan: 0.02,
    advect: props.speed,
    radius: ((1.45 * props.size) / 1024) * spec.crowdScale(crowd, 8000, 0.36),
    speedNorm: 0.35,
    marbling: 1 - spec.crowdScale(crowd, 16_000, 0.9),
  };
}

/** Motes carried by a fluid that the pointer stirs. */
export const ParticleFlow = swarm({
  name: 'ParticleFlow',
  description: 'Motes carried by a fluid. Stir it with the pointer.',
  usesPointer: true,
  props: specs,
  params,
  spawn: { pos: evenHome(), vel: 0 },
  motion: motion.fluid(),
  look: ({ shape, trails }) =>
    arrows({
      shape,
      radius: param('radius'),
      stretch: shape === 'streak' ? lengthBySpeed : 1,
      colorBy: heat,
      brightness: dye,
      ...spec.rampOptions(trails),
    }),
}) as spec.Effect<typeof specs>;
