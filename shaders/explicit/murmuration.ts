import { column, d, integrator, makeInit, param, renderAgents } from 'flockwork/std';
import { firstPlace, firstVelocity, FORCES } from '../murmuration/flight.ts';
import { CENTER_Y, hawkParams, PERSPECTIVE } from '../murmuration/hawk.ts';
import { Murmuration as swarm, params, wings } from '../murmuration/index.ts';
import { sky } from '../murmuration/sky.ts';
import { COLORS, floats, RAMP_ARRAYS, rampOf, withExplicitForm } from './explicit-form.ts';

export const Murmuration = withExplicitForm(swarm, {
  params: {
    ...COLORS,
    skyTop: d.vec4f,
    skyHorizon: d.vec4f,
    hawk: d.vec3f,
    hawkPlace: d.vec2f,
    hawkVelocity: d.vec2f,
    ...floats('hawkSpan', 'hawkTime', 'fear', 'sky'),
    ...floats('maxSpeed', 'maxForce', 'sepW', 'aliW', 'cohW', 'phase', 'pace', 'span', 'thickness'),
    ...floats('centerX', 'centerYv', 'scale', 'size', 'softness', 'exposure'),
  },
  arrays: { pos: d.vec4f, vel: d.vec4f, agit: d.f32, ...RAMP_ARRAYS },
  maxNeighbors: 64,
  fragment: { compose: sky('params.colB', '(params.hawkTime - ctx.time)') },
  pipelines: (layout, props) => ({
    init: { kernel: makeInit(layout, { dims: 3, pos: firstPlace, vel: firstVelocity }) },
    update: {
      kernel: integrator.motion(layout, {
        dims: 3,
        forces: FORCES,
        world: { min: [-1.2, -0.7, -1.2], max: [1.2, 0.7, 1.2] },
        edges: 'open',
        maxSpeed: param('maxSpeed'),
        maxForce: param('maxForce'),
        agitation: { rest: 1.2, gain: 0.4, cool: 2.5 },
      }),
    },
    ...renderAgents.volume(layout, {
      shape: 'arrow',
      perspective: PERSPECTIVE,
      agitation: column('agit'),
      brightness: wings,
      ramp: rampOf(props),
    }),
  }),
  values(props, frame) {
    const own = params(props, frame);
    const view = { centerX: 0.5, centerYv: CENTER_Y, scale: own['fit'], size: Number(own['radius']) * 1024 };
    const hawk = { ...hawkParams(props, frame), hawkTime: frame.time + frame.dt };
    return { ...own, ...view, ...hawk, maxForce: 0.22, softness: 0, exposure: 1 };
  },
});
