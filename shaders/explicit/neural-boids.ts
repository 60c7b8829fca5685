import { d, force, integrator, makeInit, renderAgents } from 'flockwork/std';
import { NeuralBoids as swarm, params, policy } from '../neural-boids/index.ts';
import { anyWay, currents, hue, shoals } from '../neural-boids/parts.ts';
import { COLORS, floats, RAMP_ARRAYS, rampOf, withExplicitForm } from './explicit-form.ts';

export const NeuralBoids = withExplicitForm(swarm, {
  params: {
    ...COLORS,
    ...floats('dt', 'domainX', 'maxSpeed', 'maxForce', 'currentForce', 'bodyR', 'trails'),
    ...floats('perception', 'offsetScale', 'velocityScale', 'turnForce'),
    ...floats('cursorX', 'cursorY', 'cursorMode', 'cursorRadius', 'cursorForce'),
  },
  arrays: { agents: d.vec4f, ...RAMP_ARRAYS },
  pipelines: (layout, props) => ({
    init: { kernel: makeInit(layout, { pos: shoals, vel: anyWay }) },
    update: {
      kernel: integrator.steering2d(layout, {
        forces: [policy, currents, force.cursorSteer(layout)],
        edges: 'torus',
        cruiseFloor: 0.9,
      }),
    },
    ...renderAgents.orientedWorld(layout, {
      shape: props.agentShape,
      comet: true,
      agitation: hue,
      ramp: rampOf(props),
    }),
  }),
  values: params,
});
