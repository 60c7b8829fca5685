import {
  above,
  arrive,
  arrows,
  below,
  byKind,
  climb,
  column,
  condition,
  d,
  die,
  doing,
  eat,
  evade,
  field,
  flock,
  fresh,
  graze,
  intent,
  leaf,
  metabolize,
  nearest,
  neighborCount,
  param,
  part,
  prop,
  pursue,
  random,
  reproduce,
  sees,
  selector,
  separate,
  sequence,
  swarm,
  wander,
  when,
  write,
  type Tunable,
  type Value,
} from 'flockwork';
import * as spec from './common/props.ts';

const [MINNOWS, HUNTERS] = [1976, 24];
const MOSS_CELLS = [192, 108] as const;
const REGROWTH = 0.045;
/** Seconds for which hunters answer a call. */
const PATIENCE = 6;

/** Lengths and speeds are multiples of the sight that suits the count, so any count lives the same life. */
const SIGHTS = { bite: 0.1, elbowRoom: 0.22, territory: 0.5, school: 0.55, alarm: 0.9, rivalry: 1.9, agility: 3.5 };
const sights = (key: keyof typeof SIGHTS): Value<number> => param(key);

const fertility = part({
  name: 'fertility',
  inputs: { width: param('sizeX'), phase: random('beds', { type: d.vec4f, sharedBy: 0 }) },
  type: d.f32,
  // Whole numbers of waves across the world, so that the beds join up at its sides.
  value: `
  let at = agent.pos / vec2f(input.width, 1.0) * vec2f(max(round(input.width), 1.0), 1.0);
  let bent = at + 0.13 * vec2f(wave(at.y + input.phase.x), wave(at.x + input.phase.y)) + 0.03 * vec2f(wave(3.0 * at.y + at.x), wave(3.0 * at.x - at.y));
  let tufts = wave(7.0 * bent.x + 3.0 * bent.y) * wave(6.0 * bent.y - 2.0 * bent.x) + 0.5 * wave(15.0 * bent.x - 5.0 * bent.y) * wave(13.0 * bent.y + 6.0 * bent.x);
  return smoothstep(-1.3, 1.3, 0.3 * tufts + wave(bent.x + bent.y + input.phase.z) + 0.7 * wave(bent.x - bent.y + input.phase.w));`,
});
const scaledBy = (name: string, value: Tunable, factor: Tunable): Value<number> =>
  part({ name, inputs: { value, factor }, type: d.f32, value: 'return input.value * input.factor;' });

const moss = field({
  name: 'moss',
  size: MOSS_CELLS,
  max: fertility,
  start: scaledBy('sown', fertility, 0.8),
  regrow: scaledBy('regrowth', fertility, param('regrowth')),
  diffuse: 0.6,
  colors: [prop('mossColor')],
  full: 1.1,
});
const nourishment = param('nourishment');
const appetite = scaledBy('appetite', moss.level, param('appetite'));

const threat = nearest('hunter', { radius: sights('alarm') });
const meal = nearest('minnow', { radius: param('sight') });
const rivals = neighborCount({ kind: 'hunter', radius: sights('rivalry') });
const shoal = neighborCount({ kind: 'minnow', radius: param('sight') });
const goal = intent('goal', d.vec2f);

/** Eases the column `key` towards a value, at `rate` per second. */
const ease = (key: string, to: Tunable, rate: number): ReturnType<typeof write> =>
  write(
    key,
    part({
      name: 'ease',
      inputs: { now: column(key), to, rate },
      type: d.f32,
      value: 'return mix(input.now, input.to, min(input.rate * agent.interval, 1.0));',
    }),
  );
/** A top speed, in sights per second, and a place on the ramp of four colours. */
const gait = (speed: Tunable, stop: number, rate: number): ReturnType<typeof write>[] => [
  ease('pace', speed, rate),
  ease('mood', stop / 3, rate),
];

const minnow = selector(
  sequence(sees(threat), doing(evade(threat, { weight: 5 }), ...gait(2.5, 1, 12), { name: 'flee' }), { name: 'bolt' }),
  doing(
    graze(moss, { rate: appetite, gain: nourishment }),
    climb(moss, { radius: 0.05, weight: 0.45 }),
    wander({ weight: 0.6 }),
    ...gait(1.25, 0, 1.5),
    { name: 'school and graze' },
  ),
);

const rest = leaf({
  name: 'digest',
  does: [wander({ weight: 0.5 }), ...gait(0.45, 2, 1.5)],
  inputs: { energy: column('energy') },
  status: 'return select(RUNNING, SUCCESS, input.energy < 8.5);',
});
const dash = param('dash');
const hunter = selector(
  sequence(
    fresh(goal, PATIENCE, { name: 'is called' }),
    doing(arrive(goal), eat(meal, { radius: sights('bite') }), ...gait(dash, 3, 6), { name: 'go there' }),
    { name: 'answer the call' },
  ),
  sequence(above('energy', 10, { name: 'is full' }), rest, { name: 'rest', memory: true }),
  sequence(
    above(shoal, 2, { name: 'sees a shoal' }),
    doing(pursue(meal, { weight: 6 }), eat(meal, { radius: sights('bite') }), ...gait(3.1, 3, 4), {
      name: 'pursue and eat',
    }),
    { name: 'chase' },
  ),
  doing(climb(moss, { radius: 0.05, weight: 0.5 }), wander(), ...gait(1.5, 2.4, 2), { name: 'prowl' }),
);

/** A hungry animal burns less, which carries a few of each kind through lean times. */
const burn = (rate: number, full: number): ReturnType<typeof metabolize> =>
  metabolize(
    part({
      name: 'burn',
      inputs: { energy: column('energy'), rate, full },
      type: d.f32,
      value: 'return input.rate * (0.35 + 0.65 * input.energy / input.full);',
    }),
  );

const worn = condition({
  name: 'worn',
  inputs: { luck: random('old age', { each: 'tick' }), lifespan: 60 },
  test: 'return input.luck * input.lifespan < agent.interval;',
});

/** Minnows school, graze and bolt. Hunters prowl, chase, eat and rest, and come when the canvas is clicked. */
export const Ecosystem = swarm({
  name: 'Ecosystem',
  description:
    'Minnows school, graze moss and bolt from hunters, which prowl, chase, eat and rest. A click calls the hunters.',
  edges: 'torus',
  capacity: (count) => Math.min(count * 2, count + 5e5) + 64,
  props: {
    count: {
      ...spec.count(MINNOWS + HUNTERS),
      description: 'How many animals there are at first. A change starts afresh.',
      ui: { ...spec.count(0).ui, max: 1_000_000 },
    },
    seed: spec.seed,
    growth: spec.slider('Moss growth', 1, [0, 3], 'How fast the moss grows back, and so how many it can feed.'),
    size: spec.slider('Size', 1, [0.5, 3], 'The size of the animals.'),
    minnowColor: spec.color('Minnow', '#7fd4ff', 'The colour of a calm minnow.'),
    boltColor: spec.color('Bolting', '#ffffff', 'The colour of a minnow that flees.'),
    restColor: spec.color('Resting', '#b8453a', 'The colour of a hunter at rest.'),
    huntColor: spec.color('Hunting', '#ffa23e', 'The colour of a hunter that gives chase.'),
    mossColor: spec.color('Moss', '#1f8a5b99', 'The colour of the moss, whose alpha is its strength.'),
  },
  params: ({ count, growth }, { aspect }) => {
    // The radius that holds 32 others, at the first count.
    const sight = Math.min(Math.sqrt((aspect * 32) / Math.max(Math.round(count), 1) / Math.PI), 0.12);
    // Energy per unit of moss, such that the beds feed about the first count.
    const gain = (5.5 * Math.max(count, 50)) / (MOSS_CELLS[0] * MOSS_CELLS[1]);
    return {
      ...Object.fromEntries(Object.entries(SIGHTS).map(([key, times]) => [key, sight * times])),
      sight,
      dash: Math.max(3, 0.22 / sight),
      regrowth: growth * REGROWTH,
      nourishment: gain,
      appetite: 0.4 / gain,
    };
  },
  columns: { pace: 1.25, mood: 0 },
  maxSpeed: scaledBy('speed', column('pace'), param('sight')),
  maxForce: scaledBy('force', column('pace'), sights('agility')),
  cruiseFloor: byKind({ minnow: 0.4, hunter: 0.05 }),
  kinds: {
    minnow: {
      count: MINNOWS,
      spawn: {
        columns: {
          energy: part({
            name: 'fed',
            inputs: { luck: random('fed') },
            type: d.f32,
            value: 'return 0.4 + 1.4 * input.luck;',
          }),
        },
      },
      brain: minnow,
      steer: [
        flock({
          radius: sights('school'),
          separationRadius: sights('elbowRoom'),
          separation: 3,
          alignment: 2.6,
          cohesion: 1.2,
        }),
      ],
      life: [burn(0.11, 2), reproduce({ above: 1.6, rate: 0.25 })],
    },
    hunter: {
      count: HUNTERS,
      spawn: { columns: { energy: 7, mood: 0.8 } },
      brain: hunter,
      steer: [separate({ radius: sights('territory'), weight: 1.5 })],
      // Territories and old age hold their number down, and lone minnows are let be: else they would eat the last.
      life: [
        burn(0.8, 10),
        when(below(rivals, 0.5), reproduce({ above: 8.5, rate: 0.13, share: 0.35 })),
        when(worn, die()),
      ],
    },
  },
  look: arrows({
    colors: [prop('minnowColor'), prop('boltColor'), prop('restColor'), prop('huntColor')],
    colorBy: column('mood'),
    size: scaledBy('size', byKind({ minnow: 1.1, hunter: 2.9 }), prop('size')),
  }),
  onClick: (sim, { x, y }) => sim.write('hunter', { goal: [(x * sim.size[0]) / sim.size[1], y] }),
});
