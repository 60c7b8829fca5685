import { d } from 'typegpu';
import { checkKeys, show } from '../../common/check.ts';
import { hashText } from '../../common/hash.ts';
import { copyArgument } from '../../common/copy-argument.ts';
import { featureIn } from '../../compiler/feature.ts';
import type { Action, Tunable } from '../../compiler/graph.ts';
import { toNumber, toValue } from '../../compiler/value.ts';
import { arrived } from '../../parts/forces/arrive.ts';
import type { Nearest } from '../../parts/senses/nearest.ts';
import type { Target } from '../../parts/targets/target.ts';
import { toAmount } from '../life/amount.ts';
import { holds, type Test } from '../trees/tree-node.ts';
import { events, type EventUser } from './events.ts';
import type { Happening } from './report.ts';

/** Something for a swarm's `events` to log. It is opaque: make one with `births`, `onset` or the like. */
export interface EventSource {
  /** @internal The action that logs it under a name. */
  named(name: string): Action;
}

/** What an event says besides who, when and where. */
export interface EventDetails {
  /** A `nearest()`, whose id the event gives as `other`. */
  readonly other?: Nearest;
  /** Any number, which the event gives as `value`. */
  readonly value?: Tunable;
}

/**
 * An action that logs an event of your own each time that it is performed, for `sim.events()`.
 *
 * @example
 * when(sees(foe), announce('sighting', { other: foe, value: foe.distance }))
 */
export function announce(name: string, details: EventDetails = {}): Action {
  if (typeof name !== 'string' || !name) throw new TypeError(`An event's name is ${show(name)}. Give a word.`);
  const owner = `The event ${show(name)}`;
  checkKeys(owner, 'option', details, ['other', 'value']);
  if (details.other !== undefined && !details.other?.id)
    throw new TypeError(`${owner} has ${show(details.other)} as its other. Give a nearest().`);
  const [other, value] = [toValue(owner, details.other?.id ?? -1), toNumber(`${owner}'s value`, details.value ?? 0)];
  const action: Action & EventUser = {
    name: 'announce',
    features: [events],
    event: name,
    inputs: [other, value],
    perform(scope) {
      const said = { other: `i32(${scope.read(other)})`, value: scope.read(value) };
      scope.say(featureIn(scope.layout, events, 'Events').append(scope.layout, name, said));
    },
  };
  return action;
}

/**
 * An event each time that a condition starts to hold for an agent, and on its first tick if it holds then.
 *
 * @example
 * events: { starving: onset(below('energy', 0.2)) }
 */
export function onset(test: Test, details: EventDetails = {}): EventSource {
  const [holding, given] = [holds('onset', test), copyArgument(details)];
  return {
    named(name) {
      const [log, held] = [announce(name, given), `_holds${hashText(name)}`];
      return {
        name: 'onset',
        keeps: { [held]: d.f32 },
        inputs: [holding, log],
        perform(scope) {
          const [now, before] = [scope.read(holding), scope.column(held, d.f32)];
          scope.say(`if (${now} > ${before}) ${scope.block(() => log.perform(scope))}\n  ${before} = ${now};`);
        },
      };
    },
  };
}

/** An event each time that an agent comes within `radius` of a target. */
export function arrivals(target: Target, options: { readonly radius: Tunable }): EventSource {
  checkKeys('arrivals', 'option', options, ['radius']);
  return onset(arrived(target, { radius: toAmount("arrivals' radius", options.radius) }));
}

type OfKind = (options?: { readonly kind?: string }) => EventSource;

function reported(happening: Happening): OfKind {
  return (options = {}) => {
    checkKeys(`${happening}s`, 'option', options, ['kind']);
    const { kind } = options;
    const named = (event: string): Action & EventUser => ({
      name: `${happening}s`,
      features: [events],
      event,
      happening,
      kind,
      perform() {},
    });
    return { named };
  };
}

/** An event for each agent that a rule or an emitter brings to life. Its `other` is the parent, if it has one. */
export const births: OfKind = /* @__PURE__ */ reported('birth');

/** An event for each agent that dies in a tick. Its `other` is the eater, if it was eaten. */
export const deaths: OfKind = /* @__PURE__ */ reported('death');

/** An event for each agent that eats. Its `other` is the prey, and its `value` the energy gained. */
export const meals: OfKind = /* @__PURE__ */ reported('meal');
