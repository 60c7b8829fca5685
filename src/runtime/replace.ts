import { checkNumber, show } from '../common/check.ts';
import { isJson } from '../common/json.ts';
import type { AgentInput } from './commands.ts';
import type { Controls } from './controls.ts';
import { findCommand } from './find-command.ts';
import { internals } from './internals.ts';
import { packAgents } from './pack-agents.ts';
import { fitSnapshot, parseSnapshot, rowsOf, type Snapshot } from './snapshot.ts';
import { writeBuffer } from './write-buffer.ts';

// Both check everything and set memory aside before they touch the running state.

export async function loadAgents(controls: Controls, agents: AgentInput): Promise<void> {
  const { engine } = controls;
  if (typeof agents !== 'object' || agents === null)
    throw new TypeError(`load was given ${show(agents)}. Give an object, such as { pos: [x0, y0, x1, y1] }.`);
  engine.settle();
  const { program, progress, name } = engine;
  if (!program || !progress)
    throw new Error(`${name} has no simulation running, so there is nothing to load agents into.`);
  const ownLoad = findCommand(engine, 'load');
  if (ownLoad) return void ownLoad(agents as never);
  const { count, buffers } = packAgents(program.program.agents, agents);
  checkNumber('The number of agents to load', count, { max: program.maxCount });
  const worlds = program.inputs.get(['??', 'worlds', 1]);
  if (count % worlds) throw new RangeError(`load has ${count} agents for ${worlds} worlds. Give each as many.`);
  const asked = typeof engine.requested.props.specs['count']?.default === 'number' ? { count: count / worlds } : {};
  const next = controls.configure(engine.requested, asked);
  await controls.prepare(next, count);
  controls.check();
  const { props, program: before } = engine.requested;
  try {
    engine.request(next);
    engine.settle();
  } catch (error) {
    engine.request({ props, program: before });
    throw error;
  }
  // With several worlds, another count gives every row another meaning.
  const loaded = worlds === 1 ? count : 0;
  engine.replace({ ...(engine.progress ?? progress), count, loaded }, count, 'world');
  for (const [key, content] of buffers) writeBuffer(engine, key, content);
}

/** Gives the function that makes the change, which cannot fail. */
export async function prepareRestore(controls: Controls, snapshot: Snapshot): Promise<() => void> {
  const { engine } = controls;
  const { name } = snapshot;
  const child = engine.requested.child?.engine;
  if ((controls.simulation.childTexture && !engine.requested.child) || (snapshot.child.length > 0 && !child)) {
    throw new Error(`${name} had a child when this snapshot was taken. Give it that child again, then restore.`);
  }
  const missing = snapshot.omitted.find((key) => isJson(engine.requested.props.given[key]));
  if (missing) {
    throw new Error(
      `${name}'s prop "${missing}" held an image or a function, which a snapshot cannot. Set it again, then restore.`,
    );
  }
  const next = controls.configure(engine.requested, snapshot.props);
  if (next.fetching) return next.fetching.then(() => prepareRestore(controls, snapshot));
  if (!next.program) throw new Error(`${name} has no simulation with this snapshot's props.`);
  const data = fitSnapshot(snapshot, next.program, controls.countOf(next));
  const nested = child && snapshot.child.length > 0 && parseSnapshot(snapshot.child, child.name);
  const restoreChild = nested ? await prepareRestore(internals.get(child)!, nested) : undefined;
  await controls.prepare(next, rowsOf(snapshot.progress));
  controls.check();

  return () => {
    restoreChild?.();
    engine.request(next);
    engine.request({ pointer: snapshot.pointer, clicks: snapshot.clicks ?? [] });
    engine.replace({ ...snapshot.progress });
    for (const [key, content] of data) writeBuffer(engine, key, content);
  };
}
