import { checkKeys, show } from '../common/check.ts';
import type { Place } from '../common/frame.ts';
import type { InputName } from '../program/formula.ts';
import { agentsFrom, type AgentData } from './agent-data.ts';
import type { Engine } from './engine.ts';
import { findCommand } from './find-command.ts';
import { readBuffer } from './gpu/readback.ts';
import type { Recorder } from './gpu/recorder.ts';
import type { CenterShift, Queried } from './query-passes.ts';
import { checkSelection, findRows, type Query } from './query.ts';

/** Answers `sim.query`. */
export async function queryAgents(engine: Engine, query: Query): Promise<AgentData> {
  const { program: context, requested, store } = engine;
  checkKeys('query', 'option', query, ['near', 'radius', 'nearest', 'min', 'max', 'ids', 'columns']);
  const { columns, dims } = context?.program.agents ?? {};
  if (!context || !columns || !dims) throw new TypeError('query needs agents that have positions, and there are none.');
  const known = Object.keys(columns).filter((name) => !name.startsWith('_'));
  const { nearest, columns: names = known } = query;
  if (!Array.isArray(names)) throw new TypeError(`query's columns are ${show(names)}. Give an array of names.`);
  checkKeys('query', 'column', Object.fromEntries(names.map((name) => [name, 0])), ['id', ...known]);
  const { inputs, program, recorder, count } = context;
  const withPointer = (input: InputName): unknown =>
    input === 'canvasPointer' ? requested.pointer : inputs.get(input);
  const near = query.near === 'pointer' ? inputs.get<Place | null>('pointer', withPointer) : query.near;
  const lacksPointer = query.near === 'pointer' && !near;
  const selection = checkSelection(
    { ...query, ...(lacksPointer ? { near: { x: 0, y: 0 }, ids: [] } : { near: near! }) },
    dims,
  );
  const wanted = known.filter((name) => names.includes(name));
  // A large flock's rows stay in the order of their cells.
  const asTheyLie: Queried = {
    inputs,
    program,
    recorder,
    count,
    rows: store.rows,
    buffer: store.buffer,
    uniform: (key) => context.uniform(key),
  };
  const shift =
    query.near === 'pointer' ? (findCommand(engine, 'viewShift')?.() as CenterShift | undefined) : undefined;
  const [found, center] = await Promise.all([
    findRows(asTheyLie, { ...selection, shift }, nearest ? [...wanted, 'pos'] : wanted),
    shift && nearest ? shifted(recorder, selection.center!, shift) : selection.center,
  ]);

  const byId = (a: number, b: number): number => found.ids[a]! - found.ids[b]!;
  let rows = found.slots.map((_, at) => at);
  if (nearest) {
    const pos = found.read('pos', rows);
    const gaps = Array.from(rows, (row) =>
      Math.hypot(...center!.map((along, axis) => pos[row * dims + axis]! - along)),
    );
    rows = rows.toSorted((a, b) => gaps[a]! - gaps[b]! || byId(a, b)).slice(0, nearest);
  }
  rows = rows.toSorted(byId);
  return { id: rows.map((row) => found.ids[row]!), ...agentsFrom(columns, wanted, found.read, rows) } as AgentData;
}

async function shifted(recorder: Recorder, center: readonly number[], { from, to }: CenterShift): Promise<number[]> {
  const place = new Float32Array(await readBuffer(recorder, to, 16));
  return center.map((along, axis) => along + (place[axis]! - from[axis]!) * place[3]!);
}
