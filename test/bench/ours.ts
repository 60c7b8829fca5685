import { createSim, type Sim } from 'flockwork';
import { SIZE, StandardFlock } from '../../demos/bench/load.ts';
import type { Load } from './load.ts';
import type { Runner } from './timing.ts';

export async function loadedFlock(device: GPUDevice, { params, pos, vel }: Load, maxNeighbors: number | undefined) {
  const props = { maxSpeed: params.maxSpeed as number };
  const sim = await createSim(device, StandardFlock, { props, size: SIZE, maxNeighbors });
  await sim.load({ pos, vel });
  return sim;
}

/** Measures a simulation from the state it is in now. */
export async function runnerFor<Props>(sim: Sim<Props>): Promise<Runner> {
  const [state, { queue }] = [await sim.snapshot(), sim.device];
  return {
    ticks: (count) => sim.step(count),
    frames(count) {
      for (let frame = 0; frame < count; frame++) sim.advance(1 / 60);
      return queue.onSubmittedWorkDone();
    },
    async passes() {
      const passes = await sim.profile();
      const dispatches = passes.reduce((total, pass) => total + pass.dispatches, 0);
      return { passMs: Object.fromEntries(passes.map(({ name, ms }) => [name, ms])), dispatches };
    },
    async reset() {
      await sim.restore(state);
      await sim.step(0);
    },
    destroy: () => sim.destroy(),
  };
}
