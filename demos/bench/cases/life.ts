import {
  below,
  createSim,
  doing,
  eat,
  evade,
  field,
  flock,
  graze,
  metabolize,
  nearest,
  pursue,
  reproduce,
  sees,
  selector,
  sequence,
  swarm,
  wander,
  type Definition,
} from 'flockwork';
import { contenderFor } from '../flock.ts';
import { neighborsEach, randomFrom, SIZE, standardLoad } from '../load.ts';
import { atMost, grouped, type Bench, type Target } from '../report.ts';
import { time } from '../timing.ts';

/** Prey that flock, graze, flee and breed, and one hunter to every 400, with room for a quarter more. */
function reef(count: number, radius: number) {
  const moss = field({ size: Math.round(Math.sqrt(count) / 4), regrow: 0.05 });
  const [threat, meal] = [nearest('hunter', { radius: 2 * radius }), nearest('prey', { radius })];
  return swarm({
    capacity: Math.round(count * 1.25),
    maxNeighbors: Infinity,
    kinds: {
      prey: {
        count: 0,
        brain: selector(sequence(sees(threat), doing(evade(threat))), doing(flock({ radius }), graze(moss), wander())),
        life: [metabolize(0.5), reproduce({ above: 1.5, rate: 0.5 })],
      },
      hunter: {
        count: 0,
        brain: selector(sequence(below('energy', 3), sees(meal), doing(pursue(meal), eat(meal))), doing(wander())),
        life: [metabolize(0.1), reproduce({ above: 3 })],
      },
    },
  });
}

export async function life(bench: Bench): Promise<Target[]> {
  const count = bench.quick ? 65_536 : 1_048_576;
  const [{ pos, vel, radius }, random] = [standardLoad(count), randomFrom(1)];
  const living = {
    kind: Uint32Array.from({ length: count }, (_, row) => Number(row % 400 === 0)),
    energy: Float32Array.from({ length: count }, () => 2 * random()),
  };
  const cases: [string, Definition<{ count: number }>, object][] = [
    ['Plain flock', swarm({ count, maxNeighbors: Infinity, steer: [flock({ radius })] }), {}],
    ['Tree and life', reef(count, radius), living],
  ];
  const times: number[] = [];
  for (const [label, definition, columns] of cases) {
    const sim = await createSim(bench.device, definition, { size: SIZE });
    await sim.load({ pos, vel, ...columns });
    const [{ capped }, runner] = [await sim.stats(), await contenderFor(sim)];
    const tickMs = await time(runner, 'ticks');
    const passes = bench.device.features.has('timestamp-query') && (await sim.profile());
    bench.add({
      name: `${label}, ${grouped(count)}`,
      library: 'flockwork',
      neighbors: neighborsEach(pos, radius),
      capped,
      tickMs,
      ...(passes && { passMs: Object.fromEntries(passes.map(({ name, ms }) => [name, ms])) }),
    });
    times.push(tickMs);
    sim.destroy();
  }
  return [atMost('Tree and life: tick, times the plain flock', times[1]! / times[0]!, 2.5)];
}
