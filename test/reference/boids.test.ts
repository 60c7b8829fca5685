import { polarization, rollout, splitWorlds } from 'flockwork';
import { describe, expect, test } from 'vitest';
import { device, start } from '../support/gpu.ts';
import { rows, sum } from '../support/numbers.ts';
import { errors, FILES, fly, outOfTolerance, worldOf, wrapped } from './boid-cases.ts';
import { OWN_COPY } from './folder.ts';

test.runIf(OWN_COPY)('all twelve files are there', () => expect(FILES).toHaveLength(12));

describe.each(FILES.filter(({ data }) => data.initial))('$file', ({ data }) => {
  test('matches CAX within its tolerances', async () => {
    const frames = await fly(device, data);
    expect(outOfTolerance(frames, data)).toEqual([]);

    const lone = data.acceleration0.flatMap((value, at) =>
      value === null ? [Math.abs(frames[1]!.acceleration![at]!)] : [],
    );
    expect(sum(lone)).toBe(0);
  });

  if (data.policy !== 'neural' || !data.derived?.across_seam0?.length) return;
  test('with wrapped offsets, only the boids that look across the seam differ', async () => {
    const frames = await fly(device, data, { offsets: 'wrapped' });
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
