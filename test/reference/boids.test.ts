import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { classicPolicy, neuralPolicy, parseNetwork, polarization, rollout, splitWorlds, torus } from 'flockwork';
import { describe, expect, test } from 'vitest';
import { start } from '../support/gpu.ts';
import { rows, sum } from '../support/numbers.ts';

const FOLDER = process.env['REFERENCE_DIR'] || 'test/reference';
const FILES = readdirSync(FOLDER)
  .filter((file) => /^boids_.*\.json$/.test(file))
  .map((file) => ({ file, data: JSON.parse(readFileSync(join(FOLDER, file), 'utf8')) }));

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
    return neuralPolicy({ ...shared, network, neighbors: params.num_neighbors, offsets: 'unwrapped', ...options });
  }
  expect(policy).toBe('classic');
  return classicPolicy({
    ...shared,
    separationDistance: params.separation_distance,
    separationWeight: params.separation_weight,
    alignmentWeight: params.alignment_weight,
    cohesionWeight: params.cohesion_weight,
    noiseScale: params.noise_scale,
  });
}

function worldOf(data, options?: object) {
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

async function fly(data, options?: object) {
  const sim = await start(worldOf(data, options));
  await sim.load({ pos: data.initial.position, vel: data.initial.velocity });
  return (await rollout(sim, { ticks: 10, columns: ['acceleration'] })).frames;
}

const wrapped = (difference: number) => difference - Math.round(difference);

/** Per number. CAX's NaN, a boid that it has lost, is null, and ours only has to be finite there. */
function errors(actual: ArrayLike<number>, expected: (number | null)[], onTorus = false) {
  expect(actual.length).toBe(expected.length);
  expect(Array.from(actual).every(Number.isFinite)).toBe(true);
  return expected.map((value, at) =>
    value === null ? 0 : Math.abs((onTorus ? wrapped : Number)(actual[at]! - value)),
  );
}

// A folder of other reference data alone is fine.
test.runIf(!process.env['REFERENCE_DIR'])('all twelve files are there', () => expect(FILES).toHaveLength(12));

describe.each(FILES.filter(({ data }) => data.initial))('$file', ({ data }) => {
  test('matches CAX within its tolerances', async () => {
    const frames = await fly(data);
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
    for (const [key, each] of Object.entries<number[]>(found))
      expect
        .soft(
          each.reduce((most, error) => Math.max(most, error)),
          key,
        )
        .toBeLessThanOrEqual(data.tolerance[key]);

    const lone = data.acceleration0.flatMap((value, at) =>
      value === null ? [Math.abs(frames[1]!.acceleration![at]!)] : [],
    );
    expect(sum(lone)).toBe(0);
  });

  if (data.policy !== 'neural' || !data.derived?.across_seam0?.length) return;
  test('with wrapped offsets, only the boids that look across the seam differ', async () => {
    const frames = await fly(data, { offsets: 'wrapped' });
    const differing = rows(errors(frames[1]!.acceleration!, data.acceleration0)).flatMap((error, boid) =>
      Math.max(...error) > data.tolerance.acceleration0 ? [boid] : [],
    );
    expect(differing.length).toBeGreaterThan(0);
    expect(data.derived.across_seam0).toEqual(expect.arrayContaining(differing));
  });
});

const mean = (values: number[]) => sum(values) / values.length;

function meanNearestDistance(pos: Float32Array, dims: number) {
  const boids = rows(pos, dims);
  const gaps = boids.map((one) =>
    boids.reduce(
      (least, other) =>
        other === one ? least : Math.min(least, Math.hypot(...one.map((x, axis) => wrapped(x - other[axis]!)))),
      Infinity,
    ),
  );
  return mean(gaps);
}

describe.each(FILES.filter(({ data }) => !data.initial))('$file', ({ data }) => {
  test("long runs have CAX's statistics, within four standard errors", async () => {
    const { dims, steps, summary } = data;
    const worlds = data.runs.length;
    const sim = await start(worldOf(data), { props: { worlds } });
    for (const [index, step] of steps.entries()) {
      const ticks = step - (steps[index - 1] ?? 0);
      const states = splitWorlds(await rollout(sim, { ticks, every: ticks || 1 }), worlds).map(({ frames }) =>
        frames.at(-1)!,
      );
      const statistics = {
        polarization: states.map(({ vel }) => polarization(vel, dims)),
        mean_speed: states.map(({ vel }) => mean(rows(vel, dims).map((each) => Math.hypot(...each)))),
        mean_nearest_distance: states.map(({ pos }) => meanNearestDistance(pos, dims)),
      };
      for (const [key, values] of Object.entries(statistics)) {
        const variance = sum(values.map((value) => (value - mean(values)) ** 2)) / (worlds - 1);
        const error = Math.sqrt((variance + summary[key].sd[index] ** 2) / worlds);
        expect
          .soft(Math.abs(mean(values) - summary[key].mean[index]) / error, `${key} at ${step}`)
          .toBeLessThanOrEqual(4);
      }
    }
  });
});
