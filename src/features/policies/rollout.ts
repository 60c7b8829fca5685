import { checkChoice, checkKeys, checkNumber, show } from '../../common/check.ts';
import { copyArgument } from '../../common/copy-argument.ts';
import { ARRAY_OF, type Column } from '../../runtime/agent-data.ts';
import { ticksPerBatch } from '../../runtime/clock.ts';
import type { Controls } from '../../runtime/controls.ts';
import { internals } from '../../runtime/internals.ts';
import type { Sim } from '../../runtime/sim.ts';

export interface RolloutOptions {
  readonly ticks: number;
  /** Keeps the state after every so many ticks. The first and the last are always kept. Default 1. */
  readonly every?: number | undefined;
  /** Columns to keep besides `pos` and `vel`. */
  readonly columns?: readonly string[] | undefined;
}

/** One state, as flat arrays that `sim.load` takes. */
export type RolloutFrame = { readonly pos: Float32Array; readonly vel: Float32Array } & Readonly<
  Record<string, Column>
>;

export interface Rollout {
  /** Rows in each frame. An agent keeps its row. Where agents die, frames also have `id`, `kind`, and `alive` as 0 or 1. */
  readonly count: number;
  readonly dims: number;
  /** How many ticks into the rollout each frame is, from 0. */
  readonly ticks: readonly number[];
  readonly frames: readonly RolloutFrame[];
}

/**
 * Runs ticks and gives the states on the way. They are gathered on the GPU and read back once.
 *
 * @example
 * const { frames } = await rollout(sim, { ticks: 1024, every: 4 });
 */
export async function rollout<Props>(sim: Sim<Props>, options: RolloutOptions): Promise<Rollout> {
  const controls = internals.get(sim);
  if (!controls) throw new TypeError(`rollout needs a simulation first, but got ${show(sim)}. Await createSim().`);
  checkKeys('rollout', 'option', options, ['ticks', 'every', 'columns']);
  const ticks = checkNumber("rollout's ticks", options.ticks, { min: 0, integer: true });
  const every = checkNumber("rollout's every", options.every ?? 1, { min: 1, integer: true });
  const columns = copyArgument(options.columns ?? []);
  if (!Array.isArray(columns)) throw new TypeError(`rollout's columns are ${show(columns)}. Give a list of names.`);

  // As after any step, the next drawing shows the last tick and not a moment before it.
  const [, result] = await Promise.all([
    sim.step(0),
    controls.run('ticks', () => record(controls, ticks, every, columns)),
  ]);
  return result;
}

async function record(controls: Controls, ticks: number, every: number, columns: readonly string[]): Promise<Rollout> {
  const { engine } = controls;
  const { recorder } = engine;
  const { device } = recorder;
  engine.settle();
  recorder.submit();
  const { progress } = engine;
  const agents = engine.program?.program.agents;
  if (!agents?.dims || !progress)
    throw new Error(`${engine.name} has no agents running, so there is nothing to roll out.`);
  const { count, tick: start } = progress;

  const all = new Map(Object.entries(agents.columns));
  const offered = [...all.keys()].filter((name) => !name.startsWith('_'));
  const names = ['pos', 'vel', ...columns.map((name) => checkChoice("One of rollout's columns", name, offered))];
  if (agents.mortal) names.push('id', 'kind', '_alive');
  const fields = names.flatMap((name) => (all.has(name) ? [{ name: name.replace(/^_/, ''), ...all.get(name)! }] : []));
  const places = new Map<string, { readonly at: number; readonly bytes: number }>();
  let frameBytes = 0;
  for (const { buffer: key, stride } of fields) {
    const bytes = count * stride * 4;
    if (!places.has(key)) places.set(key, { at: (frameBytes += bytes) - bytes, bytes });
  }

  const length = Math.ceil(ticks / every) + 1;
  const size = Math.max(frameBytes, 4) * length;
  const tooLarge = (why: string): Error =>
    new RangeError(
      `${show(length)} frames of ${show(count)} agents take ${show(Math.ceil(size / 2 ** 20))} MiB, ${why}. Raise \`every\`, or roll out fewer ticks at a time.`,
    );
  const limit = device.limits.maxBufferSize;
  if (size > limit) throw tooLarge(`and this device's limit is ${show(Math.floor(limit / 2 ** 20))}`);
  device.pushErrorScope('out-of-memory');
  const frameBuffer = device.createBuffer({
    label: 'rollout',
    size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  try {
    if (await device.popErrorScope()) throw tooLarge('for which the GPU has no room');
    const batchTicks = ticksPerBatch(count);
    const kept: number[] = [];
    let earlierBatch: Promise<unknown> | undefined;
    for (let tick = 0; tick <= ticks; tick++) {
      controls.check();
      if (tick > 0) engine.tick();
      if (engine.progress?.tick !== start + tick || engine.progress.count !== count) {
        throw new Error(`${engine.name} was advanced or changed its count during a rollout. Pause its view first.`);
      }
      if (tick % every === 0 || tick === ticks) {
        const frame = (kept.push(tick) - 1) * frameBytes;
        for (const [key, { at, bytes }] of places) {
          const column = engine.program!.buffer(key);
          recorder.commands.copyBufferToBuffer(column, 0, frameBuffer, frame + at, bytes);
        }
      }
      if (tick % batchTicks !== batchTicks - 1) continue;
      // One batch is recorded while the one before it runs.
      recorder.submit();
      const batch = recorder.finished();
      await earlierBatch;
      earlierBatch = batch;
    }
    recorder.submit();
    await recorder.wait(frameBuffer.mapAsync(GPUMapMode.READ));

    const mapped = frameBuffer.getMappedRange();
    const frames = kept.map((): Record<string, Column> => ({}));
    for (const { name, buffer: key, offset, width, stride, type } of fields) {
      const [rows, flat] = [new ARRAY_OF[type](mapped), new ARRAY_OF[type](length * count * width)];
      let next = 0;
      for (const [index, frame] of frames.entries()) {
        frame[name] = flat.subarray(next, next + count * width);
        const first = (index * frameBytes + places.get(key)!.at) / 4 + offset;
        for (let row = first; row < first + count * stride; row += stride)
          for (let axis = 0; axis < width; axis++) flat[next++] = rows[row + axis]!;
      }
    }
    return { count, dims: agents.dims, ticks: kept, frames: frames as RolloutFrame[] };
  } finally {
    // Copies into it may still be waiting in the recorder.
    recorder.submit();
    frameBuffer.destroy();
  }
}

/** A rollout of many worlds as one rollout each. Their arrays are views, not copies. */
export function splitWorlds(whole: Rollout, worlds: number): Rollout[] {
  checkNumber('The number of worlds', worlds, { min: 1, integer: true });
  if (whole.count % worlds !== 0) {
    throw new RangeError(
      `${show(whole.count)} agents do not make ${show(worlds)} equal worlds. Give sim.props.worlds.`,
    );
  }
  return Array.from({ length: worlds }, (_, world) => {
    const share = ([name, all]: [string, Column]): [string, Column] => {
      const length = all.length / worlds;
      return [name, all.subarray(world * length, (world + 1) * length)];
    };
    const frames = whole.frames.map((frame) => Object.fromEntries(Object.entries(frame).map(share)) as RolloutFrame);
    return { ...whole, count: whole.count / worlds, frames };
  });
}
