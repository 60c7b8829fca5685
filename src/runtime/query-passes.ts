import type { DriverContext } from './driver.ts';
import { createPass } from './gpu/pass.ts';
import { createUniform, type Uniform } from './gpu/uniform.ts';
import type { QueryBuffers } from './query-buffers.ts';
import { GATHER, LANES, SELECT, STEP, WORK_WORDS } from './query-kernels.ts';

/** A move from a place that the CPU knows to one that only the GPU does. `to` starts with x, y, z, and 1 or 0 for whether it applies. */
export interface CenterShift {
  readonly from: readonly number[];
  readonly to: GPUBuffer;
}

/** A checked query. */
export interface Selection {
  readonly center?: readonly number[] | undefined;
  readonly shift?: CenterShift | undefined;
  readonly radius?: number;
  readonly low?: readonly number[] | undefined;
  readonly high?: readonly number[] | undefined;
  /** In order. */
  readonly ids?: Uint32Array | undefined;
}

/** The simulation to ask. Its `buffer` may give the rows as they lie, in the order that `rows.movedIds` says. */
export type Queried = Pick<DriverContext, 'program' | 'recorder' | 'inputs' | 'count' | 'rows' | 'buffer' | 'uniform'>;

/** Only the GPU knows how many candidates there are, so a bounded number of threads take turns at them. */
const MAX_GROUPS = 128;
/** A thread takes no more turns than this, since some drivers end a longer loop. */
const MAX_TURNS = 1024;
/** Where `Job` has its step, and the neighbour search's uniform has its grids, in words. */
const [STEP_AT, GRIDS_AT, GRID_WORDS] = [11, 12, 12];

function run({ recorder }: Queried, code: string, job: Uniform, [written, read]: GPUBuffer[][], most: number): void {
  const bindings = [
    { buffer: { type: 'uniform', hasDynamicOffset: true } } as const,
    ...written!.map(() => ({ buffer: { type: 'storage' } }) as const),
    ...read!.map(() => ({ buffer: { type: 'read-only-storage' } }) as const),
  ];
  const resources = [job, ...[...written!, ...read!].map((buffer) => () => buffer)];
  const pass = createPass(recorder.device, { name: 'query', code, bindings }, 'compute', resources);
  job.changed();
  recorder.dispatch(pass, Math.ceil(Math.max(Math.min(most / LANES, MAX_GROUPS), most / LANES / MAX_TURNS)));
}

/** Gives a list, which has a count and then a slot and an id for each agent that passes, and the most that there can be. */
export function selectSlots(
  source: Queried,
  selection: Selection,
  buffers: QueryBuffers,
): { list: GPUBuffer; most: number } {
  const { count, recorder } = source;
  const { columns, mortal } = source.program.agents;
  const { center = [], radius = Infinity, low = [], high = [], shift } = selection;
  const ids = selection.ids?.filter((id) => mortal || id < count);
  const [pos, alive] = [columns['pos']!, mortal ? columns['_alive'] : undefined];
  const places = source.buffer(pos.buffer);
  const { movedIds } = source.rows;
  source.rows.queried = true;
  const sorted = !ids && center.length + low.length > 0 ? source.rows.sorted : undefined;
  const plan = sorted && source.uniform(sorted.plan.key);
  const given = ids ?? plan?.u32.subarray(GRIDS_AT) ?? new Uint32Array();

  const job = createUniform(128);
  job.f32.set(shift?.from ?? [], 28);
  for (let axis = 0; axis < 3; axis++) {
    const numbers = [center[axis] ?? 0, low[axis] ?? -3e38, high[axis] ?? 3e38, plan?.f32[axis] ?? 0];
    numbers.forEach((value, row) => (job.f32[4 * row + axis] = value));
  }
  [job.f32[3], job.u32[7]] = [Math.min(radius, 3e38), count];
  job.u32.set([plan ? given.length / GRID_WORDS : 0, pos.width, pos.stride, pos.offset, ids?.length ?? 0], 15);
  if (alive) job.u32.set([alive.stride, alive.offset, columns['id']!.offset], 20);
  job.u32.set([Number(!!movedIds), sorted?.tagWords ?? 0, Number(sorted?.repeats ?? false)], 23);

  const most = Math.min(ids?.length ?? count, count);
  const list = buffers.take('query list', 2 + 2 * Math.max(most, 1));
  const work = buffers.take('query work', WORK_WORDS + given.length + 4);
  const { queue } = recorder.device;
  queue.writeBuffer(list, 0, new Uint32Array(1));
  queue.writeBuffer(work, 0, Uint32Array.of(ids ? 0 : count, 0, 0, 0, 0, 0, 0, 0));
  if (shift) recorder.commands.copyBufferToBuffer(shift.to, 0, work, 16, 16);
  if (given.length > 0) queue.writeBuffer(work, WORK_WORDS * 4, given);
  if (most === 0) return { list, most };

  // Where an id need not be its slot, a table remembers where each was last seen.
  const whoKey = alive?.buffer ?? movedIds?.key;
  const needsHints = !!ids && !!whoKey;
  const hints = buffers.take('query hints', needsHints ? count * (mortal ? 2 : 1) : 1);
  buffers.share();
  const others = [whoKey, sorted?.starts.key, sorted?.tags.key].map((key) => (key ? source.buffer(key) : places));
  function step(name: keyof typeof STEP, threads: number): void {
    job.u32[STEP_AT] = STEP[name];
    run(
      source,
      SELECT,
      job,
      [
        [work, list, hints],
        [places, ...others],
      ],
      threads,
    );
  }
  if (needsHints) step('checkHints', ids.length);
  if (sorted) step('findRuns', 1);
  step('select', needsHints ? count : most);
  if (needsHints) step('keepHints', most);
  return { list, most };
}

/** Gives a buffer with the listed slots' rows of the buffer `key`. */
export function gatherRows(
  source: Queried,
  { list, most }: { list: GPUBuffer; most: number },
  [key, stride]: [string, number],
  buffers: QueryBuffers,
): GPUBuffer {
  const [copy, job] = [buffers.take('query rows', Math.max(most, 1) * stride), createUniform(4)];
  job.u32[0] = stride;
  run(source, GATHER, job, [[copy], [list, source.buffer(key)]], most * stride);
  return copy;
}
