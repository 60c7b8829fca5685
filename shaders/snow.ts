import { aspect, camera, curlNoise, cycle, d, layer, look, part, pointer, prop, random, swarm } from 'flockwork';
import { repulsor } from 'flockwork/std';
import * as spec from './common/props.ts';

const luck = random('flake', { type: d.vec4f });
/** From 0 far away to 1 at the viewer's face. Most are far. Later ones are nearer, so they are drawn in front. */
const NEAR = '1.0 / (1.0 + 14.0 * sqrt(fract(-(f32(agent.id) + 0.5) / max(count, 1.0))))';
const near = spec.numbersFrom({ count: prop('count') })('near', NEAR);
const own = spec.numbersFrom({ luck, near, aspect });
const sway = cycle(own('sway', '0.15 + 0.3 * luck.y'));
const eddy = curlNoise({ size: 0.6, strength: prop('swirl'), rate: 0.12 });
/** Near flakes cross the view faster. Each rocks from side to side, and the wind comes in gusts. */
const air = part({
  name: 'air',
  inputs: { near, luck, sway, eddy, speed: prop('speed'), wind: prop('wind'), gust: cycle(0.07) },
  force: `let wind = input.wind * (1.0 + 0.5 * wave(input.gust - 0.3 * input.near));
  let drift = vec2f(wind + 0.2 * wave(input.sway + input.luck.x), input.speed * (0.8 + 0.4 * input.luck.z));
  return (drift + input.eddy) * (0.02 + 0.36 * input.near);`,
});

const flakes = layer({
  name: 'flake',
  radius: own('radius', '0.095 * near * sqrt(near) * min(0.4 + 0.45 * aspect, 1.0) * (1.0 + 0.6 * luck.w)'),
  size: prop('size'),
  minSize: '3px',
  facing: 'upright',
  spin: own('spin', '1.6 * luck.y - 0.8'),
  colors: [prop('colorA'), prop('colorB')],
  colorBy: random('tint'),
  opacity: own('haze', 'select(4.5 * near + 0.4 * luck.x, 0.24, near > 0.5)'),
  inputs: { luck, focus: own('focus', 'f32(near > 0.24 && near <= 0.5)') },
  // A crystal is one half of one arm, mirrored twelve times. Its branches and its plate differ by flake.
  shade: `let out = length(pixel.at);
  let turn = abs(fract(atan2(pixel.at.y, pixel.at.x + 1e-6) * 0.95493) - 0.5) / 6.0;
  let at = out * vec2f(wave(turn + 0.25), wave(turn));
  let pitch = 0.24 + 0.1 * input.luck.x;
  let root = at.x - 0.577 * at.y;
  let branch = max(abs(root - round(root / pitch) * pitch), at.y - (0.85 - root) * (0.3 + 0.4 * input.luck.z));
  let plate = abs(0.866 * at.x + 0.5 * at.y - 0.25 * input.luck.y);
  let edge = min(min(max(at.y, out - 0.84), max(branch, 0.15 - root)), plate) - 0.035;
  return vec4f(1.0, 1.0, 1.0, mix(smoothstep(0.9, 0.25, out), 0.5 - edge / pixel.width, input.focus));`,
});

/** Snow with depth: a fine haze far off, turning crystals in focus, and soft blurs close by. */
export const Snow = swarm({
  name: 'Snow',
  description: 'Snow with depth: a fine haze far off, turning crystals in focus, and soft blurs close by.',
  props: {
    count: spec.count(2400, 12_000),
    size: spec.slider('Size', 1, [0.3, 2.5], 'The size of a flake.'),
    speed: spec.slider('Speed', 1, [0, 5], 'How fast it falls.'),
    wind: spec.slider('Wind', 0.25, [-5, 5], 'How hard it blows to the right.'),
    swirl: spec.slider('Swirl', 0.3, [0, 2], 'How much the air eddies.'),
    colorA: spec.color('Light', '#aacbff', 'The colour of the lightest flakes.'),
    colorB: spec.color('Dark', '#3572d9', 'The colour of the darkest, which show on a white page.'),
    cursorStrength: spec.slider('Pointer strength', 1, [0, 3], 'How hard the pointer blows it aside.'),
    seed: spec.seed,
  },
  edges: 'wrap',
  maxSpeed: 5,
  spawn: { vel: air },
  steer: [
    part({ name: 'drag', inputs: { air }, force: 'return (input.air - agent.vel) * 2.0;' }),
    repulsor(pointer, { radius: 0.2, strength: own('push', '5.0 * near'), weight: prop('cursorStrength') }),
  ],
  // The world is larger than the view, so flakes wrap round out of sight.
  look: look({ camera: camera({ zoom: 1.25 }), layers: [flakes] }),
});
