import { align, arrows, cohere, createSim, prop, separate, swarm, type Sim } from 'flockwork';
import { SIZE, type Load } from './load.ts';
import type { Contender } from './timing.ts';

/** The standard load, as a user would write it. An arrow is 4.6 radii long, so these are 2 px. */
const StandardFlock = swarm({
  name: 'StandardFlock',
  count: 1,
  props: { sight: 0.1, near: 0.05, speed: 0.2 },
  edges: 'wrap',
  maxSpeed: prop('speed'),
  steer: [
    separate({ radius: prop('near'), weight: 1.7 }),
    align({ radius: prop('sight'), weight: 1.5 }),
    cohere({ radius: prop('sight') }),
  ],
  look: arrows({ radius: 2 / 4.6 / SIZE[1] }),
});

/** An 8-bit texture that stands for the canvas. */
export function createScreen(
  device: GPUDevice,
  size: readonly [number, number] = SIZE,
  format: GPUTextureFormat = 'rgba8unorm',
): GPUTexture {
  return device.createTexture({ size: [...size], format, usage: GPUTextureUsage.RENDER_ATTACHMENT });
}

/** With no `screen` it only ticks. `exact` false leaves the neighbour budget at its default. */
export async function loadedFlock(device: GPUDevice, load: Load, screen?: GPUTexture, exact = true): Promise<Sim> {
  const sim = await createSim(device, StandardFlock, {
    props: { count: load.count, sight: load.radius, near: load.radius / 2, speed: load.maxSpeed },
    size: SIZE,
    ...(exact && { maxNeighbors: Infinity }),
    ...(screen && { target: { format: screen.format, texture: () => screen } }),
  });
  await sim.load({ pos: load.pos, vel: load.vel });
  return sim;
}

/** Times a simulation from the state that it is in now. */
export async function contenderFor<Props>(sim: Sim<Props>): Promise<Contender> {
  const state = await sim.snapshot();
  return {
    ticks: (count) => sim.step(count),
    frames(count) {
      for (let frame = 0; frame < count; frame++) sim.advance(1 / 60);
      return sim.device.queue.onSubmittedWorkDone();
    },
    async reset() {
      await sim.restore(state);
      await sim.step(0);
    },
    destroy: () => sim.destroy(),
  };
}
