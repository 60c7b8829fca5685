import { d, force, integrator, param, part, type Force, type Layout } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { start } from '../support/gpu.ts';
import { expectClose, rows, seededRandom } from '../support/numbers.ts';
import { rig } from '../support/rig.ts';

const PARAMS = {
  ...{ maxSpeed: 1, maxForce: 10, perceptionSq: 0.04, sepRadiusSq: 0.01, sepW: 1, aliW: 1, cohW: 1 },
  ...{ cursorX: 1, cursorY: 0.5, cursorMode: 2, cursorRadius: 0.2, cursorForce: 4, margin: 0.07, turnForce: 0.6 },
};

/** The force on each agent, in a 2×1 world where every agent's top speed is `maxSpeed`. */
async function forcesOn(
  make: (layout: Layout) => Force,
  pos: number[],
  vel: number[],
  props = {},
  edges: 'open' | 'torus' = 'open',
) {
  const definition = rig({
    params: PARAMS,
    columns: { felt: d.vec2f },
    steps(layout) {
      const limits = { maxSpeed: param('maxSpeed'), maxForce: param('maxForce') };
      return {
        update: {
          kernel: integrator.motion(layout, {
            world: { max: [2, 1] },
            edges,
            forces: [],
            ...limits,
            store: { felt: make(layout) },
          }),
        },
      };
    },
  });
  const sim = await start(definition, { props });
  await sim.load({ pos, vel });
  await sim.step();
  return (await sim.read()).felt!;
}

describe('force.flocking', () => {
  // The second agent is 0.05 away along (0.6, 0.8).
  const [pos, vel] = [
    [0.5, 0.5, 0.53, 0.54],
    [0.5, 0, 0, -0.25],
  ];
  const only = (weights: object) => forcesOn(force.flocking, pos, vel, { sepW: 0, aliW: 0, cohW: 0, ...weights });

  test('is exactly zero for a lone agent', async () => {
    expectClose(await forcesOn(force.flocking, [0.5, 0.5, 1.5, 0.5], [0.3, 0.1, 0, 0]), [0, 0, 0, 0], 0);
  });

  test('separation: top speed away, minus velocity, times its weight', async () => {
    expectClose(await only({ sepW: 2 }), [-2.2, -1.6, 1.2, 2.1], 1e-5);
  });

  test("alignment: top speed along the other's heading, minus velocity", async () => {
    expectClose(await only({ aliW: 1 }), [-0.5, -1, 1, 0.25], 1e-5);
  });

  test('cohesion: top speed towards, minus velocity', async () => {
    expectClose(await only({ cohW: 1 }), [0.1, 0.8, -0.6, -0.55], 1e-5);
  });

  test('caps a rule at maxForce before weighting it', async () => {
    const felt = await only({ aliW: 3, maxForce: 0.5 });
    expectClose(
      rows(felt).map((each) => Math.hypot(...each)),
      [1.5, 1.5],
      1e-5,
    );
  });

  test('parts two agents on one spot with one velocity', async () => {
    const [first, second] = rows(await forcesOn(force.flocking, [1, 0.5, 1, 0.5], [0, 0, 0, 0], { aliW: 0, cohW: 0 }));
    expect(Math.hypot(...first!)).toBeCloseTo(1, 4);
    expect(first).not.toEqual(second);
  });

  test('is the same for a flock that straddles the corner of a torus', async () => {
    const random = seededRandom(4);
    const offsets = Array.from({ length: 160 }, () => Math.round((random() - 0.5) * 0.4 * 4096) / 4096);
    const velocities = offsets.map(() => random() - 0.5);
    const around = (x: number, y: number) =>
      offsets.map((offset, index) => (index % 2 ? (y + offset + 1) % 1 : (x + offset + 2) % 2));
    const inTheOpen = await forcesOn(force.flocking, around(1, 0.5), velocities, {}, 'torus');
    expect(Math.max(...inTheOpen)).toBeGreaterThan(1);
    expectClose(await forcesOn(force.flocking, around(0, 0), velocities, {}, 'torus'), inTheOpen, 1e-4);
  });
});

test('force.cursorSteer fades evenly to the radius, by mode, and is finite on the cursor', async () => {
  const [pos, vel] = [[1.05, 0.5, 1, 0.35, 1.3, 0.5, 1, 0.5], Array(8).fill(0)];
  expectClose(await forcesOn(force.cursorSteer, pos, vel), [3, 0, 0, -1, 0, 0, 0, 0], 1e-5);
  expectClose(await forcesOn(force.cursorSteer, pos, vel, { cursorMode: 1 }), [-3, 0, 0, 1, 0, 0, 0, 0], 1e-5);
  expectClose(await forcesOn(force.cursorSteer, pos, vel, { cursorMode: 0 }), vel, 0);
});

test('force.wallTurn pushes inward by a constant within the margin', async () => {
  const felt = await forcesOn(force.wallTurn, [0.01, 0.5, 1.95, 0.96, 1, 0.06, 1, 0.5], Array(8).fill(0));
  expectClose(felt, [0.6, 0, -0.6, -0.6, 0, 0.6, 0, 0], 1e-6);
});

test('force.wallBank leaves the middle alone, and pushes harder the nearer the wall', async () => {
  const felt = rows(
    await forcesOn(force.wallBank, [1, 0.5, 1.85, 0.5, 1.99, 0.5, 0.05, 0.05], [1, 0, 1, 0.1, 1, 0.1, -1, -1]),
  );
  expectClose(felt[0]!, [0, 0], 0);
  expect(felt[1]![0]).toBeLessThan(0);
  expect(felt[2]![0]).toBeLessThan(felt[1]![0]!);
  expect(Math.min(...felt[3]!)).toBeGreaterThan(0);
});

describe('integrator.steering2d', () => {
  const params = {
    ...PARAMS,
    maxSpeed: 0.26,
    maxForce: 0.91,
    perceptionSq: 0.0144,
    sepRadiusSq: 0.0036,
    sepW: 1.7,
    aliW: 1.5,
  };
  const definition = rig({
    params,
    columns: { top: d.f32 },
    steps: (layout) => ({
      update: {
        kernel: integrator.steering2d(layout, {
          forces: [force.flocking(layout), force.cursorSteer(layout), force.wallTurn(layout)],
          agitation: { rest: 1.5, gain: 0.4545, cool: 1.3 },
          cruiseFloor: 0.35,
          wallRestitution: 0.6,
          store: { top: part({ name: 'top', type: d.f32, value: 'return agent.maxSpeed;' }) },
        }),
      },
    }),
  });

  /** One tick in float64, over all pairs, reading only the old state. */
  function reference(pos: number[][], vel: number[][], agit: ArrayLike<number>, top: ArrayLike<number>) {
    const scaled = (v: number[], by: number) => v.map((x) => x * by);
    const plus = (a: number[], b: number[]) => a.map((x, axis) => x + b[axis]!);
    const withLength = (v: number[], length: number) => scaled(v, length / Math.hypot(...v));
    const capped = (v: number[], most: number) => (Math.hypot(...v) > most ? withLength(v, most) : v);
    return pos.map((here, self) => {
      let [away, along, towards] = [
        [0, 0],
        [0, 0],
        [0, 0],
      ];
      pos.forEach((there, other) => {
        const offset = [there[0]! - here[0]!, there[1]! - here[1]!];
        const distSq = offset[0]! ** 2 + offset[1]! ** 2;
        if (other === self || distSq > params.perceptionSq) return;
        [along, towards] = [plus(along!, vel[other]!), plus(towards!, offset)];
        if (distSq <= params.sepRadiusSq) away = plus(away!, scaled(offset, -1 / distSq));
      });
      const steer = (direction: number[], weight: number) =>
        Math.hypot(...direction)
          ? scaled(capped(plus(withLength(direction, top[self]!), scaled(vel[self]!, -1)), params.maxForce), weight)
          : [0, 0];
      const fromCursor = [here[0]! - 1, here[1]! - 0.5];
      const flee = withLength(fromCursor, 4 * Math.max(1 - Math.hypot(...fromCursor) / 0.2, 0));
      const walls = here.map((x, axis) => (x < 0.07 ? 0.6 : x > 2 - axis - 0.07 ? -0.6 : 0));
      const acceleration = [steer(away!, 1.7), steer(along!, 1.5), steer(towards!, 1), flee, walls].reduce(plus);

      let velocity = capped(plus(vel[self]!, scaled(acceleration, 1 / 60)), top[self]!);
      if (Math.hypot(...velocity) < 0.35 * top[self]!) velocity = withLength(velocity, 0.35 * top[self]!);
      const free = plus(here, scaled(velocity, 1 / 60));
      const position = free.map((x, axis) => Math.min(Math.max(x, 0), 2 - axis));
      const effort = Math.min(Math.max((Math.hypot(...acceleration) / params.maxForce - 1.5) * 0.4545, 0), 1);
      return {
        position,
        velocity: velocity.map((v, axis) => (position[axis] === free[axis] ? v : -0.6 * v)),
        agit: Math.max(effort, agit[self]! * Math.exp(-1.3 / 60)),
        bounced: position.some((x, axis) => x !== free[axis]),
      };
    });
  }

  test.each([1500, 5000])('one tick of %i agents matches a float64 reference', async (count) => {
    const random = seededRandom(count);
    // On a lattice of 1/4096, no pair is within rounding of either radius.
    const pos = Array.from({ length: count }, () => [
      Math.round(random() * 8192) / 4096,
      Math.round(random() * 4096) / 4096,
    ]);
    const vel = pos.map(() => [random() / 2 - 0.25, random() / 2 - 0.25]);
    const agit = pos.map(() => random() / 2);
    const sim = await start(definition);
    await sim.load({ pos: pos.flat(), vel: vel.flat(), agit });
    await sim.step();
    const actual = await sim.read();
    const expected = reference(pos, vel, agit, actual.top!);

    expect(expected.some((agent) => agent.bounced)).toBe(true);
    expectClose(
      actual.pos,
      expected.flatMap((agent) => agent.position),
      1e-6,
    );
    expectClose(
      actual.vel,
      expected.flatMap((agent) => agent.velocity),
      2e-5,
    );
    expectClose(
      actual.agit!,
      expected.map((agent) => agent.agit),
      2e-4,
    );
    expect(Math.min(...actual.top!) / 0.26).toBeCloseTo(0.82, 2);
    expect(Math.max(...actual.top!) / 0.26).toBeCloseTo(1.22, 2);
  });
});
