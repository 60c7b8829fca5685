import { camera, look, param, prop, swarm, volume, type ParamsFrame } from 'flockwork';
import { agentFrame, force, spawn, swarmLayout, type Force, type PropSpec, type ShapeField } from 'flockwork/std';
import * as spec from '../common/props.ts';
import { eddies, lighting } from './look.ts';
import { pictureLayer, toPicture } from './picture.ts';
import { chosenShape, fieldFor, shapeParams, shapeProps } from './shape.ts';
import { GRID, viewParams } from './view.ts';

const ORIGINS = ['center', 'top-left', 'top-right', 'bottom-left', 'bottom-right'] as const;
const center: PropSpec<{ readonly x: number; readonly y: number }> = {
  default: { x: 0.5, y: 0.5 },
  transform(point) {
    if (Number.isFinite(point?.x) && Number.isFinite(point.y)) return { ...point };
    throw new TypeError('Give { x, y }, as shares of the canvas.');
  },
  description: 'Where the shape stands, as shares of the canvas.',
};

const specs = {
  count: spec.count(4000),
  ...shapeProps,
  depth: spec.slider('Depth', 0.18, [0.02, 0.6], 'The thickness of a flat shape; text and pictures get 0.3 of it.'),
  colorA: spec.color('Calm', '#8ec5ff', 'The colour of a particle at rest.'),
  colorB: spec.color('Excited', '#ff7ad9', 'The colour of a fast one, and of the shaded side.'),
  colorSpace: spec.colorSpace,
  particleShape: spec.baked(spec.choice('Particle', 'dot', spec.POINT_SHAPES, 'The shape of a particle.')),
  size: spec.slider('Size', 1.5, [0.6, 6], 'The size of a particle.'),
  softness: spec.share('Softness', 0.1, 'From a hard edge to a glow.'),
  exposure: spec.slider('Exposure', 1, [0.2, 3], 'How bright the swarm is.'),
  spread: spec.slider('Spread', 1, [0.1, 3], 'How hard particles press outward.'),
  agitation: spec.slider('Agitation', 0.12, [0, 1], 'How restless they are.'),
  damping: spec.slider('Damping', 0.4, [0, 1], 'How soon they settle.'),
  gravity: spec.slider('Gravity', 0, [-2, 2], 'A pull downward.'),
  mouseInfluence: spec.slider('Pointer strength', 2, [-5, 5], 'How hard the pointer pushes; below 0 it pulls.'),
  mouseRadius: spec.slider('Pointer radius', 0.2, [0.05, 0.8], 'How far it reaches, in canvas heights.'),
  center,
  origin: {
    default: 'center',
    choices: ORIGINS,
    ui: undefined,
    description: 'The corner that `center` is measured from; `center` is as `top-left`.',
  },
  scale: spec.slider('Scale', 1, [0.1, 3], 'The size of the whole. It also shrinks to fit a narrow canvas.'),
  rotation: spec.angle('Rotation', 0, [0, 360], 'Degrees clockwise.'),
  orbit: spec.slider('Orbit', 0, [-90, 90], 'How fast the camera circles, in degrees a second.'),
  sway: spec.slider('Sway', 12, [0, 60], 'How far the camera swings to each side, in degrees.'),
  seed: spec.seed,
};

export function params(props: spec.Values<typeof specs>, { dt }: ParamsFrame): spec.Params {
  const shape = chosenShape(props);
  const [gravity, rotation] = [1.2 * props.gravity, spec.radians(props.rotation)];
  return {
    ...shapeParams(shape, props.depth),
    dragMul: agentFrame.expDecay(2.2 + 6 * props.damping, dt),
    spread: props.spread * 0.02,
    agitation: props.agitation,
    eddySize: shape.outline || props.picture ? 0.3 : 1,
    gravX: gravity * Math.sin(rotation),
    gravY: -gravity * Math.cos(rotation),
    cursorForce: 3 * props.mouseInfluence,
    roll: rotation,
    gain: props.exposure * 1.3,
    speedColorK: 2 / 3,
    sculpted: 1 - 0.6 * spec.crowdScale(Math.round(props.count), 4000, 0.8),
  };
}

const STIRRING = [
  eddies,
  force.turbulence(swarmLayout, { gain: 5 }),
  force.gravity(swarmLayout),
  force.cursorXY(swarmLayout),
];
const pressure = force.pressure(swarmLayout, { gridDim: GRID, domain: 1 });

export function forcesIn(field: ShapeField, pressing: Force): Force[] {
  return [
    force.fill(swarmLayout, { field, halfSize: [param('boxX'), param('boxY'), param('boxZ')], stiffness: 20 }),
    // Softer than the spring to an agent's place, so that no letter on the way can hold it back.
    force.containment(swarmLayout, {
      field,
      wall: { featherFrom: 0, featherTo: 0.01, base: 0, springK: 14 },
      entrainment: { featherHalf: 0.05 },
    }),
    pressing,
    ...STIRRING,
  ];
}

/** A swarm that fills a shape, a word or a logo, and morphs when it changes. */
export const Particles = swarm({
  name: 'Particles',
  description: 'A swarm that fills a shape, a word or a logo, and morphs when it changes.',
  usesPointer: true,
  props: specs,
  params: [params, viewParams],
  world: [3.8, 3.8, 3.8],
  spawn: spawn.ball(),
  maxSpeed: 3,
  drag: param('dragMul'),
  restitution: 0,
  agitation: false,
  steer: (props) => (props.picture ? [toPicture, ...STIRRING] : forcesIn(fieldFor(props), pressure.force)),
  look: (props) =>
    look({
      camera: camera({
        scale: param('fitted'),
        center: [param('middleX'), param('middleY')],
        yaw: param('turn'),
        pitch: param('tilt'),
        roll: param('roll'),
        orbit: 0,
        perspective: 0.35,
      }),
      layers: [
        props.picture
          ? pictureLayer(props.particleShape)
          : volume({
              shape: props.particleShape,
              radius: param('radius'),
              comet: false,
              softness: prop('softness'),
              exposure: param('gain'),
              ...lighting(fieldFor(props)),
              ...spec.rampOptions(0),
            }),
      ],
    }),
}) as spec.Effect<typeof specs>;
