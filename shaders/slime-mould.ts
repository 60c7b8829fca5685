import { arrows, aspect, bloom, computed, d, deposit, field, look, part, prop, random, swarm, time } from 'flockwork';
import { smoothRandom, type Force, type Value } from 'flockwork/std';
import * as spec from './common/props.ts';

const [SIDE, colors] = [480, [prop('thin'), prop('thick')]];
const scent = field({ name: 'scent', size: SIDE, diffuse: 9, decay: prop('fade'), colors, full: 7 });
/** On average the scent's level comes to 1, whatever the count. */
const rate = computed([prop('fade'), prop('count')], (fade, count) => (fade * SIDE * SIDE) / Math.max(count, 1));
/** The scent at a feeler that is turned by `side` times the spread from straight ahead. */
function feeler(side: number): Value<number> {
  const force = `let turn = input.side * input.spread / 360.0;
  let ahead = unit(agent.vel);
  return agent.pos + (ahead * wave(turn + 0.25) + vec2f(-ahead.y, ahead.x) * wave(turn)) * input.reach;`;
  return scent.at(part({ name: 'feeler', inputs: { side, spread: prop('spread'), reach: prop('reach') }, force }));
}
const rules = { turning: prop('turning'), crowding: prop('crowding'), scouts: prop('scouts') };
const chance = { mood: smoothRandom('scouting', 0.5), luck: random('whim', { each: 'tick' }) };
/** Too strong a scent repels, and at times a cell scouts blindly, or the network would shrink to a few loops. */
const follow = part({
  name: 'follow',
  inputs: { ...rules, ...chance, levels: [feeler(-1), feeler(0), feeler(1)] },
  force: `let appeal = input.levels * exp(-input.levels / max(input.crowding, 0.1));
  var side = select(sign(appeal.z - appeal.x), sign(input.luck - 0.5), appeal.y < min(appeal.x, appeal.z));
  if (appeal.y > max(appeal.x, appeal.z) || input.mood.x < input.scouts) { side = 0.0; }
  return vec2f(-agent.vel.y, agent.vel.x) * (side + input.luck - 0.5) * input.turning;`,
});

/** Cells start on the walls between scattered points, coarse and fine, so there is a network from the first frame. */
const luck = random('vein', { type: d.vec4f });
const WALL = `let cells = select(5.0, 14.0, input.luck.z > 0.45);
  let at = input.luck.xy * vec2f(input.aspect, 1.0) * cells;
  var first = vec2f(9.0);
  var second = first;
  for (var nth = 0; nth < 9; nth++) {
    let cell = floor(at) + vec2f(vec2i(nth % 3, nth / 3) - 1);
    let to = cell + fract(input.shift + cell.yx * (cell + cells) * vec2f(0.618034, 0.414214) + cell * 0.37) - at;
    if (length(to) < length(first)) { second = first; first = to; }
    else if (length(to) < length(second)) { second = to; }
  }
  let across = unit(second - first);
  let along = vec2f(-across.y, across.x) * (fract(input.luck.z * 64.0) - 0.5);
  let toWall = across * dot(first + second, across) * (0.49 - 0.4 * pow(input.luck.w, 8.0));
  let wall = (at + toWall + 0.3 * along) / cells;`;
const inputs = { aspect, luck, shift: random('web', { sharedBy: 0 }), web: prop('web'), lot: random('on the web') };
const placed = (name: string, onWall: string, scattered: string): Force =>
  part({ name, inputs, force: `${WALL} return select(${scattered}, ${onWall}, input.lot < input.web);` });
const WAVY = 'wall + 0.014 * vec2f(wave(wall.y * 4.3 + wall.x), wave(wall.x * 3.7 - wall.y))';
const pos = placed('vein', WAVY, 'at / cells');
const ANY_WAY = 'vec2f(wave(input.luck.w + 0.25), wave(input.luck.w)) * agent.maxSpeed';
const vel = placed('heading', 'unit(along) * agent.maxSpeed', ANY_WAY);

const own = spec.numbersFrom({ level: scent.level, luck, time, aspect, fade: prop('fade'), web: prop('web') });
const HEAT = '(level / 8.0 + select(0.9, 0.25, luck.z > 0.45 || luck.w > 0.72) * exp(-fade * time) * web)';
const brightness = own('light', `(0.04 + 0.7 * saturate(${HEAT})) * min(aspect, 2.0)`);
const cells = arrows({ shape: 'streak', colors, colorBy: own('heat', HEAT), brightness });

/** Cells that never see each other, and build a network through the scent that they leave. */
export const SlimeMould = swarm({
  name: 'SlimeMould',
  description: 'Cells that never see each other build a living network, only by following the scent that they leave.',
  props: {
    count: spec.count(150_000),
    reach: spec.slider('Feeler length', 0.016, [0.005, 0.08], 'How far ahead a cell smells, in canvas heights.'),
    spread: spec.slider('Feeler angle', 38, [5, 90], 'Degrees between its three feelers.'),
    turning: spec.slider('Turning', 15, [0, 60], 'Radians per second that it turns.'),
    crowding: spec.slider('Thickest vein', 6, [2, 40], 'The level of scent that it likes best. The mean is 1.'),
    scouts: spec.slider('Scouting', 0.38, [0, 0.7], 'How often it ignores the scent.'),
    fade: spec.slider('Fading', 4, [0.3, 10], 'How fast the scent fades, per second.'),
    thin: spec.color('Thin', '#7440ee', 'The colour of a faint vein.'),
    thick: spec.color('Thick', '#ffb02e', 'The colour of a strong one.'),
    glow: spec.slider('Glow', 1, [0, 3], 'The strength of the halo round strong veins.'),
    web: spec.share('First web', 1, 'The share of cells that start on a coarse network. It shows at the next start.'),
    seed: spec.seed,
  },
  edges: 'wrap',
  maxSpeed: 0.14,
  cruiseFloor: 1,
  spawn: { pos, vel },
  steer: [follow, deposit(scent, { rate })],
  look: look({ layers: [cells], post: [bloom({ strength: prop('glow'), radius: 0.03, threshold: 0.15 })] }),
});
