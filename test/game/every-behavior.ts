import { attractor, createSim, repulsor, swarm } from 'flockwork';
import { createSteering, grid2d, type BehaviorConfig } from 'flockwork/game';

/** Compiles and runs the whole vocabulary in both dimensions. It imports no test library. */
export async function everyBehavior(device: GPUDevice) {
  const [target, grid] = [{ x: 3, y: 3, z: 3 }, grid2d({ cols: 4, rows: 4, cell: 1 })];
  const behaviors: BehaviorConfig[] = [
    ...(['seek', 'flee', 'arrive', 'pursue', 'evade', 'leader'] as const).map((kind) => ({ kind, target })),
    { kind: 'wander' },
    { kind: 'flock', nearest: 2 },
    { kind: 'avoid' },
    { kind: 'contain', min: { x: 0, y: 0, z: 0 }, max: target },
    { kind: 'edge', grid, ground: 0 },
    { kind: 'navigate', grid, target },
    { kind: 'flow', field: grid.flowField(target) },
    { kind: 'custom', force: 'return -agent.vel;' },
  ];
  const steering = await createSteering(device);
  const agents = [
    steering.spawn2d({ behaviors }),
    steering.spawn({ behaviors: [...behaviors, { kind: 'terrain', ground: 0 }, { kind: 'ceiling', height: 9 }] }),
  ];
  await steering.step(2);
  for (const { error, pos } of agents) if (error || !(pos.x > 0)) throw error ?? new Error('An agent did not move.');
  steering.destroy();

  const region = { radius: 1, strength: 1 };
  const definition = swarm({ count: 4, panicSpeed: 1, steer: [attractor(target, region), repulsor(target, region)] });
  (await createSim(device, definition, { size: [32, 16] })).destroy();
}
