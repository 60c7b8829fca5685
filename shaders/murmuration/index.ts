import {
  agentSim,
  column,
  d,
  defineShader,
  integrator,
  makeCpuValueGetter,
  makeInit,
  param,
  part,
  readAgentFrame,
  renderAgents,
  type Color,
} from 'flockwork/std';
import { floats, growingLayout, RAMP_BUFFERS } from '../common/layout.ts';
import * as prop from '../common/props.ts';
import { firstPlace, firstVelocity, FORCES } from './flight.ts';
import { fly, HAWK_AT_START, quarry } from './hawk.ts';
import { SKY } from './sky.ts';

const Params = d.struct({
  colA: d.vec4f,
  colB: d.vec4f,
  skyTop: d.vec4f,
  skyHorizon: d.vec4f,
  hawk: d.vec3f,
  hawkPlace: d.vec2f,
  hawkVelocity: d.vec2f,
  ...floats('hawkSpan', 'hawkTime', 'fear', 'sky'),
  ...floats('maxSpeed', 'maxForce', 'sepW', 'aliW', 'cohW', 'phase', 'pace', 'span', 'thickness'),
  ...floats('centerX', 'centerYv', 'scale', 'size', 'softness', 'exposure'),
});
const layout = growingLayout(Params, { pos: d.vec4f, vel: d.vec4f, agit: d.f32, ...RAMP_BUFFERS });

const PERSPECTIVE = 0.35;
const CENTER_Y = 0.46;

const init = makeInit(layout, { dims: 3, pos: firstPlace, vel: firstVelocity });
const update = integrator.motion(layout, {
  dims: 3,
  forces: FORCES,
  world: { min: [-1.2, -0.7, -1.2], max: [1.2, 0.7, 1.2] },
  edges: 'open',
  maxSpeed: param('maxSpeed'),
  maxForce: param('maxForce'),
  agitation: { rest: 1.2, gain: 0.4, cool: 2.5 },
});

/** A bird that banks shows its wings to the ground, so a turn passes through the flock as a dark wave. */
const wings = part({
  name: 'wings',
  inputs: { bank: column('agit') },
  type: d.f32,
  value: 'return 0.7 + 1.3 * input.bank;',
});

/** Starlings at dusk, with a hawk. */
export const Murmuration = defineShader({
  name: 'Murmuration',
  description: 'Starlings at dusk. The hawk hunts by itself, or follows the pointer.',
  usesPointer: true,
  props: {
    count: {
      ...prop.count(1_000_000),
      description: 'How many birds. Unless you set it, a weaker device gets fewer.',
      defaultByGpu: { modest: 200_000, mobile: 60_000, software: 20_000 },
    },
    colorA: prop.color('Level', '#1d1b33', 'The colour of a bird in level flight.'),
    colorB: prop.color('Banking', '#08060f', 'The colour of one that banks, and of the hawk and the trees.'),
    colorSpace: prop.colorSpace,
    size: prop.slider('Size', 1, [0.3, 3], 'The size of a bird.'),
    speed: prop.slider('Speed', 1, [0.3, 2], 'How fast they fly.'),
    separation: prop.slider('Separation', 1.5, [0, 3], 'How hard birds keep apart.'),
    alignment: prop.slider('Alignment', 1.5, [0, 3], 'How hard they match headings.'),
    cohesion: prop.slider('Cohesion', 1, [0, 3], 'How hard they keep together.'),
    folding: prop.slider('Folding', 1, [0, 2], 'From a round cloud to a thin, folded sheet.'),
    hawk: prop.slider('Hawk', 1, [0, 2], 'How much they fear the hawk; at 0 there is none.'),
    sky: prop.share('Sky', 1, 'The opacity of the sky; at 0 the birds fly over the page.'),
    skyTop: prop.color('Sky above', '#5670a8', 'The colour overhead.'),
    skyHorizon: prop.color('Sky below', '#ffb883', 'The colour at the horizon.'),
    seed: prop.seed,
  },
  ...agentSim({
    layout,
    params: Params,
    // A starling heeds about seven neighbours, however dense the flock.
    maxNeighbors: 64,
    output: { key: 'outTex' },
    fragment: { compose: SKY },
    bake: ({ getCpuValue }) => ({
      pipelines: {
        init: { kernel: init },
        update: { kernel: update },
        ...renderAgents.volume(layout, {
          shape: 'arrow',
          perspective: PERSPECTIVE,
          agitation: column('agit'),
          brightness: wings,
          ramp: { colorSpace: getCpuValue('colorSpace') as number },
        }),
      },
      initStep: 'init',
      program: ['update', 'splat', 'resolve'],
    }),
    frame: (sys, { getCpuValue }) => {
      const get = makeCpuValueGetter(getCpuValue);
      return (frameParams) => {
        const { dt, time, aspect, pointerSeen, pointerX, pointerY } = readAgentFrame(frameParams);
        const count = sys.resolveCount(get('count'), 0);
        const pace = get('speed');
        const scale = Math.min(1, aspect * 1.2);
        const span = Math.min(Math.max(aspect / 2 / scale - 0.33, 0.2), 0.62);
        // Each seed joins the route somewhere else.
        const flight = sys.remember('flight', { phase: Math.abs(get('seed') * 37.7) % 1000 });
        const { phase } = flight;
        flight.phase += pace * dt;

        const hawk = sys.remember('hawk', HAWK_AT_START);
        const guided = pointerSeen && Math.max(Math.abs(pointerX - 0.5), Math.abs(pointerY - 0.5)) < 0.5;
        const pointed = d.vec3f(((pointerX - 0.5) * aspect) / scale, (CENTER_Y - pointerY) / scale, 0);
        fly(hawk, guided ? pointed : quarry(phase, span), 0.42 * pace, dt);
        const [hawkX, hawkY, hawkZ] = hawk.pos;
        const nearness = scale / Math.max(1 - PERSPECTIVE * hawkZ, 0.3);

        sys.writeParams({
          colA: getCpuValue('colorA') as Color,
          colB: getCpuValue('colorB') as Color,
          skyTop: getCpuValue('skyTop') as Color,
          skyHorizon: getCpuValue('skyHorizon') as Color,
          hawkPlace: d.vec2f(hawkX * nearness, CENTER_Y - hawkY * nearness),
          hawkVelocity: d.vec2f(hawk.vel[0], -hawk.vel[1]).mul(nearness),
          hawkSpan: get('hawk') > 0 ? 0.016 * nearness : 0,
          hawkTime: time + dt,
          hawk: d.vec3f(...hawk.pos),
          fear: get('hawk') * 3.5,
          sky: get('sky'),
          maxSpeed: 0.5 * pace,
          maxForce: 0.22,
          sepW: get('separation'),
          aliW: get('alignment'),
          cohW: get('cohesion'),
          phase,
          pace,
          span,
          thickness: 0.22 * 0.15 ** get('folding'),
          centerX: 0.5,
          centerYv: CENTER_Y,
          scale,
          size: 2.5 * get('size') * scale * prop.crowdScale(count, 4000, 0.45),
          softness: 0,
          exposure: 1,
        });
        return sys.frame({ count, reseed: get('seed') });
      };
    },
  }),
});
