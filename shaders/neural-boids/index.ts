import { neuralPolicy, type Network } from 'flockwork';
import {
  agentSim,
  d,
  defineShader,
  force,
  integrator,
  makeCpuValueGetter,
  makeInit,
  param,
  readAgentFrame,
  renderAgents,
  SIZE_REF_RES,
  type Color,
} from 'flockwork/std';
import { floats, growingLayout, RAMP_BUFFERS } from '../common/layout.ts';
import * as prop from '../common/props.ts';
import { anyWay, currents, hue, shoals } from './parts.ts';
import weights from './weights.json';

const Params = d.struct({
  colA: d.vec4f,
  colB: d.vec4f,
  ...floats('dt', 'domainX', 'maxSpeed', 'maxForce', 'currentForce', 'bodyR', 'trails'),
  ...floats('perception', 'offsetScale', 'velocityScale', 'turnForce'),
  ...floats('cursorX', 'cursorY', 'cursorMode', 'cursorRadius', 'cursorForce'),
});
const layout = growingLayout(Params, { agents: d.vec4f, ...RAMP_BUFFERS });

/** The world that the network was trained in. Its inputs are scaled so that any other looks the same to it. */
const TRAINED = { perception: 0.1, offsetScale: 50, speed: 0.4, acceleration: 2 };
/** In an even crowd, this many boids are within sight. */
const NEIGHBORS = 12;
/** The perception, in canvas heights, below which boids are slower, to suit their size. */
const ROOMY = 0.05;

const colorSpace: typeof prop.colorSpace = { ...prop.colorSpace, default: 'oklch' };

const policy = neuralPolicy({
  network: weights as Network,
  perception: param('perception'),
  offsetScale: param('offsetScale'),
  velocityScale: param('velocityScale'),
  accelerationScale: param('turnForce'),
});
const init = makeInit(layout, { pos: shoals, vel: anyWay });
const update = integrator.steering2d(layout, {
  forces: [policy, currents, force.cursorSteer(layout)],
  edges: 'torus',
  cruiseFloor: 0.9,
});

/** Boids with no rules: a small network, trained to flock, turns each left or right. */
export const NeuralBoids = defineShader({
  name: 'NeuralBoids',
  description: 'Boids with no rules: a small network, trained to flock, turns each left or right.',
  usesPointer: true,
  props: {
    count: prop.count(4000),
    colorA: prop.color('One way', '#2fe0d0', 'The colour of a boid that heads one way.'),
    colorB: prop.color('The other', '#ff8a5c', 'The colour of one that heads the opposite way.'),
    colorSpace,
    agentShape: prop.baked(prop.choice('Shape', 'arrow', prop.ORIENTED_SHAPES, 'The shape of a boid.')),
    size: prop.slider('Size', 1.6, [0.5, 3], 'The size of a boid.'),
    trails: prop.trails,
    speed: prop.slider(
      'Speed',
      1,
      [0.2, 3],
      'How fast they fly; 1 is 0.18 canvas heights a second, or less in a crowd.',
    ),
    agility: prop.slider('Agility', 1, [0, 2], 'How hard the network may turn them. At 0 it is switched off.'),
    currents: prop.slider('Currents', 1, [0, 2], 'How much drifting currents fold and split the flock.'),
    cursorMode: prop.mode('Pointer', 'repel', ['none', 'attract', 'repel'], 'What the pointer does.'),
    cursorStrength: prop.slider('Pointer strength', 1, [0, 3], 'How strongly it does it.'),
    seed: prop.seed,
    ...policy.props,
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
          agitation: hue,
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
        const perception = Math.min(Math.sqrt((NEIGHBORS * aspect) / (Math.PI * Math.max(count, 1))), 0.085);
        const speed = 0.18 * get('speed') * Math.min(perception / ROOMY, 1) ** 0.3;
        // How much faster than in training a boid crosses what it sees, and so must turn. Too sharp a turn overshoots.
        const tempo = Math.min(Math.max(speed / perception / (TRAINED.speed / TRAINED.perception), 0.6), 3);
        sys.writeParams({
          colA: getCpuValue('colorA') as Color,
          colB: getCpuValue('colorB') as Color,
          dt,
          domainX: aspect,
          maxSpeed: speed,
          maxForce: speed * 3.5,
          currentForce: speed * 1.5 * get('currents'),
          bodyR: ((get('size') * 2) / SIZE_REF_RES) * 1.8 * prop.crowdScale(count / aspect, 480),
          trails: get('trails') * 0.92,
          perception,
          offsetScale: (TRAINED.offsetScale * TRAINED.perception) / perception,
          velocityScale: TRAINED.speed / Math.max(speed, 1e-6),
          turnForce: (TRAINED.acceleration / TRAINED.speed) * speed * tempo * get('agility'),
          cursorX: pointerX * aspect,
          cursorY: pointerY,
          cursorMode: get('cursorMode'),
          cursorRadius: 0.2,
          cursorForce: speed * 18 * get('cursorStrength'),
        });
        return sys.frame({ count, reseed: get('seed') });
      };
    },
  }),
});
