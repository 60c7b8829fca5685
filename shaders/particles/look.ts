import {
  d,
  orbit,
  param,
  part,
  position3d,
  std,
  surfaceOf,
  time,
  wave,
  type ShapeField,
  type Value,
} from 'flockwork/std';

/** Slow eddies that keep a settled swarm alive. White noise alone would only make it shiver. */
export const eddies = part({
  name: 'eddies',
  dims: 3,
  inputs: { time, agitation: param('agitation'), size: param('eddySize') },
  force: (agent, input) => {
    'use gpu';
    const p = agent.pos.mul(2.2 / std.sqrt(input.size));
    const t = input.time;
    const x = wave(p.y + 0.4 * wave(p.z + 0.07 * t) + 0.21 * t);
    const y = wave(p.z + 0.6 * p.x + 0.4 * wave(p.x - 0.09 * t) - 0.17 * t);
    const z = wave(p.x + 0.4 * wave(p.y + 0.05 * t) + 0.13 * t);
    return d.vec3f(x, y, z).mul(1.1 * input.agitation * input.size);
  },
});

/**
 * Lights the swarm as if its shape were solid: particles near the surface shine, most of all at the
 * rim and towards the light. Without it a dense swarm is a flat silhouette.
 */
export function lighting(field: ShapeField): { brightness: Value<number>; agitation: Value<number> } {
  const light = part({
    name: 'light',
    dims: 3,
    inputs: {
      surface: surfaceOf(field, position3d, 0.006),
      view: orbit(),
      sculpted: param('sculpted'),
      speedColorK: param('speedColorK'),
    },
    type: d.vec2f,
    value: (agent, input) => {
      'use gpu';
      const normal = input.view.mul(input.surface.xyz);
      const facing = std.dot(normal, d.vec3f(-0.5, 0.65, 0.57));
      const skin = std.exp(std.min(input.surface.w, 0) * 45);
      const front = 0.12 + 0.88 * std.smoothstep(-0.35, 0.15, normal.z);
      const lit = 0.015 + skin * front * (0.55 + 1.1 * std.saturate(facing));
      // Strays have no surface to be lit by.
      const stray = std.smoothstep(0.02, 0.08, input.surface.w);
      const brightness = std.mix(d.f32(1), std.mix(lit, 0.35, stray), input.sculpted);
      const shade = std.smoothstep(0, 1.1, 0.55 - facing) * (1 - stray);
      return d.vec2f(brightness, std.length(agent.vel) * input.speedColorK * 2 + 0.9 * shade);
    },
  });
  const component = (name: string, axis: string): Value<number> =>
    part({ name, inputs: { light }, type: d.f32, value: `return input.light.${axis};` });
  return { brightness: component('brightness', 'x'), agitation: component('tint', 'y') };
}
