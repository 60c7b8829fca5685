import type { Shader } from '../../program/program.ts';
import { pipelineFor, type Pipeline, type Stage } from './pipeline.ts';
import type { Uniform } from './uniform.ts';

export type GpuResource = GPUBuffer | GPUTextureView | GPUSampler;

/** Gives a resource that may be replaced, as when a buffer grows. */
export type Slot<Held extends GpuResource = GpuResource> = () => Held;

/** A shader with its resources. The bind group is made again only when one of them is replaced. */
export interface GpuPass {
  readonly shader: Shader;
  readonly uniforms: readonly Uniform[];
  pipeline(): Pipeline;
  /** Sets its pipeline and bind group. Its uniforms must have been staged in `arena`. */
  setOn(encoder: GPUComputePassEncoder | GPURenderPassEncoder, arena: GPUBuffer): void;
}

export function createPass(
  device: GPUDevice,
  shader: Shader,
  stage: Stage,
  resources: readonly (Slot | Uniform)[],
): GpuPass {
  const uniforms = resources.filter((resource) => typeof resource !== 'function');
  const offsets: number[] = [];
  const bound: GpuResource[] = [];
  let known: Pipeline | undefined;
  let group: GPUBindGroup | undefined;
  const pipeline = (): Pipeline => (known ??= pipelineFor(device, shader, stage));

  function bindGroup(arena: GPUBuffer): GPUBindGroup {
    const entries = resources.map((resource, binding): GPUBindGroupEntry => {
      if (typeof resource !== 'function')
        return { binding, resource: { buffer: arena, size: resource.u32.byteLength } };
      const buffer = bound[binding]!;
      return { binding, resource: 'mapAsync' in buffer ? { buffer } : buffer };
    });
    return device.createBindGroup({ label: shader.name, layout: pipeline().layout, entries });
  }

  return {
    shader,
    uniforms,
    pipeline,
    setOn(encoder, arena) {
      for (let index = 0, uniform = 0; index < resources.length; index++) {
        const resource = resources[index]!;
        if (typeof resource !== 'function') offsets[uniform++] = resource.stagedAt;
        else if (resource() !== bound[index]) {
          bound[index] = resource();
          group = undefined;
        }
      }
      (encoder as GPUComputePassEncoder).setPipeline(pipeline().handle() as GPUComputePipeline);
      encoder.setBindGroup(0, (group ??= bindGroup(arena)), offsets);
    },
  };
}

export function linearSampler(device: GPUDevice): Slot<GPUSampler> {
  const sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' });
  return () => sampler;
}
