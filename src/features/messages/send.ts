import { d } from 'typegpu';
import { checkKeys, checkWord, show } from '../../common/check.ts';
import type { Action, Scope, Tunable, Value } from '../../compiler/graph.ts';
import { columnAt } from '../../compiler/layout.ts';
import { toNumber } from '../../compiler/value.ts';
import type { Nearest } from '../../parts/senses/nearest.ts';
import { checkSight, type NeighborFilter, type Sight } from '../../parts/senses/sight.ts';
import { toAmount } from '../life/amount.ts';
import { candidateLoop } from '../search/candidates.ts';
import { inboxColumns, inboxTypes, messages, postCode, STEPS_CODE, type MessageUser } from './inbox.ts';

export interface SendOptions {
  /** A `nearest()`, or `{ radius, kind, fov, mask }` for every neighbour that a sense with those options would see. */
  readonly to: Nearest | Omit<Sight, 'nearest'>;
  /** What each of them gets. It may be negative. Default 1. */
  readonly value?: Tunable;
  /** A column of the sender's, from which all that it sends is taken. */
  readonly from?: string;
  /** A column of the receiver's, to which the amount is added in the same tick. */
  readonly into?: string;
}

/** Whom a message reaches. */
interface Audience {
  readonly inputs: readonly Value[];
  /** WGSL that runs a statement for each. It is given WGSL for their slot, and for how many agents each stands for. */
  each(scope: Scope, statement: (slot: string, weight: string) => string): string;
}

/**
 * Adds a number to what other agents have `received` under this name. The sum is the same in any order.
 *
 * @example
 * when(isKind('sick'), send('germs', { to: { radius: 0.02 } }))
 * send('pay', { to: nearest('any', { radius: 0.1 }), value: 1, from: 'wealth', into: 'wealth' })
 */
export function send(name: string, options: SendOptions): Action {
  const owner = `send("${checkWord("A message's name", name, 'damage')}")`;
  checkKeys(owner, 'option', options, ['to', 'value', 'from', 'into']);
  const { to, from, into } = options;
  for (const key of [from, into]) if (key !== undefined) checkWord(`A column of ${owner}`, key, 'energy');
  const value = toNumber(`The value of ${owner}`, options.value ?? 1);
  const size = typeof options.value === 'number' ? Math.abs(options.value) : 0;
  if (size > 2 ** 30 || (size > 0 && size < 2 ** -24))
    throw new RangeError(
      `The value of ${owner} is ${show(options.value)}. An amount is from 2^-24 to 2^30, so choose other units.`,
    );
  if (typeof to !== 'object' || to === null || !('radius' in to))
    throw new TypeError(`${owner} goes to ${show(to)}. Give \`to\` a nearest(), or { radius } for all in range.`);
  const audience = 'slot' in to ? theNearest(to) : allInSight(owner, to);
  const action: Action & MessageUser = {
    name: `send ${name}`,
    features: [messages],
    message: name,
    into: into ?? null,
    keeps: inboxTypes(name),
    inputs: [value, ...audience.inputs],
    perform(scope) {
      scope.declare('steps', STEPS_CODE);
      if (into) scope.column(into, d.f32, owner);
      const amount = scope.read(value);
      const posts = audience.each(
        scope,
        (slot, weight) => `let steps = toSteps(${amount} * ${weight});
      ${postCode(scope.layout, name, slot)}
      ${from ? 'spent += vec2u(steps.x, steps.y + u32(spent.x > ~steps.x));' : ''}`,
      );
      scope.say(
        from ? `var spent = vec2u();\n  ${posts}\n  ${scope.column(from, d.f32, owner)} -= fromSteps(spent);` : posts,
      );
    },
  };
  return action;
}

function theNearest({ present, slot }: Nearest): Audience {
  return {
    inputs: [present as Value, slot],
    each: (scope, statement) => `if (${scope.read(present)} > 0.0) { ${statement(scope.read(slot), '1.0')} }`,
  };
}

/** Whether an agent sends, and how much, may depend on its senses. So this is a second loop, over the same grids. */
function allInSight(owner: string, given: Sight): Audience {
  checkKeys(`${owner}'s to`, 'option', given, ['radius', 'fov', 'kind', 'mask']);
  toAmount(`The radius of ${owner}`, given.radius);
  const sight = checkSight(owner, given);
  const held = (scope: Scope): { filter?: NeighborFilter } => scope.once(sight, () => ({}));
  const sizesGrids: Value = {
    name: 'audience',
    type: d.u32,
    searches: true,
    inputs: sight.inputs,
    emit(inputs, scope) {
      scope.addSense({ ...(held(scope).filter = sight.filter(scope, inputs)), visit: '' });
      return '0u';
    },
  };
  return {
    inputs: [sizesGrids],
    each(scope, statement) {
      scope.read(sizesGrids);
      const { kind, reach, seen } = held(scope).filter!;
      const only = kind === undefined ? undefined : `gridOfKind(${kind === 'own' ? 'agent.kind' : `${kind}u`})`;
      const visit = `if (${seen}) {\n      ${statement('$.tags[rank].slot', 'f32(stride)')}\n      }`;
      return `for (var grid = ${only ?? '0u'}; grid < ${only ? `${only} + 1u` : 'GRIDS'}; grid++) {
  ${candidateLoop(scope, 'grid', `abs(${reach})`, [visit])}
  }`;
    },
  };
}

/**
 * The sum of what was sent to the agent under this name, since it last acted: normally on the tick before.
 *
 * @example
 * when(above(received('damage'), 3), die())
 */
export function received(name: string): Value<number> {
  checkWord("A message's name", name, 'damage');
  const value: Value<number> & MessageUser = {
    name,
    type: d.f32,
    features: [messages],
    message: name,
    emit: (_, { layout }) => columnAt(layout, inboxColumns(name).received),
  };
  return value;
}
