import {
  agentFrame,
  agentSim,
  column,
  d,
  defineShader,
  field,
  integrator,
  makeCpuValueGetter,
  makeRestingDirectorInit,
  param,
  part,
  random,
  readAgentFrame,
  renderAgents,
  SIZE_REF_RES,
  std,
  torque,
  type AgentFrame,
  type Color,
} from 'flockwork/std';
import { floats, growingLayout, RAMP_BUFFERS } from './common/layout.ts';
import * as prop from './common/props.ts';

const Params = d.struct({
  colA: d.vec4f,
  colB: d.vec4f,
  ...floats('gridCols', 'cellW', 'cellH', 'jitter', 'bodyR', 'lines'),
  ...floats('cursorX', 'cursorY', 'axisX', 'axisY', 'fieldType', 'strength', 'reachSq'),
  ...floats('alignK', 'restK', 'restMode', 'damping', 'omegaRef', 'agitCool', 'pullK', 'homeK'),
});
const layout = growingLayout(Params, { agents: d.vec4f, agit: d.f32, ...RAMP_BUFFERS });

const OVERSCAN = 0.14;
const home = field.jitteredGridHome(layout, { overscan: OVERSCAN });
const magnet = field.dipoleOrRadial(layout);

/**
 * Real filings link up into chains along the field. This is where an agent lies among the chains, in
 * turns (x), and how fast that changes across the canvas (yz): the level sets of the stream function.
 */
const chains = part({
  name: 'chains',
  inputs: {
    source: [param('cursorX'), param('cursorY')],
    axis: [param('axisX'), param('axisY')],
    radial: param('fieldType'),
    lines: param('lines'),
  },
  type: d.vec3f,
  value: `
  let offset = agent.pos - input.source;
  let distSq = max(dot(offset, offset), 1e-6);
  if (input.radial > 0.5) {
    return vec3f(atan2(offset.y, offset.x + 1e-9), vec2f(-offset.y, offset.x) / distSq) * round(input.lines * 3.0) / 6.2831853;
  }
  let side = vec2f(-input.axis.y, input.axis.x);
  let stream = dot(offset, side) / distSq;
  let slope = (side - 2.0 * stream * offset) / distSq;
  // Compressed, or the lines would crowd without end near the magnet.
  return vec3f(atan(stream * 0.3), slope * 0.3 / (1.0 + stream * stream * 0.09)) * input.lines;`,
});

const gather = part({
  name: 'gather',
  inputs: { chains, magnet, homeK: param('homeK'), luck: random('stickiness') },
  force: `
  let toChain = (round(input.chains.x) - input.chains.x) * input.chains.yz / max(dot(input.chains.yz, input.chains.yz), 25.0);
  return toChain * input.homeK * (0.5 + 9.0 * input.luck * input.luck) * min(input.magnet.strength * 1.5, 1.0);`,
});

const init = makeRestingDirectorInit(layout, 'spawn', { home });
const update = integrator.orientation2d(layout, {
  home,
  fieldAt: magnet,
  torques: [torque.alignToField(layout), torque.rest(layout)],
  forces: [gather],
  maxOffset: 0.12,
});

const glow = part({
  name: 'glow',
  inputs: { magnet, agit: column('agit') },
  type: d.f32,
  value: (_agent, input) => {
    'use gpu';
    return std.max(input.agit, std.smoothstep(0.35, 1.75, input.magnet.strength));
  },
});
const brightness = part({
  name: 'brightness',
  inputs: { magnet, luck: random('shine') },
  type: d.f32,
  value: (_agent, input) => {
    'use gpu';
    return (0.55 + 0.45 * input.luck) * (0.55 + 0.5 * std.min(input.magnet.strength, 1.7));
  },
});

/** The magnet follows the pointer. With none it drifts about the middle, so that there is always a field to see. */
function moveMagnet(
  at: { x?: number; y?: number },
  { dt, time, aspect, pointerSeen, pointerX, pointerY }: AgentFrame,
): [number, number] {
  const idle = [0.5 + 0.14 * Math.sin(time * 0.19), 0.5 + 0.09 * Math.sin(time * 0.13)] as const;
  const near = pointerSeen && Math.max(Math.abs(pointerX - 0.5), Math.abs(pointerY - 0.5)) < 0.75;
  const [x, y] = near ? [pointerX, pointerY] : idle;
  const kept = agentFrame.expDecay(near ? 30 : 1.5, dt);
  at.x = x + ((at.x ?? x) - x) * kept;
  at.y = y + ((at.y ?? y) - y) * kept;
  return [at.x * aspect, at.y];
}

/** Iron filings that trace the field of a magnet at the pointer. */
export const MagneticFilings = defineShader({
  name: 'MagneticFilings',
  description: 'Iron filings that trace the field of a magnet at the pointer.',
  usesPointer: true,
  props: {
    count: prop.count(8000),
    colorA: prop.color('Calm', '#6d3bff', 'The colour of a filing at rest.'),
    colorB: prop.color('Excited', '#ff6ad5', 'The colour of one that spins, or lies in a strong field.'),
    colorSpace: prop.colorSpace,
    shape: prop.baked(prop.choice('Shape', 'streak', prop.ORIENTED_SHAPES, 'The shape of a filing.')),
    size: prop.slider('Size', 1, [0.5, 3], 'The size of a filing.'),
    restOrientation: prop.mode(
      'At rest',
      'random',
      ['random', 'horizontal', 'vertical'],
      'How they lie with no field.',
    ),
    fieldType: prop.mode('Field', 'dipole', ['dipole', 'radial'], 'A bar magnet along its travel, or a single pole.'),
    strength: prop.slider('Strength', 1.7, [0, 3], 'The strength of the magnet.'),
    reach: prop.slider('Reach', 0.6, [0.1, 1], 'How far it is felt, in canvas heights.'),
    response: prop.slider('Response', 0.5, [0, 1], 'From swinging freely to settling at once.'),
    seed: prop.seed,
  },
  ...agentSim({
    layout,
    params: Params,
    output: { key: 'outTex' },
    bake: ({ getCpuValue }) => ({
      pipelines: {
        init: { kernel: init },
        update: { kernel: update },
        ...renderAgents.orientedWorld(layout, {
          shape: getCpuValue('shape') as string,
          heading: 'angle',
          stretch: getCpuValue('shape') === 'streak' ? 2.6 : 1,
          agitation: glow,
          brightness,
          ramp: { colorSpace: getCpuValue('colorSpace') as number },
        }),
      },
      initStep: 'init',
      program: ['update', 'splat', 'resolve'],
    }),
    frame: (sys, { getCpuValue }) => {
      const get = makeCpuValueGetter(getCpuValue);
      return (frameParams) => {
        const frame = readAgentFrame(frameParams);
        const count = sys.resolveCount(get('count'), 0);
        const { cols, cellW, cellH } = agentFrame.fitJitteredGrid(count, frame.aspect, OVERSCAN);
        const [cursorX, cursorY] = moveMagnet(sys.remember('magnet', {}), frame);
        const axis = agentFrame.createMotionAxis({}, sys.remember('axis', {})).update(cursorX, cursorY);
        // The same count is denser on a narrow canvas.
        const crowd = count / ((frame.aspect + 2 * OVERSCAN) / 2);
        sys.writeParams({
          colA: getCpuValue('colorA') as Color,
          colB: getCpuValue('colorB') as Color,
          gridCols: cols,
          cellW,
          cellH,
          jitter: 0.85,
          bodyR: ((1.7 * get('size')) / SIZE_REF_RES) * prop.crowdScale(crowd, 12_000, 0.38),
          lines: Math.min(8 * Math.max(crowd / 8000, 1) ** 0.2, 22),
          cursorX,
          cursorY,
          axisX: axis.x,
          axisY: axis.y,
          fieldType: get('fieldType'),
          strength: get('strength'),
          reachSq: get('reach') ** 2,
          alignK: 45,
          restK: 6,
          restMode: get('restOrientation'),
          damping: 3 + 9 * get('response'),
          omegaRef: 6,
          agitCool: 1,
          pullK: 0.03,
          homeK: 2.5,
        });
        return sys.frame({ count, reseed: get('seed') });
      };
    },
  }),
});
