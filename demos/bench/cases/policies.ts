import { classicPolicy, createSim, neuralPolicy, torus, type Network, type Policy } from 'flockwork';
import { NeuralBoids } from 'flockwork/shaders';
import { contenderFor } from '../flock.ts';
import { neighborsEach } from '../load.ts';
import { atLeast, atMost, grouped, type Bench, type Target } from '../report.ts';
import { time } from '../timing.ts';

/** Milliseconds a step for CAX on JAX, on an H100, with the classic policy at 32 neighbours; and the speed-up wanted. */
const CAX = [
  { count: 4096, ms: 0.079 },
  { count: 16_384, ms: 0.76, wanted: 5 },
  { count: 65_536, ms: 31.9, wanted: 150 },
];

/** An exact search of evenly spread boids with 32 neighbours each, in the unit torus. */
async function timePolicy(
  bench: Bench,
  label: string,
  count: number,
  worlds: number,
  policyFor: (perception: number) => Policy<object>,
) {
  const perception = Math.sqrt(32 / (Math.PI * count));
  // In a tick a boid crosses the same share of what it sees, whatever the count.
  const definition = torus({
    policy: policyFor(perception),
    count,
    worlds,
    dt: perception / 10,
    maxNeighbors: Infinity,
  });
  const sim = await createSim(bench.device, definition, { size: [1, 1] });
  const [{ pos }, { capped }] = [await sim.read(), await sim.stats()];
  const row = bench.add({
    name: `${label}, ${worlds > 1 ? `${worlds} worlds of ` : ''}${grouped(count)}`,
    library: 'flockwork',
    neighbors: neighborsEach(pos.subarray(0, count * 2), perception),
    capped,
    tickMs: await time(await contenderFor(sim), 'ticks'),
  });
  sim.destroy();
  return row;
}

export async function policies(bench: Bench): Promise<Target[]> {
  const { quick } = bench;
  const applies = bench.adapter === 'H100';
  const targets: Target[] = [];
  for (const { count, ms, wanted } of CAX) {
    const { name, tickMs } = await timePolicy(bench, 'Classic', count, 1, (perception) =>
      classicPolicy({ perception, separationDistance: perception / 4 }),
    );
    if (wanted) targets.push(atLeast(`${name}: tick, times faster than CAX`, ms / tickMs, wanted, applies));
  }

  const network = NeuralBoids.props.network.default as Network;
  const neural = (perception: number) => neuralPolicy({ network, perception, offsetScale: 5 / perception });
  await timePolicy(bench, 'Neural', 256, quick ? 32 : 512, neural);
  const { name, tickMs } = await timePolicy(bench, 'Neural', quick ? 16_384 : 1_048_576, 1, neural);
  return [...targets, atMost(`${name}: tick, ms`, tickMs, 8, applies && !quick)];
}
