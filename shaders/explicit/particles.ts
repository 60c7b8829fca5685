import { agentFrame, d, force, integrator, makeBallCloudInit, renderAgents } from 'flockwork/std';
import { radians } from '../common/props.ts';
import { forcesIn, params, Particles as swarm } from '../particles/index.ts';
import { lighting } from '../particles/look.ts';
import { chosenShape, fieldFor, turnOf } from '../particles/shape.ts';
import { GRID, viewParams } from '../particles/view.ts';
import { COLORS, floats, RAMP_ARRAYS, rampOf, withExplicitForm } from './explicit-form.ts';

export const Particles = withExplicitForm(swarm, {
  params: {
    ...COLORS,
    rot: d.mat3x3f,
    ...floats('halfDepth', 'saRadius', 'saSides', 'saRounding', 'saInnerRatio', 'saRotation', 'saHeight', 'saOffset'),
    ...floats('saAperture', 'boxX', 'boxY', 'boxZ'),
    ...floats('dt', 'dragMul', 'spread', 'gridOffX', 'gridOffY', 'gridOffZ', 'agitation', 'eddySize', 'gravX', 'gravY'),
    ...floats('omegaX', 'omegaY', 'omegaZ', 'entrain', 'cursorX', 'cursorY', 'cursorRadSq', 'cursorForce'),
    ...floats('centerX', 'centerYv', 'scale', 'rotC', 'rotS', 'orbitYaw', 'orbitPitch'),
    ...floats('size', 'softness', 'exposure', 'speedColorK', 'sculpted'),
  },
  arrays: { pos: d.vec4f, vel: d.vec4f, place: d.vec2u, density: d.atomic(d.u32), ...RAMP_ARRAYS },
  entries: { outline: { storage: d.arrayOf(d.f32) } },
  externalKeys: ['outline'],
  pipelines(layout, props) {
    if (props.picture)
      throw new TypeError('The prop "picture" needs Particles itself, and not an agentSim built on it. Use extend().');
    const field = fieldFor(props);
    const pressure = force.pressure(layout, { gridDim: GRID, domain: 1 });
    const { brightness, colorBy: agitation } = lighting(field);
    const forces = forcesIn(field, pressure.force);
    return {
      init: { kernel: makeBallCloudInit(layout) },
      clear: { kernel: pressure.clearKernel },
      density: { kernel: pressure.splatKernel },
      update: { kernel: integrator.forces3d(layout, { forces, maxSpeed: 3, posClamp: 1.9 }) },
      ...renderAgents.volume(layout, { brightness, agitation, shape: props.particleShape, ramp: rampOf(props) }),
    };
  },
  values(props, frame) {
    const [own, view, roll] = [params(props, frame), viewParams(props, frame), radians(props.rotation)];
    return {
      ...own,
      ...view,
      rot: agentFrame.rotationMatrix(turnOf(chosenShape(props))),
      centerX: view['middleX'],
      centerYv: view['middleY'],
      scale: view['fitted'],
      rotC: Math.cos(roll),
      rotS: Math.sin(roll),
      orbitYaw: view['turn'],
      orbitPitch: view['tilt'],
      size: view['radius']! * 1024,
      softness: props.softness,
      exposure: own['gain'],
    };
  },
});
