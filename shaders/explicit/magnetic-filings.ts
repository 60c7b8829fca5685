import { d, integrator, makeRestingDirectorInit, renderAgents, torque } from 'flockwork/std';
import { brightness, gather, glow, home, magnet, moveMagnet } from '../magnetic-filings.ts';
import { MagneticFilings as swarm, params } from '../magnetic-filings.ts';
import { COLORS, floats, RAMP_ARRAYS, rampOf, withExplicitForm } from './explicit-form.ts';

export const MagneticFilings = withExplicitForm(swarm, {
  params: {
    ...COLORS,
    ...floats('gridCols', 'cellW', 'cellH', 'jitter', 'bodyR', 'lines'),
    ...floats('cursorX', 'cursorY', 'axisX', 'axisY', 'fieldType', 'strength', 'reachSq'),
    ...floats('alignK', 'restK', 'restMode', 'damping', 'omegaRef', 'agitCool', 'pullK', 'homeK'),
  },
  arrays: { agents: d.vec4f, agit: d.f32, ...RAMP_ARRAYS },
  pipelines: (layout, props) => ({
    init: { kernel: makeRestingDirectorInit(layout, 'spawn', { home }) },
    update: {
      kernel: integrator.orientation2d(layout, {
        home,
        fieldAt: magnet,
        torques: [torque.alignToField(layout), torque.rest(layout)],
        forces: [gather],
        maxOffset: 0.12,
      }),
    },
    ...renderAgents.orientedWorld(layout, {
      shape: props.shape,
      heading: 'angle',
      stretch: props.shape === 'streak' ? 2.6 : 1,
      agitation: glow,
      brightness,
      ramp: rampOf(props),
    }),
  }),
  values: (props, frame) => ({ ...params(props, frame), ...moveMagnet(frame) }),
});
