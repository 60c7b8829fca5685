import { createSteering } from 'flockwork/game';
import { Object3D } from 'three';
import {
  AlignmentBehavior,
  CellSpacePartitioning,
  CohesionBehavior,
  EntityManager,
  SeparationBehavior,
  Vehicle,
} from 'yuka';
import { randomFrom } from '../load.ts';
import { atLeast, atMost, grouped, type Bench, type Target } from '../report.ts';
import { median, time, type Contender } from '../timing.ts';

const [SIDE, MAX_SPEED, MAX_FORCE, NEIGHBORS] = [100, 4, 14, 20];

type Point = Readonly<Record<'x' | 'y' | 'z', number>>;

function msOf(work: () => void) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Yuka's update, at whichever size of cell suits it best. */
function yukaMs(agents: readonly { pos: Point; vel: Point }[], radius: number) {
  const times = [1, 1.5, 2].map((radii) => {
    const [manager, cells] = [new EntityManager(), Math.round((SIDE * 1.1) / (radius * radii))];
    manager.spatialIndex = new CellSpacePartitioning(SIDE * 1.1, SIDE * 1.1, SIDE * 1.1, cells, cells, cells);
    for (const { pos, vel } of agents) {
      const vehicle = Object.assign(new Vehicle(), {
        maxSpeed: MAX_SPEED,
        maxForce: MAX_FORCE,
        updateNeighborhood: true,
        neighborhoodRadius: radius,
      });
      vehicle.position.set(pos.x, pos.y, pos.z);
      vehicle.velocity.set(vel.x, vel.y, vel.z);
      for (const Rule of [SeparationBehavior, AlignmentBehavior, CohesionBehavior]) vehicle.steering.add(new Rule());
      manager.add(vehicle);
    }
    // The first update fills the cells.
    return median(Array.from({ length: 6 }, () => msOf(() => manager.update(1 / 60))).slice(1));
  });
  return Math.min(...times);
}

/** One 3D flock in both libraries: the same start, limits, three rules and radius. */
export async function besideYuka(bench: Bench): Promise<Target[]> {
  const { device } = bench;
  const [count, random] = [10_000, randomFrom(1)];
  const vector = (size: number) => ({
    x: (random() - 0.5) * size,
    y: (random() - 0.5) * size,
    z: (random() - 0.5) * size,
  });
  const agents = Array.from({ length: count }, () => ({ pos: vector(SIDE), vel: vector(MAX_SPEED) }));
  const radius = SIDE * Math.cbrt(NEIGHBORS / count / ((4 * Math.PI) / 3));
  const name = `Steering, ${grouped(count)}`;
  const theirs = bench.add({ name, library: 'yuka', tickMs: yukaMs(agents, radius) });

  const steering = await createSteering(device);
  steering.flock(
    {
      maxSpeed: MAX_SPEED,
      maxForce: MAX_FORCE,
      pos: (index) => agents[index]!.pos,
      vel: (index) => agents[index]!.vel,
      behaviors: [{ kind: 'flock', radius, separationRadius: radius }],
    },
    agents.map(() => new Object3D()),
  );
  const start = await steering.snapshot();
  // Each timed batch includes reading the poses back and writing the handles, once.
  const runner = { ticks: (ticks: number) => steering.step(ticks), reset: () => steering.restore(start) } as Contender;
  const tickMs = await time(runner, 'ticks');

  // The main thread's share of a frame: recording a tick, and writing every Object3D between two poses.
  const updates: number[] = [];
  for (let frame = 0; frame < 60; frame++) {
    updates.push(msOf(() => steering.update(1 / 59)));
    await device.queue.onSubmittedWorkDone();
  }
  steering.destroy();
  bench.add({ name, library: 'flockwork', tickMs });
  return [
    atLeast(`${name}: times faster than Yuka`, theirs.tickMs / tickMs, 100, bench.adapter !== 'software'),
    atMost(`${name}: update() over Yuka's update`, median(updates) / theirs.tickMs, 0.1),
  ];
}
