import { d, param, part, random, randomDirection, time, unit, wave } from 'flockwork/std';

/** An even scatter, folded a few times into veils that cover the canvas. */
export const shoals = part({
  name: 'shoals',
  inputs: {
    luck: random('place', { type: d.vec2f }),
    phase: random('folds', { type: d.vec4f, sharedBy: 0 }),
    width: param('domainX'),
  },
  force: `
  // Whole numbers of waves each way, so that the veils meet at the seam.
  let waves = max(round(vec2f(input.width, 1.0 / input.width)), vec2f(1.0));
  var at = input.luck * waves;
  at += 0.16 * vec2f(wave(at.x + at.y + input.phase.x), wave(at.y - at.x + input.phase.y));
  at += 0.07 * vec2f(wave(2.0 * at.y + input.phase.z), wave(2.0 * at.x + input.phase.w));
  return fract(at / waves) * vec2f(input.width, 1.0);`,
});

export const anyWay = part({
  name: 'anyWay',
  inputs: { way: randomDirection('heading'), speed: param('maxSpeed') },
  force: 'return input.way * input.speed;',
});

/** Drifting patches in which boids veer left or right. Without them the flock ends as one sheet, flying straight. */
export const currents = part({
  name: 'currents',
  inputs: { time, strength: param('currentForce') },
  force: (agent, input) => {
    'use gpu';
    const x = agent.pos.x + 0.25 * wave(0.7 * agent.pos.y - 0.031 * input.time);
    const y = agent.pos.y + 0.25 * wave(0.55 * agent.pos.x + 0.027 * input.time);
    const veer = wave(0.8 * x + 0.4 * y + 0.05 * input.time) * wave(y - 0.45 * x - 0.04 * input.time);
    return unit(d.vec2f(-agent.vel.y, agent.vel.x)).mul(veer * input.strength);
  },
});

/** From 0 to 1 by heading, about an axis that turns slowly so that no heading keeps its colour. */
export const hue = part({
  name: 'hue',
  inputs: { time },
  type: d.f32,
  value: (agent, input) => {
    'use gpu';
    const heading = unit(agent.vel);
    return 0.5 + 0.5 * (heading.x * wave(0.02 * input.time + 0.25) + heading.y * wave(0.02 * input.time));
  },
});
