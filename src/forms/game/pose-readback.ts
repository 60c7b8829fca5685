import { d } from 'typegpu';
import { awaitGpu } from '../../common/device.ts';
import type { Dims } from '../../common/frame.ts';
import { secondsUntil } from '../../common/time.ts';
import type { Feature } from '../../compiler/feature.ts';
import { fixedKernel } from '../../compiler/kernel.ts';
import { columnAt } from '../../compiler/layout.ts';
import { driver, EVERY_SLOT, threadPass } from '../../compiler/passes.ts';
import { bindArray, perSlot } from '../../compiler/resources.ts';
import { stateIn } from '../../compiler/state.ts';
import { UNIT } from '../../features/orders/order-state.ts';
import { PROGRESS } from '../../parts/forces/follow.ts';
import type { Pass, Resource } from '../../program/program.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import type { Engine } from '../../runtime/engine.ts';
import { NEAREST } from './nearest-target.ts';
import { findCommand } from '../../runtime/find-command.ts';

/** Where each thing starts in an agent's row of a frame. The position comes first. */
export const ROW = {
  2: { vel: 2, facing: 4, flags: 5, progress: 6, size: 8 },
  3: { vel: 3, facing: 6, flags: 9, progress: 10, size: 12 },
};

/** The number `flags` has a bit for panic, two for the state of an order, and then the column `NEAREST`. */
export const panicsIn = (flags: number): boolean => flags % 2 === 1;
export const unitStateIn = (flags: number): number => (flags >> 1) & 3;
export const nearestSlotIn = (flags: number): number => (flags >> 3) - 1;
/** An f32 has no room for a higher slot. */
const MAX_NEAREST = 2 ** 21 - 1;

/** Every slot's pose at one tick. */
export interface PoseFrame {
  readonly tick: number;
  /** Counts the requests, so that an agent can tell whether a frame was taken after it was placed. */
  readonly serial: number;
  readonly rows: Float32Array;
}

/** A healthy browser answers in up to three frames. With this many on their way, more ticks would only add lag. */
const MAX_IN_FLIGHT = 6;
const FRAMES_KEPT = MAX_IN_FLIGHT;

/** Adds the command `poses`, which packs every slot's pose into one buffer and gives that buffer. */
export function posesFeature(dims: Dims): Feature {
  return {
    steps(layout) {
      const keys = ['_facing', '_panic', PROGRESS, UNIT.state, NEAREST];
      const [facing, panic, progress, state, nearest] = keys.map((key) => columnAt(layout, key, 'index'));
      const found = `select(0.0, ${nearest}, ${nearest} <= ${MAX_NEAREST}.0)`;
      const last = `f32(${secondsUntil(panic!)} > 0.0) + 2.0 * ${state} + 8.0 * ${found}, ${progress}`;
      const quads =
        dims === 2
          ? ['row', `vec4f(${facing}, ${last})`]
          : ['vec4f(row[0].xyz, row[1].x)', `vec4f(row[1].yz, ${facing}.xy)`, `vec4f(${facing}.z, ${last})`];
      const writes = quads.map((quad, at) => `$.poses[index * ${quads.length}u + ${at}u] = ${quad};`);
      const poses = perSlot('poses', ROW[dims].size * 4);
      const body = `let row = ${stateIn(dims).load('index')};\n  ${writes.join('\n  ')}`;
      const pack = threadPass(1, body, {
        name: 'poses',
        layout,
        bindings: { poses: bindArray(poses, d.vec4f, 'mutable') },
      });
      const kernel = fixedKernel('poses', layout, [driver(posesDriver, { poses, passes: [pack(EVERY_SLOT)] })]);
      return [{ name: 'poses', stage: 'request', kernel }];
    },
  };
}

function posesDriver(
  context: DriverContext,
  config: { readonly poses: Resource; readonly passes: readonly Pass[] },
): Driver {
  const pack = context.passes(config.passes);
  return { commands: { poses: () => (pack(), context.buffer(config.poses.key)) } };
}

/** The latest poses on the CPU. Staging buffers and arrays are used again. */
export class PoseReadback {
  /** The frames, oldest first. There is at most one for each tick. */
  readonly frames: PoseFrame[] = [];
  /** The serial of the next request. */
  serial = 0;
  readonly #dims: Dims;
  readonly #idle: GPUBuffer[] = [];
  readonly #busy = new Set<GPUBuffer>();
  readonly #spareRows: Float32Array[] = [];
  /** Frames with a lower serial than this are dropped when they arrive. */
  #floor = 0;

  constructor(dims: Dims) {
    this.#dims = dims;
  }

  get saturated(): boolean {
    return this.#busy.size >= MAX_IN_FLIGHT;
  }

  /** Submits what is recorded, and takes a frame of the state after it. `onRows` sees the rows as they arrive. */
  async request(engine: Engine, tick: number, onRows?: (rows: Float32Array) => void): Promise<void> {
    const { recorder } = engine;
    const [serial, length] = [this.serial++, engine.progress!.count * ROW[this.#dims].size];
    const staging = this.#staging(recorder.device, length * 4, engine.capacity * ROW[this.#dims].size * 4);
    engine.settle();
    const poses = findCommand(engine, 'poses')!() as GPUBuffer;
    recorder.commands.copyBufferToBuffer(poses, 0, staging, 0, length * 4);
    recorder.submit();
    try {
      await awaitGpu(recorder.device.queue, staging.mapAsync(GPUMapMode.READ, 0, length * 4));
      const spare = this.#spareRows.pop();
      const rows = spare && spare.length >= length ? spare : new Float32Array(staging.size / 4);
      rows.set(new Float32Array(staging.getMappedRange(0, length * 4)));
      staging.unmap();
      onRows?.(rows);
      this.#keep({ tick, serial, rows });
    } finally {
      if (this.#busy.delete(staging)) this.#idle.push(staging);
    }
  }

  /** Drops all frames, also those on their way. */
  forget(): void {
    this.frames.length = 0;
    this.#floor = this.serial;
  }

  destroy(): void {
    for (const buffer of [...this.#idle.splice(0), ...this.#busy]) buffer.destroy();
    this.#busy.clear();
  }

  #keep(frame: PoseFrame): void {
    const { frames } = this;
    if (frame.serial < this.#floor) return;
    this.#floor = frame.serial;
    if (frames.at(-1)?.tick === frame.tick) this.#spareRows.push(frames.pop()!.rows);
    if (frames.push(frame) > FRAMES_KEPT) this.#spareRows.push(frames.shift()!.rows);
  }

  #staging(device: GPUDevice, least: number, size: number): GPUBuffer {
    let buffer = this.#idle.pop();
    if (!buffer || buffer.size < least) {
      buffer?.destroy();
      buffer = device.createBuffer({ label: 'poses', size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    }
    this.#busy.add(buffer);
    return buffer;
  }
}
