import {
  agentFrame,
  agentSim,
  d,
  defineShader,
  force,
  integrator,
  makeBallCloudInit,
  makeCpuValueGetter,
  param,
  readAgentFrame,
  renderAgents,
  type PropSpec,
  type Color,
} from 'flockwork/std';
import { floats, growingLayout, RAMP_BUFFERS } from '../common/layout.ts';
import * as prop from '../common/props.ts';
import { eddies, lighting } from './look.ts';
import { chosenShape, fieldFor, isSolid, SHAPE_PARAMS, shapeParams, shapeProps } from './shape.ts';

const Params = d.struct({
  colA: d.vec4f,
  colB: d.vec4f,
  rot: d.mat3x3f,
  ...floats(...SHAPE_PARAMS),
  ...floats('dt', 'dragMul', 'spread', 'gridOffX', 'gridOffY', 'gridOffZ', 'agitation', 'eddySize', 'gravX', 'gravY'),
  ...floats('omegaX', 'omegaY', 'omegaZ', 'entrain', 'cursorX', 'cursorY', 'cursorRadSq', 'cursorForce'),
  ...floats('centerX', 'centerYv', 'scale', 'rotC', 'rotS', 'orbitYaw', 'orbitPitch'),
  ...floats('size', 'softness', 'exposure', 'speedColorK', 'sculpted'),
});
const layout = growingLayout(
  Params,
  { pos: d.vec4f, vel: d.vec4f, place: d.vec2u, density: d.atomic(d.u32), ...RAMP_BUFFERS },
  { outline: { storage: d.arrayOf(d.f32) } },
);

const GRID = 32;
const pressure = force.pressure(layout, { gridDim: GRID, domain: 1 });
const init = makeBallCloudInit(layout);

const ORIGINS = ['center', 'top-left', 'top-right', 'bottom-left', 'bottom-right'] as const;
const center: PropSpec<{ readonly x: number; readonly y: number }> = {
  default: { x: 0.5, y: 0.5 },
  transform(point) {
    if (Number.isFinite(point?.x) && Number.isFinite(point.y)) return { ...point };
    throw new TypeError('Give { x, y }, as shares of the canvas.');
  },
  description: 'Where the shape stands, as shares of the canvas.',
};

/** A swarm that fills a shape, a word or a logo, and morphs when it changes. */
export const Particles = defineShader({
  name: 'Particles',
  description: 'A swarm that fills a shape, a word or a logo, and morphs when it changes.',
  usesPointer: true,
  props: {
    count: prop.count(4000),
    ...shapeProps,
    depth: prop.slider('Depth', 0.18, [0.02, 0.6], 'The thickness of a flat shape; text and pictures get 0.3 of it.'),
    colorA: prop.color('Calm', '#8ec5ff', 'The colour of a particle at rest.'),
    colorB: prop.color('Excited', '#ff7ad9', 'The colour of a fast one, and of the shaded side.'),
    colorSpace: prop.colorSpace,
    particleShape: prop.baked(prop.choice('Particle', 'dot', prop.POINT_SHAPES, 'The shape of a particle.')),
    size: prop.slider('Size', 1.5, [0.6, 6], 'The size of a particle.'),
    softness: prop.share('Softness', 0.1, 'From a hard edge to a glow.'),
    exposure: prop.slider('Exposure', 1, [0.2, 3], 'How bright the swarm is.'),
    spread: prop.slider('Spread', 1, [0.1, 3], 'How hard particles press outward.'),
    agitation: prop.slider('Agitation', 0.12, [0, 1], 'How restless they are.'),
    damping: prop.slider('Damping', 0.4, [0, 1], 'How soon they settle.'),
    gravity: prop.slider('Gravity', 0, [-2, 2], 'A pull downward.'),
    mouseInfluence: prop.slider('Pointer strength', 2, [-5, 5], 'How hard the pointer pushes; below 0 it pulls.'),
    mouseRadius: prop.slider('Pointer radius', 0.2, [0.05, 0.8], 'How far it reaches, in canvas heights.'),
    center,
    origin: {
      default: 'center',
      choices: ORIGINS,
      description: 'The corner that `center` is measured from; `center` is as `top-left`.',
    },
    scale: prop.slider('Scale', 1, [0.1, 3], 'The size of the whole. It also shrinks to fit a narrow canvas.'),
    rotation: prop.angle('Rotation', 0, [0, 360], 'Degrees clockwise.'),
    orbit: prop.slider('Orbit', 0, [-90, 90], 'How fast the camera circles, in degrees a second.'),
    sway: prop.slider('Sway', 12, [0, 60], 'How far the camera swings to each side, in degrees.'),
    seed: prop.seed,
  },
  ...agentSim({
    layout,
    params: Params,
    output: { key: 'outTex' },
    externalKeys: ['outline'],
    bake: ({ getCpuValue }) => {
      const field = fieldFor(layout, chosenShape(getCpuValue));
      const forces = [
        force.fill(layout, { field, halfSize: [param('boxX'), param('boxY'), param('boxZ')], stiffness: 20 }),
        // Softer than the spring to an agent's place, so that no letter on the way can hold it back.
        force.containment(layout, {
          field,
          wall: { featherFrom: 0, featherTo: 0.01, base: 0, springK: 14 },
          entrainment: { featherHalf: 0.05 },
        }),
        pressure.force,
        eddies,
        force.turbulence(layout, { gain: 5 }),
        force.gravity(layout),
        force.cursorXY(layout),
      ];
      return {
        pipelines: {
          init: { kernel: init },
          clear: { kernel: pressure.clearKernel },
          density: { kernel: pressure.splatKernel },
          update: { kernel: integrator.forces3d(layout, { forces, maxSpeed: 3, posClamp: 1.9 }) },
          ...renderAgents.volume(layout, {
            ...lighting(field),
            shape: getCpuValue('particleShape') as string,
            ramp: { colorSpace: getCpuValue('colorSpace') as number },
          }),
        },
        initStep: 'init',
        program: ['clear', 'density', 'update', 'splat', 'resolve'],
      };
    },
    frame: (sys, { getCpuValue }) => {
      const get = makeCpuValueGetter(getCpuValue);
      return (frameParams) => {
        const frame = readAgentFrame(frameParams);
        const count = sys.resolveCount(get('count'), 0);
        const shape = chosenShape(getCpuValue);
        const sizes = shapeParams(shape, get('depth'));
        if (shape.outline) sys.bindExternal('outline', shape.outline.distances);

        const turn = {
          x: prop.radians(shape.rotX ?? 0),
          y: prop.radians(shape.rotY ?? 0),
          z: prop.radians(shape.rotZ ?? 0),
        };
        const fit = Math.min(1, (0.44 * frame.aspect) / sizes.boxX);
        const view = sys.remember('view', { turn, fit, slant: Number(isSolid(shape)), yaw: 0 });
        const omega = agentFrame.omegaFromRotationDeltas(view.turn, turn, frame.dt);
        // The camera glides to each new shape: solids are seen from a corner, flat ones head on.
        const ease = 1 - agentFrame.expDecay(4, frame.dt);
        view.turn = turn;
        view.fit = frameParams.tick === 0 ? fit : view.fit + (fit - view.fit) * ease;
        view.slant += (Number(isSolid(shape)) - view.slant) * ease;
        view.yaw = (view.yaw + get('orbit') * frame.dt) % 360;

        const [{ x, y }, origin] = [getCpuValue('center') as typeof center.default, getCpuValue('origin') as string];
        const placement = {
          centerX: origin.endsWith('right') ? 1 - x : x,
          centerY: origin.startsWith('bottom') ? 1 - y : y,
          scale: get('scale') * view.fit,
          rotation: prop.radians(get('rotation')),
        };
        const cursor = agentFrame.pointerToShapeLocal(frame, placement);
        const dither = agentFrame.r3SubCellOffset(frameParams.tick, 2 / GRID);
        sys.writeParams({
          colA: getCpuValue('colorA') as Color,
          colB: getCpuValue('colorB') as Color,
          rot: agentFrame.rotationMatrix(turn),
          ...sizes,
          dt: frame.dt,
          dragMul: agentFrame.expDecay(2.2 + 6 * get('damping'), frame.dt),
          spread: get('spread') * 0.02,
          gridOffX: dither.x,
          gridOffY: dither.y,
          gridOffZ: dither.z,
          agitation: get('agitation'),
          eddySize: shape.outline ? 0.3 : 1,
          gravX: 1.2 * get('gravity') * Math.sin(placement.rotation),
          gravY: -1.2 * get('gravity') * Math.cos(placement.rotation),
          ...agentFrame.entrainmentFromOmega(omega, { cap: 6, gainRate: 1, gainMax: 4 }),
          cursorX: cursor.x,
          cursorY: cursor.y,
          cursorRadSq: (get('mouseRadius') / (placement.scale || 1)) ** 2,
          cursorForce: 3 * get('mouseInfluence'),
          centerX: placement.centerX,
          centerYv: placement.centerY,
          scale: placement.scale,
          rotC: Math.cos(placement.rotation),
          rotS: Math.sin(placement.rotation),
          orbitYaw: prop.radians(view.yaw + 28 * view.slant + get('sway') * Math.sin(frame.time * 0.35)),
          orbitPitch: prop.radians(20 * view.slant),
          size: 1.9 * get('size') * prop.crowdScale(count, 4000, 0.26) * view.fit,
          softness: get('softness'),
          exposure: get('exposure') * 1.3,
          speedColorK: 2 / 3,
          sculpted: 1 - 0.6 * prop.crowdScale(count, 4000, 0.8),
        });
        return sys.frame({ count, reseed: get('seed') });
      };
    },
  }),
});
