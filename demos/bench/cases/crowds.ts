import { collide, createSim, flock, orca, swarm, type Behavior } from 'flockwork';
import { init, Crowd } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { contenderFor } from '../flock.ts';
import { randomFrom } from '../load.ts';
import { atMost, grouped, type Bench, type Target } from '../report.ts';
import { inTurns, type Contender } from '../timing.ts';

/** People per square metre, who have a radius of 0.25 m and walk at 1.3 m/s. */
const [DENSITY, RADIUS, SPEED] = [2, 0.25, 1.3];
/** How far each behaviour looks. The flock that it is timed beside looks as far, and so has as many neighbours. */
const REACH = { collide: 2.5 * RADIUS, orca: 2 };

function crowdOf(count: number) {
  const [random, across] = [randomFrom(1), Math.ceil(Math.sqrt(count))];
  const pitch = 1 / Math.sqrt(DENSITY);
  const [pos, vel] = [new Float32Array(count * 2), new Float32Array(count * 2)];
  for (let at = 0; at < count; at++) {
    const angle = random() * 2 * Math.PI;
    const cell = [at % across, Math.floor(at / across)];
    pos.set(
      cell.map((index) => (index + 0.5) * pitch + (random() - 0.5) * (pitch - 2 * RADIUS)),
      at * 2,
    );
    vel.set([SPEED * Math.cos(angle), SPEED * Math.sin(angle)], at * 2);
  }
  return { pos, vel, side: across * pitch };
}

async function ours({ device }: Bench, count: number, behavior: Behavior): Promise<Contender> {
  const { pos, vel, side } = crowdOf(count);
  const sim = await createSim(
    device,
    swarm({ count, world: [side, side], maxSpeed: SPEED, maxNeighbors: Infinity, steer: [behavior] }),
  );
  await sim.load({ pos, vel });
  return contenderFor(sim);
}

/** Detour's crowd on one core, on a flat floor. It samples velocities against at most 6 neighbours. */
async function detour(count: number): Promise<Contender> {
  await init();
  const { pos, vel, side } = crowdOf(count);
  const [low, high] = [-5, side + 5];
  const { navMesh } = generateSoloNavMesh(
    [low, 0, low, low, 0, high, high, 0, high, high, 0, low],
    [0, 1, 2, 0, 2, 3],
    { cs: 0.5 },
  );
  const crowd = new Crowd(navMesh!, { maxAgents: count, maxAgentRadius: RADIUS });
  const body = { radius: RADIUS, maxSpeed: SPEED, collisionQueryRange: REACH.orca };
  const onFloor = (flat: Float32Array, at: number) => ({ x: flat[at * 2]!, y: 0, z: flat[at * 2 + 1]! });
  const agents = Array.from({ length: count }, (_, at) => crowd.addAgent(onFloor(pos, at), body));
  const ticks = async (times: number) => {
    for (let tick = 0; tick < times; tick++) crowd.update(1 / 60);
  };
  const reset = async () =>
    agents.forEach((agent, at) => (agent.teleport(onFloor(pos, at)), agent.requestMoveVelocity(onFloor(vel, at))));
  return { ticks, frames: ticks, reset, destroy: () => (crowd.destroy(), navMesh!.destroy()) };
}

export async function crowds(bench: Bench): Promise<Target[]> {
  const many = bench.quick ? 65_536 : 1_048_576;
  const few = many / 8;
  const label = (name: string, count: number) => `${name}, ${grouped(count)}`;
  const targets: Target[] = [];
  for (const [name, behavior, most] of [
    ['collide', collide({ radius: RADIUS }), 2],
    ['orca', orca({ radius: RADIUS, range: REACH.orca }), 4],
  ] as const) {
    const contenders = [
      await ours(bench, many, flock({ radius: REACH[name] })),
      await ours(bench, many, behavior),
      await ours(bench, few, behavior),
    ];
    const [plain, large, small] = (await inTurns(contenders, 'ticks', bench.now, 12_000)) as [number, number, number];
    for (const contender of contenders) contender.destroy();
    bench.add({ name: label(`Flock beside ${name}`, many), library: 'flockwork', tickMs: plain });
    bench.add({ name: label(name, many), library: 'flockwork', tickMs: large });
    bench.add({ name: label(name, few), library: 'flockwork', tickMs: small });
    targets.push(
      atMost(`${name}: tick, times the plain flock`, large / plain, most),
      atMost(`${name}, 8× the agents: times the tick`, large / small, 10),
    );
    if (name === 'orca')
      targets.push(atMost(`${label(name, many)}: tick, ms`, large, 2, bench.adapter === 'H100' && !bench.quick));
  }
  const peer = await detour(8192);
  const [tickMs] = await inTurns([peer], 'ticks', bench.now, 4000);
  peer.destroy();
  bench.add({ name: label('Crowd', 8192), library: 'Detour', tickMs: tickMs! });
  return targets;
}
