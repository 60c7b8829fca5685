import { d, force, integrator, makeUniformScatterInit, pointSlot, renderAgents } from 'flockwork/std';
import { FloatingParticles as swarm, lit, parallax, params, radiusIn, softness } from '../floating-particles.ts';
import { floats, withExplicitForm } from './explicit-form.ts';

export const FloatingParticles = withExplicitForm(swarm, {
  params: {
    color: d.vec4f,
    ...floats('domainX', 'overscan', 'dragMul', 'angleRad', 'angleVarRad', 'driftBase', 'speedVar'),
    ...floats('cursorX', 'cursorY', 'cursorRadSq', 'cursorForce'),
    ...floats('bodyR', 'softness', 'randomness', 'twinkle', 'nearShare', 'farScale', 'haze'),
  },
  arrays: { agents: d.vec4f, accumE: d.atomic(d.u32) },
  fragment: { fallback: 'child' },
  pipelines: (layout, { shape }) => ({
    init: { kernel: makeUniformScatterInit(layout) },
    update: { kernel: integrator.drift2d(layout, { drift: parallax, gust: force.cursorGust(layout) }) },
    ...renderAgents.pointWorld(layout, {
      shape,
      place: pointSlot.orbitalPlace(layout, { radius: 0.035, rate: 1.4 }),
      brightness: lit,
      softness,
      bodyRadius: radiusIn(1),
    }),
  }),
  values: (props, frame) => ({ ...params(props, frame), color: props.particleColor }),
});
