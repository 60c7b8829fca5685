import { createSim, type Definition, type Sim, type SimOptions } from 'flockwork';
import { nodeGpu } from 'flockwork/testing';

export const gpu = await nodeGpu();
export const gpuErrors: string[] = [];
export const liveSims: { destroy(): void }[] = [];

export async function openDevice(adapterOptions: GPURequestAdapterOptions = {}, descriptor: GPUDeviceDescriptor = {}) {
  const opened = await (await gpu.requestAdapter(adapterOptions))!.requestDevice(descriptor);
  opened.addEventListener('uncapturederror', (event) => gpuErrors.push(event.error.message));
  return opened;
}

/** Default limits and no optional feature: what every visitor has. */
export const device = await openDevice();

/** A simulation on a small 2:1 canvas, destroyed after the test. */
export async function start<Props>(definition: Definition<Props>, options: SimOptions<Props> = {}, on = device) {
  const sim = await createSim(on, definition, { size: [128, 64], ...options });
  liveSims.push(sim);
  return sim;
}

export async function picture(sim: Sim<never> | Pick<Sim, 'draw' | 'pixels'>) {
  await sim.draw();
  return sim.pixels();
}

/** Counts calls to methods of a real WebGPU object while `work` runs. */
export async function countCalls<Name extends string>(target: object, names: Name[], work: () => unknown) {
  const counts = Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;
  const methods = target as Record<Name, (...args: unknown[]) => unknown>;
  const originals = names.map((name) => methods[name]);
  names.forEach((name, index) => {
    methods[name] = (...args) => (counts[name]++, originals[index]!.apply(target, args));
  });
  try {
    await work();
  } finally {
    for (const name of names) delete methods[name];
  }
  return counts;
}
