import { aspect, d, param, part, prop, random, type ParamsFrame } from 'flockwork';

/** Each flyer has a top speed of its own, from 0.82 to 1.22 times the param `maxSpeed`. */
export const ownTopSpeed = part({
  name: 'topSpeed',
  inputs: { usual: param('maxSpeed'), luck: random('top speed') },
  type: d.f32,
  value: 'return input.usual * mix(0.82, 1.22, input.luck);',
});

/** Places over the whole canvas, with fewer clumps and holes than chance leaves. */
export const evenly = /* @__PURE__ */ part({
  name: 'evenly',
  inputs: { aspect, count: /* @__PURE__ */ prop('count'), luck: /* @__PURE__ */ random('place', { type: d.vec2f }) },
  force: `let sides = vec2f(input.aspect, 1.0);
  let even = vec2f(agent.id * vec2u(3242174889u, 2447445414u)) * 0x1p-32f;
  return fract(even + input.luck * 0.7 * sqrt(input.aspect / max(input.count, 1.0)) / sides) * sides;`,
});

/** The params of `force.cursorSteer`, and the canvas's width. `mode` is a prop made by `spec.mode`, so an index by now. */
export function cursorParams(
  { aspect, pointerX, pointerY }: ParamsFrame,
  mode: unknown,
  radius: number,
  force: number,
): Record<string, number> {
  return {
    domainX: aspect,
    cursorX: pointerX * aspect,
    cursorY: pointerY,
    cursorMode: mode as number,
    cursorRadius: radius,
    cursorForce: force,
  };
}
