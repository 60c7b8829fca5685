import { arrows, d, flock, param, part, prop, swarm, time, unit, wave, type ParamsFrame } from 'flockwork';
import { force, spawn, swarmLayout } from 'flockwork/std';
import { cursorParams, ownTopSpeed } from './common/flyers.ts';
import * as spec from './common/props.ts';

/** Drifting patches of sky in which birds veer left or right. Left alone, a flock settles into one even sheet. */
export const whims = part({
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

const specs = {
  count: spec.count(2000),
  colorA: spec.color('Calm', '#8ec5ff', 'The colour of a calm bird.'),
  colorB: spec.color('Excited', '#ff7ad9', 'The colour of a bird that is turning hard.'),
  colorSpace: spec.colorSpace,
  agentShape: spec.baked(spec.choice('Shape', 'arrow', spec.ORIENTED_SHAPES, 'The shape of a bird.')),
  size: spec.slider('Size', 1.5, [0.5, 3], 'The size of a bird.'),
  trails: spec.trails,
  speed: spec.slider('Speed', 2, [0.2, 5], 'Top speed; 1 is 0.13 canvas heights a second.'),
  separation: spec.slider('Separation', 1.7, [0, 3], 'How hard birds keep apart.'),
  alignment: spec.slider('Alignment', 1.5, [0, 3], 'How hard they match headings.'),
  cohesion: spec.slider('Cohesion', 1, [0, 3], 'How hard they keep together.'),
  perception: spec.slider('Perception', 0.12, [0.05, 0.35], 'How far they see, in canvas heights.'),
  whim: spec.slider('Whim', 1, [0, 2], 'How much the flock swirls and splits by itself.'),
  cursorMode: spec.mode('Pointer', 'repel', ['none', 'attract', 'repel'], 'What the pointer does.'),
  cursorStrength: spec.slider('Pointer strength', 1.5, [0, 3], 'How strongly it does it.'),
  seed: spec.seed,
};

export function params(
  { count, size, speed, whim, cursorMode, cursorStrength }: spec.Values<typeof specs>,
  frame: ParamsFrame,
): spec.Params {
  const maxSpeed = 0.13 * speed;
  return {
    ...cursorParams(frame, cursorMode, 0.22, maxSpeed * 12 * cursorStrength),
    maxSpeed,
    maxForce: maxSpeed * 3.5,
    margin: 0.07,
    turnForce: maxSpeed * 2.2,
    whimForce: maxSpeed * 2 * whim,
    // A size below the default also lowers the least size.
    radius: (Math.max(size, 1.5) / 512) * spec.crowdScale(Math.round(count), 4000),
    smallness: Math.min(size / 1.5, 1),
  };
}

/** A flock that wheels across the canvas and flashes as it scatters from the pointer. */
export const Boids = swarm({
  name: 'Boids',
  description: 'A flock that wheels across the canvas, and flashes as it scatters from the pointer.',
  usesPointer: true,
  props: specs,
  params,
  spawn: spawn.clusters(),
  maxSpeed: ownTopSpeed,
  maxForce: param('maxForce'),
  cruiseFloor: 0.35,
  restitution: 0.6,
  agitation: { rest: 0.8, gain: 0.7, cool: 1.3 },
  steer: [
    flock({
      radius: prop('perception'),
      separation: prop('separation'),
      alignment: prop('alignment'),
      cohesion: prop('cohesion'),
    }),
    force.cursorSteer(swarmLayout),
    force.wallBank(swarmLayout),
    whims,
  ],
  look: ({ agentShape, trails }) =>
    arrows({
      shape: agentShape,
      radius: param('radius'),
      minSize: '3.3px',
      scale: param('smallness'),
      ...spec.rampOptions(trails),
    }),
}) as spec.Effect<typeof specs>;
