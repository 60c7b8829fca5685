import assert from 'node:assert/strict';
import { classicPolicy, createSim, neuralPolicy, parseNetwork, rollout, torus } from 'flockwork';
import { referenceFiles } from './folder.ts';

export const FILES = referenceFiles(/^boids_.*\.json$/);

function policyOf({ policy, params, layers }, options = {}) {
  const shared = {
    perception: params.perception,
    accelerationScale: params.acceleration_scale,
    accelerationMax: params.acceleration_max ?? Infinity,
  };
  if (policy === 'neural') {
    const network = parseNetwork({
      format: 'flockwork-network',
      version: 1,
      neighbor: layers.slice(0, 2),
      head: layers.slice(2),
    });
    return neuralPolicy({ ...shared, network, nearest: params.num_neighbors, offsets: 'unwrapped', ...options });
  }
  assert.equal(policy, 'classic');
  return classicPolicy({
    ...shared,
    separationDistance: params.separation_distance,
    separationWeight: params.separation_weight,
    alignmentWeight: params.alignment_weight,
    cohesionWeight: params.cohesion_weight,
    noiseScale: params.noise_scale,
  });
}

export function worldOf(data, options?: object) {
  const { count, dims, params } = data;
  const policy = policyOf(data, options);
  const velocityHalfLife = params.velocity_half_life ?? Infinity;
  return torus({
    count,
    dims,
    policy,
    dt: params.dt,
    velocityHalfLife,
    maxNeighbors: Infinity,
    columns: { acceleration: policy },
  });
}

export async function fly(device: GPUDevice, data, options?: object) {
  const sim = await createSim(device, worldOf(data, options), { size: [1, 1] });
  await sim.load({ pos: data.initial.position, vel: data.initial.velocity });
  const { frames } = await rollout(sim, { ticks: 10, columns: ['acceleration'] });
  sim.destroy();
  return frames;
}

export const wrapped = (difference: number) => difference - Math.round(difference);

/** Per number. CAX's NaN, a boid that it has lost, is null, and ours only has to be finite there. */
export function errors(actual: ArrayLike<number>, expected: (number | null)[], onTorus = false) {
  assert.equal(actual.length, expected.length);
  assert.ok(Array.from(actual).every(Number.isFinite));
  return expected.map((value, at) =>
    value === null ? 0 : Math.abs((onTorus ? wrapped : Number)(actual[at]! - value)),
  );
}

/** The quantities of a flight that are further from CAX's than the case allows, with how far. */
export function outOfTolerance(frames, data) {
  const found = {
    acceleration0: errors(frames[1]!.acceleration!, data.acceleration0),
    position1: errors(frames[1]!.pos, data.after1.position, true),
    velocity1: errors(frames[1]!.vel, data.after1.velocity),
    // A lost boid drops out of CAX's world, and here goes on to meet others.
    ...(data.after10 &&
      !data.after10.position.includes(null) && {
        position10: errors(frames[10]!.pos, data.after10.position, true),
        velocity10: errors(frames[10]!.vel, data.after10.velocity),
      }),
  };
  const worst = Object.entries<number[]>(found).map(
    ([key, each]) => [key, each.reduce((most, error) => Math.max(most, error))] as const,
  );
  return worst.filter(([key, error]) => !(error <= data.tolerance[key]));
}
