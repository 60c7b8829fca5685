import type { BufferSpec, Resource } from '../program/program.ts';
import { bytesOf, type Extent } from './extent.ts';
import type { Recorder } from './gpu/recorder.ts';

export const isState = ({ role }: BufferSpec): boolean => role === 'column' || role === 'world';

/** A driver may move the agents' rows, as long as it puts them back in the order of their ids when asked. */
export interface RowOrder {
  restore?: () => void;
  /** Set once the buffers have been lent out. From then on rows stay where they are. */
  fixed?: boolean;
  /** Set while rows are not in the order of their ids. It holds each slot's id XOR the slot. */
  movedIds?: Resource | undefined;
  /** Set from the first query on. Until then, ticks do not note how far the agents move. */
  queried?: boolean;
  /** Set while nothing but the update has placed an agent since the neighbour search sorted them. */
  sorted?: SortedRows | undefined;
}

/** Where a query finds the neighbour search's grids. */
export interface SortedRows {
  readonly plan: Resource;
  /** The first rank of each key, and at its end the `DRIFT_WORDS`. */
  readonly starts: Resource;
  /** For each rank, its slot as the first of `tagWords`. */
  readonly tags: Resource;
  readonly tagWords: number;
  readonly repeats: boolean;
}

/** A simulation's storage buffers, by key. They outlive a recompile. */
export interface Store {
  readonly rows: RowOrder;
  readonly allocated: ReadonlyMap<string, GPUBuffer>;
  /** The latest `fit` must have listed the key. */
  buffer(key: string): GPUBuffer;
  /** Allocates ahead of a `fit`. Running out of memory is only reported later, and must not cost the present state. */
  reserve(specs: readonly BufferSpec[], extent: Extent): Promise<boolean>;
  /** Makes the buffers match `specs`, carrying state over and freeing the rest. */
  fit(specs: readonly BufferSpec[], extent: Extent): void;
  /** Zeroes those of these buffers that are allocated. */
  clear(specs: readonly BufferSpec[]): void;
  destroy(): void;
}

function release(buffers: Map<string, GPUBuffer>): void {
  for (const buffer of buffers.values()) buffer.destroy();
  buffers.clear();
}

export function createStore(recorder: Recorder): Store {
  const { device } = recorder;
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const allocated = new Map<string, GPUBuffer>();
  /** The size that each buffer has, or will have at its first use. */
  const sizes = new Map<string, number>();
  /** Allocated by `reserve`, for the next `fit` to take up. */
  let reserved = new Map<string, GPUBuffer>();

  const buffer = (key: string): GPUBuffer => allocated.get(key) ?? allocate(key);

  function allocate(key: string): GPUBuffer {
    const size = sizes.get(key);
    const ready = reserved.get(key);
    if (size !== undefined)
      allocated.set(
        key,
        ready?.size === size && reserved.delete(key) ? ready : device.createBuffer({ label: key, size, usage }),
      );
    return allocated.get(key)!;
  }

  return {
    rows: {},
    allocated,
    buffer,
    async reserve(specs, extent) {
      release(reserved);
      device.pushErrorScope('out-of-memory');
      const fresh = new Map<string, GPUBuffer>();
      for (const spec of specs) {
        const size = bytesOf(spec, extent);
        if (!spec.onDemand && allocated.get(spec.key)?.size !== size)
          fresh.set(spec.key, device.createBuffer({ label: spec.key, size, usage }));
      }
      const failed = await device.popErrorScope();
      reserved = fresh;
      if (failed) release(reserved);
      return !failed;
    },
    fit(specs, extent) {
      const retired = new Map<string, GPUBuffer>();
      sizes.clear();
      for (const spec of specs) sizes.set(spec.key, bytesOf(spec, extent));
      for (const [key, old] of allocated) {
        if (old.size === sizes.get(key)) continue;
        retired.set(key, old);
        allocated.delete(key);
      }
      for (const spec of specs) {
        if (spec.onDemand) continue;
        const fresh = buffer(spec.key);
        const old = retired.get(spec.key);
        if (old && isState(spec))
          recorder.commands.copyBufferToBuffer(old, 0, fresh, 0, Math.min(old.size, fresh.size));
      }
      release(reserved);
      if (retired.size) recorder.submit();
      release(retired);
    },
    clear(specs) {
      for (const { key } of specs) if (allocated.has(key)) recorder.commands.clearBuffer(buffer(key));
    },
    destroy() {
      release(reserved);
      release(allocated);
      sizes.clear();
    },
  };
}
