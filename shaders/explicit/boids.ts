import { d, force, integrator, makeClusterFormationInit, renderAgents } from 'flockwork/std';
import { Boids as swarm, params, whims } from '../boids.ts';
import { crowdScale } from '../common/props.ts';
import { COLORS, floats, RAMP_ARRAYS, rampOf, withExplicitForm } from './explicit-form.ts';

export const Boids = withExplicitForm(swarm, {
  params: {
    ...COLORS,
    ...floats('dt', 'domainX', 'maxSpeed', 'maxForce', 'margin', 'turnForce', 'whimForce', 'bodyR', 'trails'),
    ...floats('perceptionSq', 'sepRadiusSq', 'sepW', 'aliW', 'cohW'),
    ...floats('cursorX', 'cursorY', 'cursorMode', 'cursorRadius', 'cursorForce'),
  },
  arrays: { agents: d.vec4f, agit: d.f32, ...RAMP_ARRAYS },
  pipelines: (layout, props) => ({
    init: { kernel: makeClusterFormationInit(layout) },
    update: {
      kernel: integrator.steering2d(layout, {
        forces: [force.flocking(layout), force.cursorSteer(layout), force.wallBank(layout), whims],
        agitation: { rest: 0.8, gain: 0.7, cool: 1.3 },
        cruiseFloor: 0.35,
      }),
    },
    ...renderAgents.orientedWorld(layout, { shape: props.agentShape, comet: true, ramp: rampOf(props) }),
  }),
  values: (props, frame) => ({
    ...params(props, frame),
    bodyR: (props.size / 512) * crowdScale(props.count, 4000),
    perceptionSq: props.perception ** 2,
    sepRadiusSq: (props.perception / 2) ** 2,
    sepW: props.separation,
    aliW: props.alignment,
    cohW: props.cohesion,
  }),
});
