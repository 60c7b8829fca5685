import { align, cohere, d, integrator, makeInit, param, part, random, separate } from 'flockwork/std';
import { expect, test } from 'vitest';
import { start } from '../support/gpu.ts';
import { expectClose, rows, sum } from '../support/numbers.ts';
import { rig } from '../support/rig.ts';

type Options = Partial<Parameters<typeof integrator.motion>[1]>;

async function afterOneTick(options: Options, pos: number[], vel: number[]) {
  const steps = (layout) => ({
    update: { kernel: integrator.motion(layout, { world: { max: [1, 1] }, forces: [], dt: 0.1, ...options }) },
  });
  const sim = await start(rig({ steps }));
  await sim.load({ pos, vel });
  await sim.step();
  const state = await sim.read();
  return [...state.pos, ...state.vel];
}

test.each([
  ['bounce', [1, 0, -0.5, 1]],
  ['wrap', [0.05, 0.9, 1, -2]],
  ['torus', [0.05, 0.9, 1, -2]],
  ['open', [1.05, -0.1, 1, -2]],
] as const)('edges: %s', async (edges, expected) => {
  expectClose(await afterOneTick({ edges, restitution: 0.5 }, [0.95, 0.1], [1, -2]), expected, 1e-6);
});

test('accelerates, then drags towards the flow, then limits, then moves', async () => {
  const push = part({ name: 'push', force: 'return Vec(10.0, 0.0);' });
  const flow = part({ name: 'current', force: 'return Vec(0.0, 8.0);' });
  // (5, 0) → (6, 0) → halfway to (0, 8) is (3, 4) → shortened to length 1.
  expectClose(
    await afterOneTick({ forces: [push], flow, drag: 0.5, maxSpeed: 1 }, [0.5, 0.5], [5, 0]),
    [0.56, 0.58, 0.6, 0.8],
    1e-6,
  );
});

test('the same three rules flock in 3D', async () => {
  const definition = rig({
    params: { sight: 0.25 },
    steps(layout) {
      const radius = param('sight');
      const forces = [separate({ radius: 0.05 }), align({ radius, weight: 2 }), cohere({ radius, weight: 0.5 })];
      const heading = part({
        name: 'heading',
        inputs: { luck: random('v', { type: 'vec' }) },
        force: 'return input.luck - 0.5;',
      });
      const world = { max: [1, 1, 1] };
      return {
        init: { kernel: makeInit(layout, { dims: 3, pos: random('p', { type: d.vec3f }), vel: heading }) },
        update: {
          kernel: integrator.motion(layout, { dims: 3, world, edges: 'torus', forces, maxSpeed: 0.5, maxForce: 2 }),
        },
      };
    },
  });
  const sim = await start(definition, { props: { count: 400 } });
  const polarization = async () => {
    const headings = rows((await sim.read()).vel, 3).map((v) => v.map((x) => x / Math.hypot(...v)));
    return Math.hypot(...[0, 1, 2].map((axis) => sum(headings.map((heading) => heading[axis]!)))) / 400;
  };
  expect(await polarization()).toBeLessThan(0.15);
  await sim.step(400);
  expect(await polarization()).toBeGreaterThan(0.9);
});
