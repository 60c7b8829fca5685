import { camera, column, compose, d, look, param, part, swarm, volume, type ParamsFrame } from 'flockwork';
import * as spec from '../common/props.ts';
import { firstPlace, firstVelocity, FORCES } from './flight.ts';
import { CENTER_Y, framing, hawkParams, PERSPECTIVE } from './hawk.ts';
import { sky } from './sky.ts';

/** A bird that banks shows its wings to the ground, so a turn passes through the flock as a dark wave. */
export const wings = part({
  name: 'wings',
  inputs: { bank: column('agit') },
  type: d.f32,
  value: 'return 0.7 + 1.3 * input.bank;',
});

const specs = {
  count: {
    ...spec.count(1_000_000),
    description: 'How many birds. Unless you set it, a weaker device gets fewer.',
    defaultByGpu: { modest: 200_000, mobile: 60_000, software: 20_000 },
  },
  colorA: spec.color('Level', '#1d1b33', 'The colour of a bird in level flight.'),
  colorB: spec.color('Banking', '#08060f', 'The colour of one that banks, and of the hawk and the trees.'),
  colorSpace: spec.colorSpace,
  size: spec.slider('Size', 1, [0.3, 3], 'The size of a bird.'),
  speed: spec.slider('Speed', 1, [0.3, 2], 'How fast they fly.'),
  separation: spec.slider('Separation', 1.5, [0, 3], 'How hard birds keep apart.'),
  alignment: spec.slider('Alignment', 1.5, [0, 3], 'How hard they match headings.'),
  cohesion: spec.slider('Cohesion', 1, [0, 3], 'How hard they keep together.'),
  folding: spec.slider('Folding', 1, [0, 2], 'From a round cloud to a thin, folded sheet.'),
  hawk: spec.slider('Hawk', 1, [0, 2], 'How much they fear the hawk; at 0 there is none.'),
  sky: spec.share('Sky', 1, 'The opacity of the sky; at 0 the birds fly over the page.'),
  skyTop: spec.color('Sky above', '#5670a8', 'The colour overhead.'),
  skyHorizon: spec.color('Sky below', '#ffb883', 'The colour at the horizon.'),
  seed: spec.seed,
};

export function params(props: spec.Values<typeof specs>, { aspect }: ParamsFrame): spec.Params {
  const { scale, span } = framing(aspect);
  return {
    skyTop: props.skyTop,
    skyHorizon: props.skyHorizon,
    silhouette: props.colorB,
    sky: props.sky,
    fear: props.hawk * 3.5,
    maxSpeed: 0.5 * props.speed,
    sepW: props.separation,
    aliW: props.alignment,
    cohW: props.cohesion,
    pace: props.speed,
    span,
    thickness: 0.22 * 0.15 ** props.folding,
    fit: scale,
    radius: (2.5 * props.size * scale * spec.crowdScale(Math.round(props.count), 4000, 0.45)) / 1024,
  };
}

/** Starlings at dusk, with a hawk. */
export const Murmuration = swarm({
  name: 'Murmuration',
  description: 'Starlings at dusk. The hawk hunts by itself, or follows the pointer.',
  usesPointer: true,
  props: specs,
  params: [params, hawkParams],
  world: [2.4, 1.4, 2.4],
  edges: 'open',
  spawn: { pos: firstPlace, vel: firstVelocity },
  maxSpeed: param('maxSpeed'),
  maxForce: 0.22,
  // A starling heeds about seven neighbours, however dense the flock.
  maxNeighbors: 64,
  agitation: { rest: 1.2, gain: 0.4, cool: 2.5 },
  steer: FORCES,
  look: look({
    camera: camera({ scale: param('fit'), center: [0.5, CENTER_Y], pitch: 0, orbit: 0, perspective: PERSPECTIVE }),
    layers: [
      volume({ shape: 'arrow', radius: param('radius'), comet: false, brightness: wings, ...spec.rampOptions(0) }),
    ],
    post: [compose(sky('params.silhouette', 'ctx.lag'))],
  }),
}) as spec.Effect<typeof specs>;
