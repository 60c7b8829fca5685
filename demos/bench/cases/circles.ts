import { createSim, d, part, sense, swarm, type Sim } from 'flockwork';
import { randomFrom } from '../load.ts';
import { atMost, grouped, type Bench, type Target } from '../report.ts';

const pushes = sense({
  name: 'pushes',
  dims: 3,
  radius: 2,
  type: d.vec4f,
  sum: `
  let distance = sqrt(other.distSq);
  let push = other.offset * wave(-0.5 * distance) / max(distance, 1e-12);
  return select(vec4f(), vec4f(push, 1.0), distance > 0.0 && distance < 2.0);`,
});

/** The force that makes this tick's step the mean push, whatever the last one was. */
const move = part({
  name: 'move',
  dims: 3,
  inputs: { pushes },
  force: 'return (0.05 * input.pushes.xyz / max(input.pushes.w, 1.0) / agent.interval - agent.vel) / agent.interval;',
});

/** FLAME GPU's "circles" model as a user would write it, with one point per unit of volume. */
export async function circlesSim(device: GPUDevice, count: number): Promise<Sim> {
  const [side, random] = [Math.cbrt(count), randomFrom(count)];
  const Circles = swarm({
    count,
    world: [side, side, side],
    edges: 'open',
    maxSpeed: 1e6,
    maxNeighbors: Infinity,
    steer: [move],
  });
  const sim = await createSim(device, Circles, { size: [1, 1] });
  await sim.load({ pos: Float32Array.from({ length: count * 3 }, () => (random() - 0.5) * side) });
  return sim;
}

export async function circles(bench: Bench): Promise<Target[]> {
  const [count, steps] = bench.quick ? [27_000, 20] : [1_000_000, 200];
  const sim = await circlesSim(bench.device, count);
  const first = await sim.snapshot();
  await sim.step(2);
  await sim.restore(first);
  const { capped } = await sim.stats();
  const start = performance.now();
  await sim.step(steps);
  const tickMs = (performance.now() - start) / steps;
  const { name } = bench.add({
    name: `Circles, ${grouped(count)}`,
    library: 'flockwork',
    capped,
    tickMs,
  });
  sim.destroy();
  return [atMost(`${name}: mean of ${steps} steps, ms`, tickMs, 0.5, bench.adapter === 'H100' && !bench.quick)];
}
