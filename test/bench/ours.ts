import { createSim, type Sim } from 'flockwork';
import { force, integrator, renderAgents } from 'flockwork/std';
import { rig } from '../support/rig.ts';
import { flockParams, HEIGHT, WIDTH, type Load } from './load.ts';
import type { Runner } from './timing.ts';

/** The peer's forces and look, with nothing scaled by the count. */
const Flock = rig({
  params: flockParams(0.12, 0.003),
  steps: (layout) => ({
    update: {
      kernel: integrator.steering2d(layout, {
        forces: [force.flocking(layout), force.cursorSteer(layout), force.wallTurn(layout)],
        agitation: { rest: 1.5, gain: 0.4545, cool: 1.3 },
        cruiseFloor: 0.35,
      }),
    },
    ...renderAgents.orientedWorld(layout, { comet: true }),
  }),
});

export async function loadedFlock(device: GPUDevice, { params, pos, vel }: Load, maxNeighbors: number | undefined) {
  const sim = await createSim(device, Flock, { props: params, size: [WIDTH, HEIGHT], maxNeighbors });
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
