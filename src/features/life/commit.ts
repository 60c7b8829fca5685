import { d } from 'typegpu';
import { NEVER } from '../../common/gpu-layout.ts';
import { agentKernel } from '../../compiler/agent-kernel.ts';
import type { Attachment } from '../../compiler/attachment.ts';
import type { Scope } from '../../compiler/graph.ts';
import { identify, worldSizeIn } from '../../compiler/identity.ts';
import { fixedKernel, type Kernel } from '../../compiler/kernel.ts';
import { columnAt, columnType, type Layout } from '../../compiler/layout.ts';
import { driver, EVERY_SLOT } from '../../compiler/passes.ts';
import { KernelScope } from '../../compiler/scope.ts';
import type { StateFormat } from '../../compiler/state.ts';
import { float } from '../../compiler/value.ts';
import { hash } from '../../parts/random.ts';
import { reportCode } from '../events/report.ts';
import { bringToLife, DIED_AT, entry, MARK, slotAllocator } from '../population/births.ts';
import { sortedRowsDriver } from '../search/search.driver.ts';
import { ageColumn, FATE, type LifeRules, type Perish } from './fate.ts';

/** The end of a tick: meals, then deaths, then births. */
export function commitKernel(owner: string, layout: Layout, state: StateFormat, rules: LifeRules): Kernel {
  const scope = new KernelScope(owner, layout, state.dims);
  scope.world = identify(layout, 'slot').world;
  const body = settleCode(scope, rules);
  if (rules.breeding.length === 0) return fixedKernel('commit', layout, scope.finish('settle', 1, body)(EVERY_SLOT));
  const slots = slotAllocator(layout);
  const births = birthKernel(owner, layout, state, rules, slots.finding);
  const settle = scope.finish('settle', 1, body, [slots.marking]);
  // Each birth takes a living slot and a free one.
  const passes = [
    ...settle(EVERY_SLOT),
    slots.grant,
    ...births.passes({ width: ['floor', ['/', 'count', 2]] }),
    driver(sortedRowsDriver, {}, { forCalls: true }),
  ];
  return fixedKernel('commit', layout, passes, births.needs);
}

function settleCode(scope: Scope, { income, meals, survivors, breeding, intent: intents }: LifeRules): string {
  const { layout } = scope;
  const own = (key: string): string => columnAt(layout, key);
  const fed = columnType(layout, 'energy') === d.f32;
  const mark = (what: number): string => (breeding.length > 0 ? `mark(slot, ${what}u);` : '');
  const vacate = columnType(layout, DIED_AT) ? `${own(DIED_AT)} = $.clock.tick + 1u;` : mark(MARK.free);
  const perish: Perish = (other) =>
    `{ ${reportCode(layout, 'death', { other })}${own('_alive')} = 0u; atomicAdd(${entry('died')}, 1u); ${vacate} return; }`;
  const amounts = [fed ? own('energy') : '1.0', ...income.map((each) => each.amount(scope))];
  scope.declare('energy', `\nfn energyOf(slot: u32) -> f32 { return ${amounts.join(' + ')}; }`);

  const steps = [
    'let slot = index;',
    `if (${own('_alive')} == 0u) { ${mark(MARK.free)} return; }`,
    'var energy = energyOf(slot);',
    ...meals.map((settle) => settle(scope, perish)),
  ];
  if (fed) steps.push(`${own('energy')} = energy;`, ...income.map((each) => each.clear(scope)));
  if (columnType(layout, '_fate') === d.u32) {
    steps.push(`let fate = ${own('_fate')};
  if ((fate & ${FATE.dies}u) != 0u || ((fate & ${FATE.starves}u) != 0u && energy <= 0.0)) ${perish()}
  let rule = (fate >> ${FATE.askedShift}u) & ${FATE.ruleMask}u;
  ${own('_fate')} = rule << ${FATE.grantedShift}u;
  if (rule != 0u) { ${mark(MARK.parent)} }`);
  }
  steps.push(...survivors.map((change) => change(scope)));
  return [...steps, ...intents.map(({ name }) => `${own(ageColumn(name))} += $.clock.dt;`)].join('\n  ');
}

function birthKernel(owner: string, layout: Layout, state: StateFormat, rules: LifeRules, finding: Attachment): Kernel {
  const intents = rules.intent.map(({ name }) => name);
  const inherited = (key: string): string | undefined => {
    if (intents.map(ageColumn).includes(key)) return float(NEVER);
    return key.startsWith('_') || intents.includes(key) ? undefined : columnAt(layout, key, 'parent');
  };
  const worlds = `${layout.identity?.worlds ?? 1}u`;
  const draw = (scope: Scope): string =>
    `${scope.use(hash)}(${identify(layout, `(world * ${worldSizeIn(layout)})`).seed}, 0u, $.clock.tick, 1u)`;
  // When there is no room for all, the queue starts somewhere else each tick, so that no kind is always last.
  const code = (scope: Scope): string => `let world = index % ${worlds};
  let nth = index / ${worlds};
  if (nth >= atomicLoad(${entry('births', 'world')})) { return; }
  let parents = atomicLoad(${entry('parents', 'world')});
  let parent = nthMarkedIn(world, (nth + ${draw(scope)} % parents) % parents, ${MARK.parent}u);
  let slot = nthMarkedIn(world, nth, ${MARK.free}u);
  let parentRow = ${state.load('parent')};
  ${state.store('slot', 'parentRow', state.position('parentRow'), state.velocity('parentRow'))}
  ${bringToLife(layout, `atomicLoad(${entry('firstId', 'world')}) + nth`, inherited)}`;
  return agentKernel({ name: 'births', owner, layout, state, admit: { code, attachments: [finding] } }, (scope) => {
    const rule = `${columnAt(layout, '_fate', 'parent')} >> ${FATE.grantedShift}u`;
    rules.breeding.forEach((bear, index) =>
      scope.say(`if (${rule} == ${index + 1}u) ${scope.block(() => bear(scope))}`),
    );
    const report = reportCode(layout, 'birth', { other: `i32(${columnAt(layout, 'id', 'parent')})` });
    return { body: state.store('slot', 'row', 'agent.pos', 'agent.vel') + report };
  });
}
