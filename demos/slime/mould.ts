import { deposit, field, motes, part, prop, computed, random, smoothRandom, swarm, type Value } from 'flockwork';

const CELLS = [640, 360] as const;

const scent = field({
  name: 'scent',
  size: CELLS,
  diffuse: 9,
  decay: prop('fade'),
  colors: [prop('thin'), prop('thick')],
  full: 6,
});

/** The scent at a feeler that is turned by `side` times the spread from straight ahead. */
function feeler(side: number): Value<number> {
  return scent.at(
    part({
      name: 'feeler',
      inputs: { side, spread: prop('spread'), reach: prop('reach') },
      force: `
  let turn = input.side * input.spread / 360.0;
  let ahead = unit(agent.vel);
  return agent.pos + (ahead * wave(turn + 0.25) + vec2f(-ahead.y, ahead.x) * wave(turn)) * input.reach;`,
    }),
  );
}

/** Each cell turns towards its best feeler. Too strong a scent repels, and at times a cell scouts blindly, or the network would shrink to a few loops. */
const follow = part({
  name: 'follow',
  inputs: {
    left: feeler(-1),
    ahead: feeler(0),
    right: feeler(1),
    turning: prop('turning'),
    crowding: prop('crowding'),
    scouts: prop('scouts'),
    mood: smoothRandom('scouting', 0.5),
    luck: random('whim', { each: 'tick' }),
  },
  force: `
  let levels = vec3f(input.left, input.ahead, input.right);
  let appeal = levels * exp(-levels / max(input.crowding, 0.1));
  var side = sign(appeal.z - appeal.x);
  if (appeal.y > max(appeal.x, appeal.z)) { side = 0.0; }
  if (appeal.y < min(appeal.x, appeal.z)) { side = sign(input.luck - 0.5); }
  if (input.mood.x < input.scouts) { side = 0.0; }
  return vec2f(-agent.vel.y, agent.vel.x) * (side + input.luck - 0.5) * input.turning;`,
});

const slider = (value: number, min: number, max: number, label: string) =>
  ({ default: value, min: 0, ui: { type: 'range', label, min, max, step: (max - min) / 200 } }) as const;

/** Cells that never see each other, and build a network through the scent that they leave. */
export const SlimeMould = swarm({
  name: 'SlimeMould',
  description: 'Cells that never see each other build a living network, only by following the scent that they leave.',
  count: 150_000,
  edges: 'wrap',
  maxSpeed: 0.14,
  cruiseFloor: 1,
  props: {
    reach: slider(0.018, 0.005, 0.08, 'Feeler length'),
    spread: slider(28, 5, 90, 'Feeler angle'),
    turning: slider(15, 0, 60, 'Turning'),
    crowding: slider(9, 2, 40, 'Thickest vein'),
    scouts: slider(0.42, 0, 0.7, 'Scouting'),
    fade: slider(3, 0.3, 10, 'Fading'),
    thin: '#6a2bd9',
    thick: '#ffd76a',
  },
  // On average the level comes to 1, whatever the count.
  steer: [
    follow,
    deposit(scent, {
      rate: computed([prop('fade'), prop('count')], (fade, count) => (fade * CELLS[0] * CELLS[1]) / Math.max(count, 1)),
    }),
  ],
  look: motes({ color: '#fff3d0', size: 0.6, brightness: 0.22 }),
});
