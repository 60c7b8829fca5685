import { awaitGpu } from '../../common/device.ts';
import type { GpuPass, Slot } from './pass.ts';

const MAX_GROUPS_PER_AXIS = 65_535;
const UNIFORM_ALIGNMENT = 256;
/** Room for the uniforms of some dozens of ticks, and for the largest uniform that WebGPU allows. */
const ARENA_BYTES = 128 * 1024;

/** Why each device was lost, once it has been. */
const losses = new WeakMap<GPUDevice, GPUDeviceLostInfo | undefined>();

/** `count` quads from `instances`; or, with none, one triangle that covers the target. At a count of 0 it is skipped. */
export interface DrawCall {
  readonly pass: GpuPass;
  count: number;
  readonly instances?: Slot<GPUBuffer> | undefined;
}

/**
 * Gathers GPU work into one submit. Uniform values are appended to an arena and bound by dynamic
 * offset, so several ticks with different params share a submit, an upload and their bind groups.
 */
export interface Recorder {
  readonly device: GPUDevice;
  /** While set, each dispatch has a pass of its own, and this gives each pass its timestamps. */
  profiler?: ((calls: readonly DrawCall[]) => Pick<GPUComputePassDescriptor, 'timestampWrites'>) | undefined;
  /** How many batches have gone to the GPU. */
  submits: number;
  /** Buffers that queries keep for the next one. */
  readonly spares: GPUBuffer[];
  /** The encoder, for copies and clears between dispatches. */
  readonly commands: GPUCommandEncoder;
  /** With no `groupsY`, the workgroups are in a line, which is folded over two axes if one cannot hold it. */
  dispatch(pass: GpuPass, groupsX: number, groupsY?: number): void;
  /** Covers `target` with one triangle. With no pass, only clears it. */
  fill(target: GPUTexture, pass?: GpuPass): void;
  /** Clears `target`, then draws on it in one render pass. */
  render(target: GPUTexture, draws: readonly DrawCall[]): void;
  submit(): void;
  /** Resolves once the GPU has finished all that was submitted. */
  finished(): Promise<undefined>;
  /** Waits for an answer from the GPU. If the device is lost meanwhile, the error says so. */
  wait<Result>(answer: Promise<Result>): Promise<Result>;
  checkDevice(): void;
  destroy(): void;
}

export function createRecorder(device: GPUDevice): Recorder {
  if (!losses.has(device)) {
    losses.set(device, undefined);
    void device.lost.then(losses.set.bind(losses, device));
  }
  const { queue } = device;
  const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
  const arena = device.createBuffer({ label: 'uniforms', size: ARENA_BYTES, usage });
  const staging = new Uint32Array(ARENA_BYTES / 4);
  const views = new WeakMap<GPUTexture, GPUTextureView>();
  // These are reused, so that a frame allocates only what WebGPU itself returns.
  const batch: GPUCommandBuffer[] = [];
  const attachment = { loadOp: 'clear', storeOp: 'store' } as GPURenderPassColorAttachment;
  const renderPass = { colorAttachments: [attachment] };
  let used = 0;
  let encoder: GPUCommandEncoder | undefined;
  let computePass: GPUComputePassEncoder | undefined;

  function commands(): GPUCommandEncoder {
    computePass?.end();
    computePass = undefined;
    return (encoder ??= device.createCommandEncoder());
  }

  function stage({ uniforms }: GpuPass): void {
    let worstCase = used;
    for (let index = 0; index < uniforms.length; index++) {
      uniforms[index]!.refresh?.();
      worstCase += uniforms[index]!.u32.byteLength + UNIFORM_ALIGNMENT;
    }
    if (worstCase > ARENA_BYTES) submit();
    for (let index = 0; index < uniforms.length; index++) {
      const uniform = uniforms[index]!;
      if (uniform.stagedIn === recorder.submits) continue;
      staging.set(uniform.u32, used / 4);
      uniform.stagedIn = recorder.submits;
      uniform.stagedAt = used;
      used += (uniform.u32.byteLength + UNIFORM_ALIGNMENT - 1) & -UNIFORM_ALIGNMENT;
    }
  }

  function submit(): void {
    if (!encoder) return;
    if (used) queue.writeBuffer(arena, 0, staging, 0, used / 4);
    batch[0] = commands().finish();
    queue.submit(batch);
    encoder = undefined;
    used = 0;
    recorder.submits++;
  }

  function render(target: GPUTexture, draws: readonly DrawCall[]): void {
    // A submit empties the arena, so if one comes in between, all are staged again.
    for (let before = -1; before !== recorder.submits;) {
      before = recorder.submits;
      for (let index = 0; index < draws.length; index++) if (draws[index]!.count > 0) stage(draws[index]!.pass);
    }
    views.set(target, (attachment.view = views.get(target) ?? target.createView()));
    const drawing = commands().beginRenderPass(
      recorder.profiler ? { ...renderPass, ...recorder.profiler(draws) } : renderPass,
    );
    for (let index = 0; index < draws.length; index++) {
      const { pass, count, instances } = draws[index]!;
      if (!(count > 0)) continue;
      pass.setOn(drawing, arena);
      if (instances) {
        drawing.setVertexBuffer(0, instances());
        drawing.draw(4, Math.min(count, Math.floor(instances().size / (16 * pass.shader.instanceRows!))));
      } else drawing.draw(3);
    }
    drawing.end();
  }

  async function wait<Result>(answer: Promise<Result>): Promise<Result> {
    try {
      return await awaitGpu(queue, answer);
    } catch (error) {
      // A mapping may be aborted just before the loss is reported.
      await Promise.race([device.lost, new Promise((resolve) => setTimeout(resolve, 100))]);
      throw error;
    } finally {
      checkDevice();
    }
  }

  function checkDevice(): void {
    const loss = losses.get(device);
    if (!loss) return;
    throw new Error(
      `The GPU device was lost (${loss.message || loss.reason}). Request another, and create the simulation again on it.`,
    );
  }

  const recorder: Recorder = {
    device,
    submits: 0,
    spares: [],
    get commands() {
      return commands();
    },
    dispatch(pass, groupsX, groupsY) {
      if (!(groupsX > 0) || groupsY === 0) return;
      const rows = groupsY ?? Math.ceil(groupsX / MAX_GROUPS_PER_AXIS);
      stage(pass);
      if (!computePass || recorder.profiler)
        computePass = commands().beginComputePass(recorder.profiler?.([{ pass, count: 1 }]));
      pass.setOn(computePass, arena);
      computePass.dispatchWorkgroups(groupsY ? groupsX : Math.ceil(groupsX / rows), rows);
    },
    fill: (target, pass) => render(target, pass ? [{ pass, count: 1 }] : []),
    render,
    submit,
    finished: () => wait(queue.onSubmittedWorkDone()),
    wait,
    checkDevice,
    destroy() {
      encoder = computePass = undefined;
      for (const buffer of [arena, ...recorder.spares]) buffer.destroy();
    },
  };
  return recorder;
}
