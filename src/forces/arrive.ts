import { d, std } from 'typegpu';
import { checkKeys } from '../core/check.ts';
import { part, type Force } from '../core/parts/part.ts';
import { offsetTo, toMover, type Mover, type Target } from '../core/parts/target.ts';
import { fixedStep, type Tunable, type Value } from '../core/parts/value.ts';
import { limit, unit } from '../core/parts/vector.ts';
import { behavior, PRIORITY, type BehaviorOptions } from './behavior.ts';

export interface ArriveOptions extends BehaviorOptions {
  /** Slows evenly from this far out. Default: only as early as `maxForce` needs. */
  readonly slowRadius?: Tunable;
}

/** Closes on a target and matches its velocity there. */
export function closeOn(name: string, { pos, vel, present }: Mover, slowRadius: Tunable = 0): Force {
  return part({
    name,
    inputs: { offset: offsetTo(pos), vel, present, slowRadius, dt: fixedStep },
    force: (agent, input) => {
      'use gpu';
      const distance = std.length(input.offset);
      // Never faster than most of the force could stop. The last stretch is a critically damped approach.
      const stoppable = std.sqrt(1.4 * agent.maxForce * distance);
      const easing = std.min(agent.maxSpeed / std.max(input.slowRadius, 1e-12), 1 / (12 * input.dt));
      const speed = std.min(std.min(agent.maxSpeed, stoppable), distance * easing);
      const change = unit(input.offset).mul(speed).add(input.vel).sub(agent.vel);
      return limit(change.div(2 * input.dt), agent.maxForce).mul(input.present);
    },
  });
}

/** Flies to a target and comes to rest on it, without overshooting. */
export function arrive(target: Target, options: ArriveOptions = {}): Force {
  return behavior('arrive', options, ['slowRadius'], PRIORITY.goal, () =>
    closeOn('arrive', toMover('arrive', target), options.slowRadius),
  );
}

/**
 * 1 for an agent within `radius` of a target, else 0.
 *
 * @example
 * swarm({ steer: [arrive(goal)], columns: { home: arrived(goal, { radius: 0.01 }) } })
 */
export function arrived(target: Target, options: { readonly radius: Tunable }): Value<number> {
  checkKeys('arrived', 'option', options, ['radius']);
  const { pos, present } = toMover('arrived', target);
  return part({
    name: 'arrived',
    inputs: { offset: offsetTo(pos), present, radius: options.radius },
    type: d.f32,
    value: 'return input.present * step(length(input.offset), input.radius);',
  });
}
