import { createSim, d, flock, histogram, mean, most, part, swarm, total, type Definition } from 'flockwork';
import { atMost, type Bench, type Target } from '../report.ts';
import { inTurns, type Contender } from '../timing.ts';

const BUDGET_MS = 15_000;
const NEIGHBORS = 32;

/** A flock on a unit torus, in which each agent has the same number of neighbours whatever the count. */
const flockOf = (count: number) =>
  ({
    count,
    world: [1, 1],
    edges: 'torus',
    maxSpeed: 2 / Math.sqrt(count),
    maxNeighbors: Infinity,
    steer: [flock({ radius: Math.sqrt(NEIGHBORS / Math.PI / count) })],
  }) as const;

/** Milliseconds per tick of each, by name. */
async function compare(bench: Bench, cases: Record<string, Definition<never>>): Promise<number[]> {
  const contenders: Contender[] = [];
  for (const definition of Object.values(cases)) {
    const sim = await createSim(bench.device, definition);
    const ticks = (count: number) => sim.step(count);
    contenders.push({
      ticks,
      frames: ticks,
      reset: () => sim.restart().then(() => ticks(1)),
      destroy: () => sim.destroy(),
    });
  }
  const times = await inTurns(contenders, 'ticks', bench.now, BUDGET_MS);
  for (const contender of contenders) contender.destroy();
  Object.keys(cases).forEach((name, index) => bench.add({ name, library: 'flockwork', tickMs: times[index]! }));
  return times;
}

export async function models(bench: Bench): Promise<Target[]> {
  const speed = part({ name: 'speed', type: d.f32, value: 'return length(agent.vel);' });
  const measures = {
    drift: mean('vel'),
    effort: total('agit'),
    fastest: most(speed),
    spread: histogram('agit', { min: 0, max: 1 }),
  };
  const [plain, measured, worlds] = await compare(bench, {
    'One world of 65,536': swarm(flockOf(65_536)),
    'The same with four measures': swarm({ ...flockOf(65_536), measures }),
    '64 worlds of 1,024': swarm({ ...flockOf(1024), worlds: 64 }),
  } as never);
  const targets = [
    atMost('Four measures: tick, times the plain flock', measured! / plain!, 1.15),
    atMost('64 worlds of 1,024: tick, times one of 65,536', worlds! / plain!, 1.3),
  ];
  if (bench.quick) return targets;
  // A flock this large keeps its rows in cell order, and its measures must find them by id.
  const [large, largeMeasured] = await compare(bench, {
    'One world of 1,048,576': swarm(flockOf(2 ** 20)),
    'The same with four measures': swarm({ ...flockOf(2 ** 20), measures }),
  } as never);
  return [...targets, atMost('Four measures of a million: tick, times the plain flock', largeMeasured! / large!, 1.15)];
}
