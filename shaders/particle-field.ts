import {
  agentFrame,
  agentSim,
  channel,
  d,
  defineShader,
  force,
  integrator,
  makeCpuValueGetter,
  readAgentFrame,
  renderAgents,
} from 'flockwork/std';
import { floats, growingLayout } from './common/layout.ts';
import * as prop from './common/props.ts';

const Params = d.struct({
  rowX: d.vec4f,
  rowY: d.vec4f,
  rowZ: d.vec4f,
  ...floats('gridW', 'gridH', 'depth', 'dragMul', 'zoom', 'transX', 'transY'),
  ...floats('spacing', 'particleSize', 'wobbleAmp', 'scatter', 'depthShading'),
  ...floats('pointerX', 'pointerY', 'cursorForce', 'cursorZForce', 'cursorRadSq'),
});
const sums = ['accumE', 'accumZ', 'accumR', 'accumG', 'accumB', 'accumW'].map((key) => [key, d.atomic(d.u32)]);
const layout = growingLayout(
  Params,
  { pos: d.vec4f, vel: d.vec4f, col: d.vec4f, ...Object.fromEntries(sums) },
  { src: { texture: d.texture2d(d.f32) } },
);

const CHANNELS = ['luminance', 'luminanceInverted', 'red', 'green', 'blue', 'saturation', 'alpha'] as const;
const PERSPECTIVE = 1.1;

/** The child's picture as a relief of particles. */
export const ParticleField = defineShader({
  name: 'ParticleField',
  description: 'A picture as a relief of particles, which part around the pointer.',
  usesPointer: true,
  props: {
    count: { ...prop.count(15_000), description: 'The most particles; they stand on a grid, so a few may go unused.' },
    depthSource: prop.baked(prop.mode('Height from', 'luminance', CHANNELS, 'What of the picture becomes height.')),
    depth: prop.slider('Depth', 0.7, [0, 2], 'From the lowest particle to the highest, in canvas heights.'),
    particleShape: prop.baked(prop.choice('Shape', 'dot', prop.POINT_SHAPES, 'The shape of a particle.')),
    particleSize: prop.slider('Size', 0.75, [0.3, 3], 'Its width as a share of the spacing.'),
    depthShading: prop.share('Shading', 0.6, 'How much far particles darken.'),
    wobble: prop.slider('Wobble', 0.35, [0, 1], 'How much they sway.'),
    zoom: prop.slider('Zoom', 1, [0.3, 2.5], 'The scale of the view.'),
    rotationX: prop.angle('Tilt', 0, [-180, 180], 'Degrees about the horizontal.'),
    rotationY: prop.angle('Turn', 0, [-180, 180], 'Degrees about the vertical.'),
    rotationZ: prop.angle('Roll', 0, [-180, 180], 'Degrees anticlockwise.'),
    offsetX: prop.slider('Offset x', 0, [-1, 1], 'A shift to the right, in canvas widths.'),
    offsetY: prop.slider('Offset y', 0, [-1, 1], 'A shift down, in canvas heights.'),
    cursorMode: prop.mode('Pointer', 'push', ['none', 'push', 'pull'], 'What the pointer does.'),
    cursorStrength: prop.slider('Pointer strength', 0.8, [0, 2], 'How strongly it does it.'),
    cursorRadius: prop.slider('Pointer radius', 0.2, [0.05, 1], 'How far it reaches, in canvas heights.'),
    seed: prop.seed,
  },
  ...agentSim({
    layout,
    params: Params,
    output: { key: 'outTex' },
    childTexture: { externalKey: 'src' },
    bake: ({ getCpuValue }) => ({
      pipelines: {
        update: {
          kernel: integrator.relief(layout, {
            channel: channel.byMode(getCpuValue('depthSource') as number),
            cursor: force.cursorInView(layout, { perspK: PERSPECTIVE }),
            stiffness: 26,
            maxSpeed: 4,
            perspK: PERSPECTIVE,
          }),
        },
        ...renderAgents.relief(layout, { shape: getCpuValue('particleShape') as string, perspK: PERSPECTIVE }),
      },
      program: ['update', 'splat', 'resolve'],
    }),
    frame: (sys, { getCpuValue }) => {
      const get = makeCpuValueGetter(getCpuValue);
      return (frameParams) => {
        const { dt, aspect, pointerX, pointerY } = readAgentFrame(frameParams);
        const { w, h } = agentFrame.fitIsoGrid(sys.resolveCount(get('count'), 0), aspect, 0);
        const spacing = 1 / Math.max(h, 1);
        // Particles too fine to tell apart grow and stray more, or they would leave a dim picture with moiré.
        const fineness = 1 - prop.crowdScale(w * h, 40_000, 0.6);
        const push = [0, 1, -1][get('cursorMode')]! * get('cursorStrength');
        sys.writeParams({
          ...agentFrame.cameraRowsYDown(
            prop.radians(get('rotationX')),
            prop.radians(get('rotationY')),
            prop.radians(get('rotationZ')),
          ),
          gridW: w,
          gridH: h,
          depth: get('depth'),
          dragMul: agentFrame.expDecay(4.2, dt),
          zoom: get('zoom'),
          transX: get('offsetX') * aspect,
          transY: get('offsetY'),
          spacing,
          particleSize: get('particleSize') * (1 + 0.9 * fineness),
          wobbleAmp: get('wobble') * 0.01,
          scatter: spacing * fineness * 0.9,
          depthShading: get('depthShading'),
          pointerX,
          pointerY,
          cursorForce: push * 4,
          cursorZForce: push * 4,
          cursorRadSq: get('cursorRadius') ** 2,
        });
        return sys.frame({ count: w * h, reseed: get('seed') });
      };
    },
  }),
});
