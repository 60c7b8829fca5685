import { awaitGpu } from '../../common/device.ts';
import type { Blend, Shader } from '../../program/program.ts';

/** `'compute'`, or the format that a fragment shader draws to. */
export type Stage = 'compute' | GPUTextureFormat;
type Handle = GPUComputePipeline | GPURenderPipeline;

/** A shader on a device. It is parsed when it is made, and compiled only by `compile` or by its first use. */
export interface Pipeline {
  readonly layout: GPUBindGroupLayout;
  /** Rejects if the WGSL or its bindings are not valid on this device. */
  readonly checked: Promise<void>;
  /** Unless `compile` has finished, the GPU waits for the compile before it runs the work that uses this. */
  handle(): Handle;
  /** Compiles in the background. */
  compile(): Promise<void>;
}

/** Pipelines kept per device, so that live editing cannot grow the cache without end. */
const CACHE_SIZE = 256;
const caches = new WeakMap<GPUDevice, Map<string, Pipeline>>();

/** The one `Pipeline` of a device for this code. */
export function pipelineFor(device: GPUDevice, shader: Shader, stage: Stage): Pipeline {
  const cache = caches.get(device) ?? new Map<string, Pipeline>();
  caches.set(device, cache);
  const key = stage + JSON.stringify([shader.bindings, shader.blend]) + shader.code;
  const pipeline = cache.get(key) ?? createPipeline(device, shader, stage);
  cache.delete(key);
  cache.set(key, pipeline);
  if (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value!);
  return pipeline;
}

function createPipeline(device: GPUDevice, shader: Shader, stage: Stage): Pipeline {
  const { name: label, code } = shader;
  const computes = stage === 'compute';
  const entries = shader.bindings.map((entry, binding) => {
    // In compatibility mode a vertex shader can bind no storage buffer.
    const drawn = GPUShaderStage.FRAGMENT | (entry.buffer?.type === 'uniform' ? GPUShaderStage.VERTEX : 0);
    return { binding, visibility: computes ? GPUShaderStage.COMPUTE : drawn, ...entry };
  });
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ label, code });
  const layout = device.createBindGroupLayout({ label, entries });
  const descriptor = {
    label,
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    ...(computes ? { compute: { module } } : renderStages(module, shader, stage)),
  } as never;
  const checked = device.popErrorScope().then(async (invalid) => {
    // Chromium may not answer this until the next submit.
    if (invalid) throw explain(shader, await awaitGpu(device.queue, module.getCompilationInfo()), invalid);
  });
  // Whoever awaits it hears of a failure. A program that was abandoned first stays quiet.
  checked.catch(() => {});
  let handle: Handle | undefined;
  let compiled: Promise<void> | undefined;
  async function compile(): Promise<void> {
    // It does not wait for the check to start, but the check's error is the clearer one.
    const made = computes
      ? device.createComputePipelineAsync(descriptor)
      : device.createRenderPipelineAsync(descriptor);
    const compiledHandle = await made.finally(() => checked);
    handle ??= compiledHandle;
  }
  return {
    layout,
    checked,
    handle: () =>
      (handle ??= computes ? device.createComputePipeline(descriptor) : device.createRenderPipeline(descriptor)),
    compile: () => (compiled ??= compile()),
  };
}

const BLEND_FACTORS: Record<Blend, GPUBlendComponent> = {
  over: { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' },
  under: { srcFactor: 'one-minus-dst-alpha', dstFactor: 'one' },
  add: { srcFactor: 'one', dstFactor: 'one-minus-src' },
};

function renderStages(
  module: GPUShaderModule,
  { blend, instanceRows: rows = 0 }: Shader,
  format: GPUTextureFormat,
): Omit<GPURenderPipelineDescriptor, 'layout'> {
  const attributes = Array.from({ length: rows }, (_, row): GPUVertexAttribute => ({
    shaderLocation: row,
    offset: row * 16,
    format: 'uint32x4',
  }));
  const factors = blend && BLEND_FACTORS[blend];
  return {
    vertex: { module, buffers: rows ? [{ arrayStride: rows * 16, stepMode: 'instance', attributes }] : [] },
    fragment: { module, targets: [{ format, ...(factors && { blend: { color: factors, alpha: factors } }) }] },
    primitive: { topology: 'triangle-strip' },
  };
}

/** Names the part and quotes the line, since nobody has the generated WGSL in front of them. */
function explain({ name, code, sections }: Shader, info: GPUCompilationInfo, fallback: GPUError): Error {
  const fault = info.messages.find((message) => message.type === 'error');
  if (!fault) return new Error(`${name} cannot run on this device: ${fallback.message}`);
  const place = sections?.find(([lastLine]) => fault.lineNum <= lastLine)?.[1] ?? 'its entry point';
  const line = code.split('\n')[fault.lineNum - 1]?.trim();
  return new Error(`${name} does not compile. In ${place}: ${fault.message.split('\n\n')[0]}\n    ${line}`);
}
