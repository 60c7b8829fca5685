import { d, integrator, makeEvenScatterInit, renderAgents, stableFluid } from 'flockwork/std';
import { dye, heat, lengthBySpeed, params, ParticleFlow as swarm } from '../particle-flow.ts';
import { COLORS, floats, RAMP_ARRAYS, rampOf, withExplicitForm } from './explicit-form.ts';

export const ParticleFlow = withExplicitForm(swarm, {
  params: {
    ...COLORS,
    ...floats('cursorX', 'cursorY', 'stirX', 'stirY', 'stirRadius', 'stirForce', 'swirl', 'fade', 'ambient'),
    ...floats('domainX', 'overscan', 'advect', 'bodyR', 'trails', 'speedNorm', 'marbling'),
  },
  arrays: { agents: d.vec4f, flow: d.vec2f, ...RAMP_ARRAYS },
  pipelines: (layout, props) => ({
    init: { kernel: makeEvenScatterInit(layout) },
    fluid: stableFluid(layout, { gridN: 256 }),
    update: { kernel: integrator.advect2d(layout, { gridN: 256, inertiaRate: 6, homeRate: 1.8 }) },
    ...renderAgents.orientedWorld(layout, {
      shape: props.shape,
      comet: true,
      stretch: props.shape === 'streak' ? lengthBySpeed : 1,
      agitation: heat,
      brightness: dye,
      ramp: rampOf(props),
    }),
  }),
  values: params,
});
