import { arrows, d, part, pointer, random, swarm, time, type Definition } from 'flockwork';
import { aspect } from 'flockwork/std';

const center = part({ name: 'center', inputs: { aspect }, force: 'return vec2f(input.aspect, 1.0) * 0.5;' });

const pointerOrCenter = part({
  name: 'pointerOrCenter',
  inputs: { center, at: pointer.pos, present: pointer.present },
  type: d.vec2f,
  value: 'return select(input.center, input.at, input.present > 0.5);',
});

/** Agents moved by the visitor's force alone. All of these have one layout, so each can restore another's snapshot. */
export function flockWith(force: string): Definition {
  const inputs = { time, center, pointer: pointerOrCenter, luck: random('luck') };
  return swarm({
    name: 'YourForce',
    count: 30_000,
    edges: 'wrap',
    maxSpeed: 0.45,
    maxForce: 4,
    steer: [part({ name: 'yours', inputs, force })],
    look: arrows({ shape: 'streak', size: 1.3, colors: ['#ff7ad9', '#4f8dff'], colorBy: 'speed' }),
  }) as unknown as Definition;
}
