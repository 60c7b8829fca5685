import { createSim, flock, swarm, type Query } from 'flockwork';
import { createSteering } from 'flockwork/game';
import { randomFrom } from '../load.ts';
import { atMost, grouped, type Bench, type Target } from '../report.ts';
import { median } from '../timing.ts';

/** There is one agent to a unit of area, so the circle holds about 50 at any count. */
const QUERIES = {
  circle: { near: [50, 50], radius: 4 },
  ids: { ids: Array.from({ length: 50 }, (_, at) => at * 97) },
} satisfies Record<string, Query>;
const TURNS = 9;

/** The median milliseconds of the first query after a tick. */
async function afterTick(now: () => number, step: () => Promise<unknown>, ask: () => unknown): Promise<number> {
  const times: number[] = [];
  while (times.length < TURNS) {
    await step();
    const start = now();
    await ask();
    times.push(now() - start);
  }
  return median(times);
}

export async function queries({ device, quick, add, now }: Bench): Promise<Target[]> {
  const counts = quick ? [20_000, 200_000] : [100_000, 1_000_000];
  const targets: Target[] = [];
  const note = (name: string, count: number, tickMs: number) =>
    add({ name: `Query: ${name}, ${grouped(count)}`, library: 'flockwork', tickMs });
  for (const form of ['flock', 'population', 'no senses'] as const) {
    const times: Record<string, number[]> = { circle: [], ids: [] };
    for (const count of counts) {
      const side = Math.sqrt(count);
      const definition = swarm({
        count,
        world: [side, side],
        maxSpeed: 3,
        steer: form === 'no senses' ? [] : [flock({ radius: 1 })],
        ...(form === 'population' && { capacity: count }),
      });
      const sim = await createSim(device, definition);
      for (const [name, query] of Object.entries(QUERIES)) {
        const ms = await afterTick(now, sim.step.bind(sim), () => sim.query(query));
        times[name]!.push(ms);
        note(`${name}, ${form}`, count, ms);
      }
      sim.destroy();
    }
    for (const [name, [few, many]] of Object.entries(times)) {
      if (form !== 'no senses' || name === 'ids')
        targets.push(atMost(`${name}, ${form}, 10× the agents: times the query`, many! / few!, 2));
    }
  }
  for (const count of [10_000, 100_000]) {
    const [steering, random, side] = [await createSteering(device), randomFrom(1), Math.sqrt(count)];
    steering.flock2d({ pos: () => ({ x: random() * side, y: random() * side }) }, count);
    const ask = () => steering.agents2d.query({ near: { x: 50, y: 50 }, radius: 4 });
    note('circle, game', count, await afterTick(now, () => steering.step(), ask));
    note(
      '1,000 circles, game',
      count,
      await afterTick(
        now,
        () => steering.step(),
        () => Array.from({ length: 1000 }, ask),
      ),
    );
    steering.destroy();
  }
  return targets;
}
