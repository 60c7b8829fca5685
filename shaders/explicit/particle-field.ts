import { channel, d, force, integrator, renderAgents } from 'flockwork/std';
import { params, ParticleField as swarm, PERSPECTIVE as perspK } from '../particle-field.ts';
import { floats, withExplicitForm } from './explicit-form.ts';

const SUMS = ['accumE', 'accumZ', 'accumR', 'accumG', 'accumB', 'accumW'];

export const ParticleField = withExplicitForm(swarm, {
  params: {
    rowX: d.vec4f,
    rowY: d.vec4f,
    rowZ: d.vec4f,
    ...floats('gridW', 'gridH', 'depth', 'dragMul', 'zoom', 'transX', 'transY'),
    ...floats('spacing', 'particleSize', 'wobbleAmp', 'scatter', 'depthShading'),
    ...floats('pointerX', 'pointerY', 'cursorForce', 'cursorZForce', 'cursorRadSq'),
  },
  arrays: {
    pos: d.vec4f,
    vel: d.vec4f,
    col: d.vec4f,
    ...Object.fromEntries(SUMS.map((key) => [key, d.atomic(d.u32)])),
  },
  entries: { src: { texture: d.texture2d(d.f32) } },
  childTexture: { externalKey: 'src' },
  pipelines: (layout, { depthSource, particleShape }) => ({
    update: {
      kernel: integrator.relief(layout, {
        channel: channel.byMode(depthSource),
        cursor: force.cursorInView(layout, { perspK }),
        stiffness: 26,
        maxSpeed: 4,
        perspK,
      }),
    },
    ...renderAgents.relief(layout, { shape: particleShape, perspK }),
  }),
  values(props, frame) {
    const own = params(props, frame);
    const count = Number(own['gridW']) * Number(own['gridH']);
    return { ...own, count, particleSize: own['width'], zoom: props.zoom, depthShading: props.depthShading };
  },
});
