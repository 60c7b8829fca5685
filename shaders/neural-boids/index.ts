import { arrows, neuralPolicy, param, swarm, type Network, type ParamsFrame } from 'flockwork';
import { force, swarmLayout } from 'flockwork/std';
import { cursorParams, ownTopSpeed } from '../common/flyers.ts';
import * as spec from '../common/props.ts';
import { anyWay, currents, hue, shoals } from './parts.ts';
import weights from './weights.json';

/** The world that the network was trained in. Its inputs are scaled so that any other looks the same to it. */
const TRAINED = { perception: 0.1, offsetScale: 50, speed: 0.4, acceleration: 2 };
/** In an even crowd, this many boids are within sight. */
const NEIGHBORS = 12;
/** The perception, in canvas heights, below which boids are slower, to suit their size. */
const ROOMY = 0.05;

const colorSpace: typeof spec.colorSpace = { ...spec.colorSpace, default: 'oklch' };

export const policy = neuralPolicy({
  network: weights as Network,
  perception: param('perception'),
  offsetScale: param('offsetScale'),
  velocityScale: param('velocityScale'),
  accelerationScale: param('turnForce'),
});

const specs = {
  count: spec.count(4000),
  colorA: spec.color('One way', '#2fe0d0', 'The colour of a boid that heads one way.'),
  colorB: spec.color('The other', '#ff8a5c', 'The colour of one that heads the opposite way.'),
  colorSpace,
  agentShape: spec.baked(spec.choice('Shape', 'arrow', spec.ORIENTED_SHAPES, 'The shape of a boid.')),
  size: spec.slider('Size', 1.6, [0.5, 3], 'The size of a boid.'),
  trails: spec.trails,
  speed: spec.slider('Speed', 1, [0.2, 3], 'How fast they fly; 1 is 0.18 canvas heights a second, or less in a crowd.'),
  agility: spec.slider('Agility', 1, [0, 2], 'How hard the network may turn them. At 0 it is switched off.'),
  currents: spec.slider('Currents', 1, [0, 2], 'How much drifting currents fold and split the flock.'),
  cursorMode: spec.mode('Pointer', 'repel', ['none', 'attract', 'repel'], 'What the pointer does.'),
  cursorStrength: spec.slider('Pointer strength', 1, [0, 3], 'How strongly it does it.'),
  seed: spec.seed,
  ...policy.props,
};

export function params(props: spec.Values<typeof specs>, frame: ParamsFrame): spec.Params {
  const [count, { aspect }] = [Math.round(props.count), frame];
  const perception = Math.min(Math.sqrt((NEIGHBORS * aspect) / (Math.PI * Math.max(count, 1))), 0.085);
  const speed = 0.18 * props.speed * Math.min(perception / ROOMY, 1) ** 0.3;
  // How much faster than in training a boid crosses what it sees, and so must turn. Too sharp a turn overshoots.
  const tempo = Math.min(Math.max(speed / perception / (TRAINED.speed / TRAINED.perception), 0.6), 3);
  return {
    ...cursorParams(frame, props.cursorMode, 0.2, speed * 18 * props.cursorStrength),
    maxSpeed: speed,
    maxForce: speed * 3.5,
    currentForce: speed * 1.5 * props.currents,
    radius: (props.size / 512) * 1.8 * spec.crowdScale(count / aspect, 480),
    perception,
    offsetScale: (TRAINED.offsetScale * TRAINED.perception) / perception,
    velocityScale: TRAINED.speed / Math.max(speed, 1e-6),
    turnForce: (TRAINED.acceleration / TRAINED.speed) * speed * tempo * props.agility,
  };
}

/** Boids with no rules: a small network, trained to flock, turns each left or right. */
export const NeuralBoids = swarm({
  name: 'NeuralBoids',
  description: 'Boids with no rules: a small network, trained to flock, turns each left or right.',
  usesPointer: true,
  props: specs,
  params,
  spawn: { pos: shoals, vel: anyWay },
  edges: 'torus',
  maxSpeed: ownTopSpeed,
  maxForce: param('maxForce'),
  cruiseFloor: 0.9,
  agitation: false,
  steer: [policy, currents, force.cursorSteer(swarmLayout)],
  look: ({ agentShape, trails }) =>
    arrows({ shape: agentShape, radius: param('radius'), colorBy: hue, ...spec.rampOptions(trails) }),
}) as spec.Effect<typeof specs>;
