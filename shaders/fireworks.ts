import { aspect, bloom, column, computed, cycle, emitter, look, part, prop, random, sprites, swarm } from 'flockwork';
import type { Force } from 'flockwork/std';
import * as spec from './common/props.ts';

const [shell, age, trails] = [column('shell'), column('age'), prop('trails')];
const plain = spec.numbersFrom({ aspect, trails, sweep: cycle(0.55) });
// A star is 24 sparks that fly one path, each at its own pace, and so draw its tail. The last is its white-hot core.
const star = plain('star', 'f32(agent.id / 24u % 65536u)');
const pace = plain('pace', '1.0 - trails * f32(agent.id % 24u % 23u) / 23.0');
const inputs = { star, pace, shell, age, aspect, trails, luck: random('star', { sharedBy: star }) };
const own = spec.numbersFrom({ ...inputs, flicker: random('flicker', { each: 'tick' }) });
const moving = (name: string, force: string): Force =>
  part({ name, inputs: { ...inputs, size: prop('size'), fall: [0, prop('droop')] }, force });

/** Stars lie evenly on a sphere or a ring, and every fourth on a smaller sphere. The air slows them to a fall. */
const FLIGHT = `let even = vec2f(u32(input.star) * vec2u(3242174889u, 2447445414u)) * 0x1p-32f;
  let round = vec2f(wave(even.x + 0.25), wave(even.x));
  var way = round * 2.0 * sqrt(even.y * (1.0 - even.y));
  if (input.star % 4.0 == 0.0) { way *= 0.45; }
  else if (fract(input.shell * 29.0) < 0.12) { way = round * vec2f(0.85, 0.45) - round.yx * 0.15; }
  let speed = min(0.2 + 0.55 * input.aspect, 1.0) * (0.55 + 0.25 * fract(input.shell * 17.0) + 0.12 * input.luck);
  return mix(input.fall, way * speed * input.size, exp(-2.2 * input.age * input.pace)) * input.pace;`;
const FALL = 'return (input.fall * input.pace - agent.vel) * 2.2 * input.pace;';
/** The show opens with three shells in bloom. */
const NTH = 'f32(agent.id / 3600u % 3u)';
const OPENING = `let time = input.age * input.pace;
  let down = 0.36 + 0.12 * ${NTH} * (2.7 - ${NTH}) / input.aspect;
  let middle = vec2f((0.5 + 0.3 * wave(${NTH} / 3.0)) * input.aspect, min(down, 0.75));
  return middle + input.fall * time + (agent.vel / input.pace - input.fall) * (exp(2.2 * time) - 1.0) / 2.2;`;
const columns = { shell: plain('shell', `0.22 + 0.27 * ${NTH}`), age: plain('age', `1.0 - 0.2 * ${NTH}`), lifetime: 3 };
const [vel, rocket] = [moving('flight', FLIGHT), { kind: 'rocket', columns: { shell: random('shell') } }];
const at = [plain('launch', '(0.18 + 0.64 * fract(sweep + 0.7)) * aspect'), 1];
const launch = { ...rocket, at, direction: [0, -1], spread: 0.175, speed: [0.9, 1.5], lifetime: [0.8, 1.2] } as const;
const burst = computed([prop('stars')], (stars) => 24 * Math.round(stars));
const FADING = 'saturate(2.9 - 1.1 * age - 0.8 * luck) * pace * mix(1.0, 2.0 * flicker, saturate(age - 1.0))';
const [FIT, CORE] = ['min(0.55 + 0.4 * aspect, 1.0)', 'agent.id % 24u == 23u && agent.kind == 0u'];
/** A core is thinner than its tail, or it would cut a hole in the star on a white page. */
const TAIL = `select(0.0021 + 0.0031 * pace, 0.0026, ${CORE})`;
const HUE = 'select(floor(fract(shell + 0.4 * f32(star % 4.0 == 0.0)) * 5.0), 1.0, agent.kind == 1u)';
const sparks = {
  colors: [...spec.PALETTE, '#fff4d6'],
  colorBy: own('hue', `select(${HUE} / 5.0, 1.0, ${CORE})`),
  radius: own('radius', `select(${TAIL}, 0.0095, agent.id % 24u + agent.kind == 0u) * ${FIT}`),
  stretch: own('stretch', '1.0 + length(agent.vel) * select(22.0 * age * trails / pace, 45.0, agent.kind == 1u)'),
  opacity: own('light', `select(${FADING}, 1.0, agent.kind == 1u)`),
};
const post = [bloom({ strength: prop('glow'), radius: 0.07 })];

const specs = {
  count: { ...spec.count(10_800, 10_800), description: 'Sparks at the start. Give 0 for an empty sky.' },
  rate: spec.slider('Rate', 1.4, [0, 3], 'Rockets per second. At 0 it waits for a click, which bursts a shell.'),
  stars: spec.slider('Stars', 150, [20, 200], 'The stars in a shell.'),
  size: spec.slider('Size', 1, [0.3, 2], 'How far a shell spreads.'),
  trails: spec.share('Trails', 0.85, "The share of a star's path that its tail covers."),
  droop: spec.slider('Droop', 0.06, [0, 0.3], 'How fast spent stars fall, in canvas heights a second.'),
  glow: spec.slider('Glow', 1.2, [0, 4], 'The strength of the halo.'),
  blend: spec.baked(
    spec.choice('Blend', 'over', ['over', 'add'], '`add` burns whiter, and so suits only a dark page.'),
  ),
  ...spec.palette(['#e8002f', '#ee5a00', '#008f52', '#0a55f0', '#8c10f0']),
  seed: spec.seed,
};

/** Rockets that climb and burst into stars, which droop and glitter as they fade. */
export const Fireworks = swarm({
  name: 'Fireworks',
  description: 'Rockets that climb and burst into stars, which droop and glitter as they fade.',
  props: specs,
  capacity: 40_960,
  edges: 'open',
  maxSpeed: 4,
  kinds: {
    spark: { count: 10_800, spawn: { pos: moving('opening', OPENING), vel, columns }, steer: [moving('fall', FALL)] },
    rocket: { count: 0, steer: [moving('climb', 'return -1.5 * agent.vel;')] },
  },
  emitters: [
    emitter({ ...launch, burst: prop('rate') }),
    emitter({ ...launch, rate: prop('rate') }),
    emitter({ ...rocket, burst: 1, on: 'click', speed: 0, lifetime: 0 }),
    emitter({ parent: 'rocket', on: 'death', burst, vel, lifetime: 2.7, inheritColumns: ['shell'] }),
  ],
  look: ({ blend }) => look({ layers: [sprites({ ...sparks, shape: 'glow', blend })], post }),
}) as spec.Effect<typeof specs>;
