// Only a dev server's page loads this.
import { PropValues } from '../../common/props.ts';
import type { Controls } from '../../runtime/controls.ts';
import type { Definition } from '../../runtime/definition.ts';
import { internals } from '../../runtime/internals.ts';
import type { LoadedProgram } from '../../runtime/loaded-program.ts';
import { isState } from '../../runtime/store.ts';

/** A WeakMap cannot be listed, and a built site should not pay for a list: so simulations are noted here as they start. */
const running = new Set<WeakRef<Controls>>();
const register = internals.set.bind(internals);
internals.set = (key, controls) => (running.add(new WeakRef(controls)), register(key, controls));

/** Makes `held`, which the page has imported, into `next`, also in the simulations that run it. */
export function replaceDefinition(held: Definition, next: Definition): Definition {
  const { simulation, props: before } = held;
  for (const key of Object.keys(held)) Reflect.deleteProperty(held, key);
  Object.assign(held, next, { simulation: Object.assign(simulation, next.simulation) });
  for (const ref of running) {
    const controls = ref.deref();
    if (!controls || controls.destroyed) running.delete(ref);
    else if (controls.simulation === simulation)
      controls.run('ticks', () => carryOn(controls, before, next)).catch(console.error);
  }
  return held;
}

async function carryOn(
  controls: Controls,
  before: Definition['props'],
  { name, props: specs }: Definition,
): Promise<void> {
  const { engine } = controls;
  const { props: old, program: oldProgram } = engine.requested;
  // A prop that was at its default takes the new default.
  const chosen = Object.entries(old.given).filter(
    ([key, value]) => key in specs && JSON.stringify(value) !== JSON.stringify(before[key]?.default),
  );
  const props = PropValues.defaults(name, specs).with(Object.fromEntries(chosen));
  const next = { props, program: controls.compile(props) };
  await controls.prepare(next, controls.countOf(next));
  engine.request(next);
  if (stateOf(oldProgram) !== stateOf(next.program)) engine.restart();
}

const stateOf = (loaded: LoadedProgram | null): string =>
  JSON.stringify([loaded?.program.buffers.filter(isState), loaded?.program.agents.terms?.['kinds']]);
