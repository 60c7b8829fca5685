import { show } from '../../common/check.ts';
import type { Dims } from '../../common/frame.ts';
import { UNIT } from '../../features/orders/order-state.ts';
import { PARTING } from '../../parts/crowds/collide.ts';
import { HELD_BACK } from '../../parts/crowds/held-back.ts';
import { HEADING } from '../../parts/crowds/vehicle.ts';
import { PROGRESS } from '../../parts/forces/follow.ts';
import type { Triple } from '../../parts/targets/place.ts';
import { readColumns } from '../../runtime/agent-data.ts';
import { copySnapshot } from '../../runtime/snapshot.ts';
import { seal, unseal } from '../../runtime/envelope.ts';
import type { AgentSystem } from './agent-system.ts';
import type { GameAgent } from './game-agent.ts';
import type { GameOrders } from './game-orders.ts';
import { NEAREST } from './nearest-target.ts';
import { ROW } from './pose-readback.ts';
import type { RoutePlanState } from './route-plan.ts';
import { configColumns, writeRows } from './rows.ts';
import type { TrackedTarget } from './targets.ts';

/** "FLKS", as a little-endian word. */
const FORMAT = { magic: 0x534b4c46, version: 1, noun: 'steering snapshot' };

/** The f32 columns of a file, and the columns of a row that they are kept in today. One that a file lacks is zero. */
const MOTION = {
  pos: 'pos',
  vel: 'vel',
  facing: '_facing',
  held: '_held',
  panic: '_panic',
  progress: PROGRESS,
  heldBack: HELD_BACK,
  heading: HEADING,
  parting: PARTING,
  nearest: NEAREST,
  ...UNIT,
};

export interface SnapshotClock {
  readonly tick: number;
  readonly tickRate: number;
  readonly seed: number;
  readonly nextId: number;
}

/** One dimension. Its columns follow the header in this order, each with `width` 32-bit numbers per agent. */
interface Section {
  readonly dims: Dims;
  readonly count: number;
  readonly columns: readonly { readonly name: string; readonly type: 'u32' | 'f32'; readonly width: number }[];
  /** Where targets were, which gives their velocity at the next tick: by an agent's id, and the target's place in its list. */
  readonly targets: readonly (readonly [id: number, ordinal: number, point: Triple])[];
  /** A `stale` route is due to be planned again. */
  readonly routes: readonly (RoutePlanState & { readonly id: number; readonly stale: boolean })[];
  readonly orders?: ReturnType<GameOrders['save']>;
}

export interface Snapshot extends SnapshotClock {
  readonly sections: readonly (Section & { readonly data: ReadonlyMap<string, Float32Array | Uint32Array> })[];
}

/** The copies are recorded before this returns, so later calls do not show in the result. */
export async function takeSnapshot(
  clock: SnapshotClock,
  systems: readonly AgentSystem[],
): Promise<Uint8Array<ArrayBuffer>> {
  const parts = await Promise.all(systems.filter(({ count }) => count > 0).map(readSection));
  const contents = parts.flatMap(({ arrays }) => arrays.map(({ buffer }) => buffer));
  return seal(FORMAT, { ...clock, sections: parts.map(({ section }) => section) }, contents);
}

async function readSection(system: AgentSystem): Promise<{ section: Section; arrays: (Float32Array | Uint32Array)[] }> {
  const { dims, tables, compiler, running } = system;
  const agents = system.agents.filter((agent) => !!agent).toSorted((a, b) => a.id - b.id);
  const [slots, noted] = [agents.map(({ slot }) => slot), new Set<unknown>()];
  const once = (thing: unknown): boolean => !noted.has(thing) && !!noted.add(thing);
  const targets = agents.flatMap(({ id, record }) =>
    (once(record) ? tables.targetsOf(record) : []).flatMap((tracked, ordinal) =>
      tracked.point && once(tracked) ? [[id, ordinal, tracked.point] as const] : [],
    ),
  );
  const routes = agents.flatMap(({ id, routePlan }) =>
    routePlan ? [{ ...routePlan.state, id, stale: routePlan.version !== routePlan.planner.version }] : [],
  );
  const orders = system.orders.save();
  const columns = new Map<string, Float32Array | Uint32Array>(
    (['id', 'slot', 'seed'] as const).map((name) => [name, Uint32Array.from(agents, (agent) => agent[name])]),
  );

  // With no program, no list has compiled, and the agents are where they were put.
  if (!running) columns.set('pos', Float32Array.from(agents.flatMap(({ given }) => given.slice(0, ROW[dims].vel))));
  else {
    const read = await readColumns(compiler.engine.program!, Object.values(MOTION));
    for (const [name, column] of Object.entries(MOTION)) columns.set(name, read(column, slots) as Float32Array);
  }
  const listed = [...columns].map(([name, values]) => ({
    name,
    type: values instanceof Float32Array ? ('f32' as const) : ('u32' as const),
    width: values.length / slots.length,
  }));
  return {
    section: { dims, count: slots.length, columns: listed, targets, routes, orders },
    arrays: [...columns.values()],
  };
}

export function parseSnapshot(bytes: Uint8Array): Snapshot {
  const { header, body } = unseal(FORMAT, copySnapshot(bytes));
  const stored = header as SnapshotClock & { sections: Section[] };
  let offset = body.byteOffset;
  const sections = stored.sections.map((section) => {
    const columns = section.columns.map(({ name, type, width }) => {
      const values = new (type === 'f32' ? Float32Array : Uint32Array)(body.buffer, offset, section.count * width);
      offset += values.byteLength;
      if (!values.every(Number.isFinite)) throw new Error(`This snapshot's ${name} holds numbers that are not finite.`);
      return [name, values] as const;
    });
    return { ...section, data: new Map<string, Float32Array | Uint32Array>(columns) };
  });
  return { ...stored, sections };
}

export function checkFits(snapshot: Snapshot, tickRate: number, byId: ReadonlyMap<number, GameAgent>): void {
  if (snapshot.tickRate !== tickRate)
    throw new Error(
      `This snapshot ran at a tickRate of ${snapshot.tickRate}, not ${tickRate}. Create the steering with that one.`,
    );
  for (const { dims, data } of snapshot.sections) {
    const missing = data.get('id')!.filter((id) => byId.get(id)?.dims !== dims);
    if (missing.length === 0) continue;
    const some =
      [...missing.subarray(0, 5)].join(', ') + (missing.length > 5 ? ` and ${show(missing.length - 5)} more` : '');
    throw new Error(
      `This snapshot has ${dims}D agents that are not here: ids ${some}. Spawn them with those ids, then restore.`,
    );
  }
}

/** Agents go back to their slots, since the order of slots is the order in which neighbours are summed. */
export function restoreSection(
  system: AgentSystem,
  { sections }: Snapshot,
  byId: ReadonlyMap<number, GameAgent>,
): void {
  const { tables, navigators } = system;
  const section = sections.find(({ dims }) => dims === system.dims);
  const data = section?.data ?? new Map<string, Uint32Array>();
  const indexOf = new Map(Array.from(data.get('id') ?? [], (id, index) => [byId.get(id)!, index]));
  for (const agent of system.agents.slice()) if (agent && !indexOf.has(agent)) system.remove(agent);

  const bySlot: (GameAgent | undefined)[] = [];
  for (const [agent, index] of indexOf)
    bySlot[data.get('slot')![index]!] = Object.assign(agent, {
      seed: data.get('seed')![index]!,
      order: data.get('order')?.[index] ?? 0,
    });
  system.assignSlots([...bySlot]);
  system.orders.restore(section?.orders, system, byId);
  if (!section) return;

  for (const tracked of tables.targets.states) if (tracked) tracked.point = undefined;
  for (const [id, ordinal, point] of section.targets) {
    const tracked: TrackedTarget | undefined = tables.targetsOf(byId.get(id)!.record)[ordinal];
    if (tracked) tracked.point = point;
  }
  const routes = new Map(section.routes.map((route) => [route.id, route]));
  for (const agent of indexOf.keys()) {
    if (!agent.routePlan) continue;
    const { points = [], goal = null, age = 0, placed = null, seen = null, stale = true } = routes.get(agent.id) ?? {};
    Object.assign(agent.routePlan, {
      state: { points, goal, age, placed, seen },
      version: stale ? NaN : agent.routePlan.planner.version,
    });
    agent.routePlan.setPoints(points);
    navigators.publish(agent);
  }

  if (!system.running) return;
  writeRows(system.compiler.engine, 0, system.agents, (agent) => {
    const columns = configColumns(agent);
    for (const [name, column] of Object.entries(MOTION)) {
      const [values, index] = [data.get(name), indexOf.get(agent)!];
      const width = (values?.length ?? 0) / section.count;
      if (values) columns[column] = [...values.subarray(index * width, (index + 1) * width)];
    }
    return columns;
  });
}
