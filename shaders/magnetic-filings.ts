import { arrows, column, d, param, part, random, swarm, type ParamsFrame } from 'flockwork';
import { agentFrame, field, motion, std, swarmLayout, torque } from 'flockwork/std';
import * as spec from './common/props.ts';

const RESTS = ['random', 'horizontal', 'vertical'] as const;
const FIELDS = ['dipole', 'radial'] as const;
const OVERSCAN = 0.14;
export const home = field.jitteredGridHome(swarmLayout, { overscan: OVERSCAN });
export const magnet = field.dipoleOrRadial(swarmLayout);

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

export const gather = part({
  name: 'gather',
  inputs: { chains, magnet, homeK: param('homeK'), luck: random('stickiness') },
  force: `
  let toChain = (round(input.chains.x) - input.chains.x) * input.chains.yz / max(dot(input.chains.yz, input.chains.yz), 25.0);
  return toChain * input.homeK * (0.5 + 9.0 * input.luck * input.luck) * min(input.magnet.strength * 1.5, 1.0);`,
});

export const glow = part({
  name: 'glow',
  inputs: { magnet, agit: column('agit') },
  type: d.f32,
  value: (_agent, input) => {
    'use gpu';
    return std.max(input.agit, std.smoothstep(0.35, 1.75, input.magnet.strength));
  },
});
export const brightness = part({
  name: 'brightness',
  inputs: { magnet, luck: random('shine') },
  type: d.f32,
  value: (_agent, input) => {
    'use gpu';
    return (0.55 + 0.45 * input.luck) * (0.55 + 0.5 * std.min(input.magnet.strength, 1.7));
  },
});

/** The magnet follows the pointer. With none it drifts about the middle, so that there is always a field to see. */
export function moveMagnet(frame: ParamsFrame): Record<string, number> {
  const { dt, time, aspect, pointerSeen, pointerX, pointerY } = frame;
  const at = frame.remember<{ x?: number; y?: number }>('magnet', {});
  const idle = [0.5 + 0.14 * Math.sin(time * 0.19), 0.5 + 0.09 * Math.sin(time * 0.13)] as const;
  const near = pointerSeen && Math.max(Math.abs(pointerX - 0.5), Math.abs(pointerY - 0.5)) < 0.75;
  const [x, y] = near ? [pointerX, pointerY] : idle;
  const kept = agentFrame.expDecay(near ? 30 : 1.5, dt);
  at.x = x + ((at.x ?? x) - x) * kept;
  at.y = y + ((at.y ?? y) - y) * kept;
  const axis = agentFrame.createMotionAxis({}, frame.remember('axis', {})).update(at.x * aspect, at.y);
  return { cursorX: at.x * aspect, cursorY: at.y, axisX: axis.x, axisY: axis.y };
}

const specs = {
  count: spec.count(8000),
  colorA: spec.color('Calm', '#6d3bff', 'The colour of a filing at rest.'),
  colorB: spec.color('Excited', '#ff6ad5', 'The colour of one that spins, or lies in a strong field.'),
  colorSpace: spec.colorSpace,
  shape: spec.baked(spec.choice('Shape', 'streak', spec.ORIENTED_SHAPES, 'The shape of a filing.')),
  size: spec.slider('Size', 1, [0.5, 3], 'The size of a filing.'),
  restOrientation: spec.mode('At rest', 'random', RESTS, 'How they lie with no field.'),
  fieldType: spec.mode('Field', 'dipole', FIELDS, 'A bar magnet along its travel, or a single pole.'),
  strength: spec.slider('Strength', 1.7, [0, 3], 'The strength of the magnet.'),
  reach: spec.slider('Reach', 0.6, [0.1, 1], 'How far it is felt, in canvas heights.'),
  response: spec.slider('Response', 0.5, [0, 1], 'From swinging freely to settling at once.'),
  seed: spec.seed,
};

export function params(props: spec.Values<typeof specs>, { aspect }: ParamsFrame): spec.Params {
  const count = Math.round(props.count);
  const { cols, cellW, cellH } = agentFrame.fitJitteredGrid(count, aspect, OVERSCAN);
  // The same count is denser on a narrow canvas.
  const crowd = count / ((aspect + 2 * OVERSCAN) / 2);
  return {
    gridCols: cols,
    cellW,
    cellH,
    jitter: 0.85,
    radius: ((1.7 * props.size) / 1024) * spec.crowdScale(crowd, 12_000, 0.38),
    lines: Math.min(8 * Math.max(crowd / 8000, 1) ** 0.2, 22),
    fieldType: props.fieldType,
    strength: props.strength,
    reachSq: props.reach ** 2,
    alignK: 45,
    restK: 6,
    restMode: props.restOrientation,
    damping: 3 + 9 * props.response,
    omegaRef: 6,
    agitCool: 1,
    pullK: 0.03,
    homeK: 2.5,
  };
}

/** Iron filings that trace the field of a magnet at the pointer. */
export const MagneticFilings = swarm({
  name: 'MagneticFilings',
  description: 'Iron filings that trace the field of a magnet at the pointer.',
  usesPointer: true,
  props: specs,
  params: [params, (_, frame) => moveMagnet(frame)],
  motion: motion.needles({
    home,
    fieldAt: magnet,
    torques: [torque.alignToField(swarmLayout), torque.rest(swarmLayout)],
  }),
  steer: [gather],
  look: ({ shape }) =>
    arrows({
      shape,
      radius: param('radius'),
      stretch: shape === 'streak' ? 2.6 : 1,
      comet: false,
      colorBy: glow,
      brightness,
      ...spec.rampOptions(0),
    }),
}) as spec.Effect<typeof specs>;
