import type { Dims } from '../../common/frame.ts';
import { UNIT } from '../../features/orders/order-state.ts';
import { HELD_BACK } from '../../parts/crowds/held-back.ts';
import { HEADING } from '../../parts/crowds/vehicle.ts';
import { PROGRESS } from '../../parts/forces/follow.ts';
import { WALKS } from '../../parts/forces/level.ts';
import { ARRAY_OF } from '../../runtime/agent-data.ts';
import { packAgents } from '../../runtime/pack-agents.ts';
import type { AgentInput } from '../../runtime/commands.ts';
import type { Engine } from '../../runtime/engine.ts';
import type { GameAgent } from './game-agent.ts';
import { NEAREST } from './nearest-target.ts';
import { ROW } from './pose-readback.ts';
import { writeBuffer } from '../../runtime/write-buffer.ts';

/** What has changed in a slot since the last tick: everything, or some of its columns. */
export type Edits = 'all' | Set<'config' | 'pos' | 'vel'>;

type Columns = Record<string, readonly number[]>;

/** The columns that follow from an agent's config. One whose code failed to compile stands still. */
export function configColumns({ id, seed, branch, record, dims }: GameAgent): Columns {
  return {
    id: [id],
    _alive: [Number(branch.state === 'ready')],
    _seed: [seed],
    _branch: [branch.index],
    _record: [record.offset],
    _group: [record.spec.group],
    ...record.spec.bodyColumns,
    [NEAREST]: [0],
    ...(!record.spec.obedience && { [UNIT.order]: [0], [UNIT.state]: [0], [UNIT.stalled]: [0] }),
    ...(dims === 3 && { [WALKS]: [Number(record.spec.walks)] }),
  };
}

function motionColumns(given: readonly number[], dims: Dims): Columns {
  const { vel, facing, flags } = ROW[dims];
  const [cos, sin] = [Math.cos(given[facing]!), Math.sin(given[facing]!)];
  const heading = dims === 2 ? [cos, sin] : [sin, 0, cos];
  return {
    pos: given.slice(0, vel),
    vel: given.slice(vel, facing),
    _facing: given.slice(facing, flags),
    [HEADING]: heading,
  };
}

/** Writes whole rows from slot `first` on. An empty slot's columns, and any that `columnsOf` leaves out, are zero. */
export function writeRows(
  engine: Engine,
  first: number,
  agents: readonly (GameAgent | undefined)[],
  columnsOf = (agent: GameAgent): Columns => ({ ...configColumns(agent), ...motionColumns(agent.given, agent.dims) }),
): void {
  const spec = engine.program!.program.agents;
  const data = Object.fromEntries(
    Object.entries(spec.columns).map(([name, { width }]) => [name, new Float64Array(agents.length * width)]),
  );
  agents.forEach((agent, index) => {
    for (const [name, values] of Object.entries(agent ? columnsOf(agent) : {}))
      data[name]!.set(values, index * values.length);
  });
  for (const [key, content] of packAgents(spec, data as unknown as AgentInput).buffers)
    writeBuffer(engine, key, content, first * (content.byteLength / agents.length));
}

/** Sends edits to the GPU: runs of new and emptied slots in one write each, and the rest column by column. */
export function writeEdits(
  engine: Engine,
  agents: readonly (GameAgent | undefined)[],
  edits: ReadonlyMap<number, Edits>,
): void {
  const whole = [...edits]
    .flatMap(([slot, edit]) => (edit === 'all' && slot < agents.length ? [slot] : []))
    .toSorted((a, b) => a - b);
  for (let start = 0, end = 1; start < whole.length; start = end++) {
    while (whole[end] === whole[end - 1]! + 1) end++;
    writeRows(engine, whole[start]!, agents.slice(whole[start], whole[end - 1]! + 1));
  }

  const specs = engine.program!.program.agents.columns;
  for (const [slot, edit] of edits) {
    const agent = agents[slot];
    if (edit === 'all' || !agent) continue;
    const { pos, vel } = motionColumns(agent.given, agent.dims);
    const columns = {
      ...(edit.has('config') && configColumns(agent)),
      ...(edit.has('config') && agent.record.spec.routeAt === undefined && { [PROGRESS]: [0, 0] }),
      ...(edit.has('pos') && { pos }),
      ...(edit.has('vel') && { vel, [HELD_BACK]: vel!.map(() => 0) }),
    };
    for (const [name, values] of Object.entries(columns)) {
      const { buffer, offset, stride, type } = specs[name]!;
      writeBuffer(engine, buffer, new ARRAY_OF[type](values), (slot * stride + offset) * 4);
    }
  }
}
