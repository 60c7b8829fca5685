import { camera, look, param, prop, relief, swarm, type ParamsFrame } from 'flockwork';
import { agentFrame, channel, force, motion, swarmLayout } from 'flockwork/std';
import * as spec from './common/props.ts';

const CHANNELS = ['luminance', 'luminanceInverted', 'red', 'green', 'blue', 'saturation', 'alpha'] as const;
export const PERSPECTIVE = 1.1;

const specs = {
  count: { ...spec.count(15_000), description: 'The most particles; they stand on a grid, so a few may go unused.' },
  depthSource: spec.baked(spec.mode('Height from', 'luminance', CHANNELS, 'What of the picture becomes height.')),
  depth: spec.slider('Depth', 0.7, [0, 2], 'From the lowest particle to the highest, in canvas heights.'),
  particleShape: spec.baked(spec.choice('Shape', 'dot', spec.POINT_SHAPES, 'The shape of a particle.')),
  particleSize: spec.slider('Size', 0.75, [0.3, 3], 'Its width as a share of the spacing.'),
  depthShading: spec.share('Shading', 0.6, 'How much far particles darken.'),
  wobble: spec.slider('Wobble', 0.35, [0, 1], 'How much they sway.'),
  zoom: spec.slider('Zoom', 1, [0.3, 2.5], 'The scale of the view.'),
  rotationX: spec.angle('Tilt', 0, [-180, 180], 'Degrees about the horizontal.'),
  rotationY: spec.angle('Turn', 0, [-180, 180], 'Degrees about the vertical.'),
  rotationZ: spec.angle('Roll', 0, [-180, 180], 'Degrees anticlockwise.'),
  offsetX: spec.slider('Offset x', 0, [-1, 1], 'A shift to the right, in canvas widths.'),
  offsetY: spec.slider('Offset y', 0, [-1, 1], 'A shift down, in canvas heights.'),
  cursorMode: spec.mode('Pointer', 'push', ['none', 'push', 'pull'], 'What the pointer does.'),
  cursorStrength: spec.slider('Pointer strength', 0.8, [0, 2], 'How strongly it does it.'),
  cursorRadius: spec.slider('Pointer radius', 0.2, [0.05, 1], 'How far it reaches, in canvas heights.'),
  seed: spec.seed,
};

export function params(props: spec.Values<typeof specs>, { dt, aspect, pointerX, pointerY }: ParamsFrame): spec.Params {
  const { w, h } = agentFrame.fitIsoGrid(Math.round(props.count), aspect, 0);
  const spacing = 1 / Math.max(h, 1);
  // Particles too fine to tell apart grow and stray more, or they would leave a dim picture with moiré.
  const fineness = 1 - spec.crowdScale(w * h, 40_000, 0.6);
  const push = [0, 1, -1][Number(props.cursorMode)]! * props.cursorStrength;
  // In a world whose y points down, the turns about the other two axes are reversed.
  const [x, y, z] = [-spec.radians(props.rotationX), spec.radians(props.rotationY), -spec.radians(props.rotationZ)];
  const turn = agentFrame.rotationColumns({ x, y, z });
  const row = (axis: number): number[] => [turn[axis]!, turn[axis + 3]!, turn[axis + 6]!, 0];
  return {
    rowX: row(0),
    rowY: row(1),
    rowZ: row(2),
    gridW: w,
    gridH: h,
    depth: props.depth,
    dragMul: agentFrame.expDecay(4.2, dt),
    transX: props.offsetX * aspect,
    transY: props.offsetY,
    spacing,
    width: props.particleSize * (1 + 0.9 * fineness),
    wobbleAmp: props.wobble * 0.01,
    scatter: spacing * fineness * 0.9,
    pointerX,
    pointerY,
    cursorForce: push * 4,
    cursorZForce: push * 4,
    cursorRadSq: props.cursorRadius ** 2,
  };
}

/** The child's picture as a relief of particles. */
export const ParticleField = swarm({
  name: 'ParticleField',
  description: 'A picture as a relief of particles, which part around the pointer.',
  usesPointer: true,
  props: specs,
  params,
  motion: ({ depthSource }) =>
    motion.relief({
      channel: channel.byMode(depthSource),
      cursor: force.cursorInView(swarmLayout, { perspK: PERSPECTIVE }),
      perspK: PERSPECTIVE,
    }),
  look: ({ particleShape }) =>
    look({
      camera: camera({ scale: prop('zoom'), perspective: PERSPECTIVE }),
      layers: [relief({ shape: particleShape, size: param('width'), depthShading: prop('depthShading') })],
    }),
}) as spec.Effect<typeof specs>;
