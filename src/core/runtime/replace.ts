import { checkNumber } from '../check.ts';
import { packAgents, type AgentInput } from './agent-data.ts';
import type { Configuration, Controls } from './controls.ts';
import type { Engine } from './engine.ts';
import { checkSnapshotFits, type Snapshot } from './snapshot.ts';

// Both check everything and set memory aside before they touch the running state.

export async function loadAgents(engine: Engine, controls: Controls, agents: AgentInput): Promise<void> {
  const { name, props } = engine.definition;
  engine.settle();
  const { program, progress } = engine;
  if (!program || !progress)
    throw new Error(`${name} has no simulation running, so there is nothing to load agents into.`);
  const { count, buffers } = packAgents(program, agents);
  checkNumber('The number of agents to load', count, { max: Math.min(program.recipe.maxAgents, program.maxCount) });
  await moveTo(
    controls,
    controls.configure(engine.commands, typeof props['count']?.default === 'number' ? { count } : {}),
    count,
  );
  engine.settle();
  engine.replace({ ...(engine.progress ?? progress), count });
  for (const [key, content] of buffers) engine.store.write(key, content);
}

export async function restoreSnapshot(engine: Engine, controls: Controls, snapshot: Snapshot): Promise<void> {
  if (engine.lacksChild)
    throw new Error(`${snapshot.name} needs its child before it can restore a snapshot, which holds none.`);
  const next = controls.configure(engine.commands, snapshot.props);
  checkSnapshotFits(snapshot, next.program);
  await moveTo(controls, next, snapshot.progress.count);
  engine.commands = { ...engine.commands, pointer: snapshot.pointer };
  engine.replace(snapshot.progress);
  for (const [key, content] of snapshot.data) engine.store.write(key, content);
}

async function moveTo(controls: Controls, configuration: Configuration, count: number): Promise<void> {
  await controls.prepare(configuration, count);
  controls.check();
  controls.land(configuration);
}
