import * as kernels from 'shaders/core/Boids';
import { WgslReflect } from 'wgsl_reflect';
import { ASPECT, SIZE } from '../load.ts';
import type { Bench } from '../report.ts';
import type { Contender } from '../timing.ts';

// Only the peer's kernels are used, resolved to WGSL here at run time. It is never mounted, so its
// telemetry never starts. They resolve with no TypeGPU but the copy inside its own build.
const chunks = import.meta.glob<Record<string, { resolve?: unknown }>>(
  '../../../node_modules/shaders/dist/core/std-*.js',
  { eager: true },
);
const peerTypeGpu = Object.values(chunks)
  .flatMap((chunk) => Object.values(chunk))
  .find((value) => value !== Promise && typeof value?.resolve === 'function') as {
  resolve(items: unknown[]): string;
};

const PEER_CAPACITY = 4096;
/** It draws this square whatever the canvas: half the pixels of 1920×1080. */
const PEER_SIDE = 1024;

const SPEED = 0.26;

/** The params of a Boids flock with no pointer, as `shaders` names them. By default bodies are 2 px long. */
function flockParams(perception: number, bodyR = 2 / 4.6 / SIZE[1]): Record<string, number | number[]> {
  return {
    colA: [0.56, 0.77, 1, 1],
    colB: [1, 0.48, 0.85, 1],
    trails: 0,
    bodyR,
    margin: 0.07,
    maxSpeed: SPEED,
    maxForce: SPEED * 3.5,
    turnForce: SPEED * 2.2,
    cursorForce: SPEED * 18,
    perceptionSq: perception ** 2,
    sepRadiusSq: (perception / 2) ** 2,
    sepW: 1.7,
    aliW: 1.5,
    cohW: 1,
    cursorX: -1000,
    cursorY: -1000,
    cursorMode: 2,
    cursorRadius: 0.22,
  };
}

function wgslOf(kernel: unknown, capacity: number, threads: number[]) {
  const code = peerTypeGpu
    .resolve([kernel])
    .replaceAll(new RegExp(`\\b${PEER_CAPACITY}(?=[iu>])`, 'g'), String(capacity));
  const name = [...code.matchAll(/^fn (\w+)/gm)].at(-1)![1];
  const [size, call] = threads.length === 1 ? ['256', `${name}(id.x)`] : ['16, 16', `${name}(id.x, id.y)`];
  return `${code}
@compute @workgroup_size(${size}) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < ${threads[0]}u && id.y < ${threads[1] ?? 1}u) { ${call}; }
}`;
}

/** The least that shows a texture on a canvas. It stands for the peer's own pass, which needs a mounted engine. */
const TO_CANVAS = `
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }

@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
  let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
  return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment fn color(in: Corner) -> @location(0) vec4f { return textureSample(picture, linear, in.uv); }`;

async function canvasPass(
  device: GPUDevice,
  picture: GPUTexture,
  screen: GPUTexture,
): Promise<(encoder: GPUCommandEncoder) => void> {
  const module = device.createShaderModule({ code: TO_CANVAS });
  const pipeline = await device.createRenderPipelineAsync({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format: screen.format }] },
  });
  const resources = [picture.createView(), device.createSampler({ magFilter: 'linear' })];
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  return (encoder) => {
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: screen.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
  };
}

export interface PeerLoad {
  readonly count: number;
  readonly pos: Float32Array;
  readonly vel: Float32Array;
  readonly radius: number;
  readonly bodyRadius?: number;
}

/**
 * The `shaders` package's Boids. It spawns its own agents and draws one frame, and `reset` gives it those of the load.
 * `firstFrameMs` leaves out the reading of its bindings, which is the benchmark's work.
 */
export async function peerContender(
  { device, now }: Bench,
  { count, pos, vel, radius, bodyRadius }: PeerLoad,
  screen: GPUTexture,
): Promise<Contender & { readonly firstFrameMs: number }> {
  let start = now();
  const capacity = Math.max(count, PEER_CAPACITY);
  const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
  const sizes = {
    agents: capacity * 16,
    agit: capacity * 4,
    accumE: PEER_SIDE ** 2 * 4,
    accumS: PEER_SIDE ** 2 * 4,
    trailBuf: PEER_SIDE ** 2 * 16,
    params: 256,
  };
  const buffers = Object.fromEntries(
    Object.entries(sizes).map(([key, size]) => [
      key,
      device.createBuffer({ size, usage: STORAGE | UNIFORM | COPY_DST }),
    ]),
  );
  const texture = device.createTexture({
    size: [PEER_SIDE, PEER_SIDE],
    format: 'rgba16float',
    usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING,
  });
  const values: Record<string, number | number[]> = {
    ...flockParams(radius, bodyRadius),
    count,
    dt: 1 / 60,
    aspect: ASPECT,
    domainX: ASPECT,
    cursorRadiusSq: 0.22 ** 2,
    seed: 0,
  };
  const uniforms = new Float32Array(64);
  const { boidsInitKernel, boidsUpdateKernel, boidsSplatKernel, boidsResolveKernel } = kernels;
  const resolved = [boidsInitKernel, boidsUpdateKernel, boidsSplatKernel, boidsResolveKernel].map((kernel) => {
    const threads = kernel === boidsResolveKernel ? [PEER_SIDE, PEER_SIDE] : [count];
    return { threads, code: wgslOf(kernel, capacity, threads) };
  });
  start -= now();
  const reflected = resolved.map((each) => ({
    ...each,
    variables: new WgslReflect(each.code).getBindGroups()[0]!.filter(Boolean),
  }));
  start += now();

  async function build({ threads, code, variables }: (typeof reflected)[number]) {
    for (const member of variables.find((variable) => variable.name === 'params')!.members!)
      uniforms.set([values[member.name]!].flat(), member.offset / 4);
    const pipeline = await device.createComputePipelineAsync({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }) },
    });
    const entries = variables.map(({ name: key, binding }) => ({
      binding,
      resource: buffers[key] ? { buffer: buffers[key] } : texture.createView(),
    }));
    const groups = threads.map((side) => Math.ceil(side / (threads.length === 1 ? 256 : 16))) as [number, number?];
    return {
      pipeline,
      groups,
      group: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
    };
  }
  const [toCanvas, spawn, ...steps] = await Promise.all([canvasPass(device, texture, screen), ...reflected.map(build)]);

  function repeat(times: number, chosen: typeof steps, shown: boolean): Promise<unknown> {
    for (let time = 0; time < times; time++) {
      device.queue.writeBuffer(buffers['params']!, 0, uniforms);
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      for (const { pipeline, group, groups } of chosen) {
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, group);
        pass.dispatchWorkgroups(...groups);
      }
      pass.end();
      if (shown) toCanvas(encoder);
      device.queue.submit([encoder.finish()]);
    }
    return device.queue.onSubmittedWorkDone();
  }
  await repeat(1, [spawn!, ...steps], true);
  const firstFrameMs = now() - start;

  const state = new Float32Array(count * 4).map((_, index) => (index & 2 ? vel : pos)[(index >> 2) * 2 + (index & 1)]!);
  return {
    firstFrameMs,
    ticks: (times) => repeat(times, steps.slice(0, 1), false),
    frames: (times) => repeat(times, steps, true),
    reset() {
      device.queue.writeBuffer(buffers['agents']!, 0, state);
      return device.queue.onSubmittedWorkDone();
    },
    destroy() {
      for (const resource of [texture, ...Object.values(buffers)]) resource.destroy();
    },
  };
}
