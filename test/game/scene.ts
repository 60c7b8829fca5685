import { createSteering, grid2d, heightMap, presets } from 'flockwork/game';

/** A level that uses most of the vocabulary, and all the state that a snapshot holds. It imports no test library. */
export async function scene(device: GPUDevice, seed = 5) {
  const steering = await createSteering(device, { seed });
  const grid = grid2d({ cols: 10, rows: 6, cell: 10, walkable: (col, row) => col !== 4 || row > 3 });
  const hero = () => ({ x: 80, y: 30 + 20 * Math.sin(steering.tick / 40) });
  const guard = steering.spawn2d({
    pos: { x: 5, y: 5 },
    maxSpeed: 40,
    behaviors: [{ kind: 'navigate', grid, target: hero, radius: 3 }],
  });
  const birds = steering.flock2d(
    {
      pos: (index) => ({ x: 60 + (index % 5) * 3, y: 20 + Math.floor(index / 5) * 3 }),
      maxSpeed: 20,
      panicSpeed: 35,
      tickEvery: 2,
      turnRate: 3,
      behaviors: [{ kind: 'flock' }, { kind: 'wander' }, { kind: 'pursue', target: hero, weight: 0.5 }],
    },
    20,
  );
  steering.agents2d.repulsor({ follow: hero, radius: 15, strength: 300 });
  const ground = heightMap({ cols: 9, rows: 9, cell: 1, height: (x, z) => Math.sin(x) * Math.cos(z) });
  const points = [
    { x: 1, y: 0, z: 1 },
    { x: 2, y: 0, z: 1 },
    { x: 4, y: 0, z: 6 },
  ];
  const walker = steering.spawn(presets.patrol({ points, ground, maxSpeed: 3 }));
  const agents = [guard, ...birds, walker];
  const state = () => agents.map(({ pos, vel, status, panicking }) => ({ pos, vel, status, panicking }));
  return { steering, guard, birds, walker, state };
}
