import fc from 'fast-check';
import { Particles } from 'flockwork/shaders';
import { d, force, imageOutline, integrator, makeBallCloudInit, part, shapeField, std } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { start } from '../support/gpu.ts';
import { expectClose, rows, seededRandom } from '../support/numbers.ts';
import { paint } from '../support/pictures.ts';
import { rig } from '../support/rig.ts';

const SIZES = {
  saRadius: 1,
  saSides: 5,
  saRounding: 0,
  saInnerRatio: 0.5,
  saRotation: 0,
  saHeight: 0.6,
  saOffset: 0.4,
  saAperture: Math.PI,
  halfDepth: 9,
};

async function distances(makeField, pos: ArrayLike<number>, props = {}, extra = {}) {
  const definition = rig({
    params: SIZES,
    columns: { found: d.f32 },
    ...extra,
    steps(layout) {
      const found = part({
        name: 'probe',
        uses: { measure: makeField(layout).distance },
        type: d.f32,
        value: 'return measure(agent.pos);',
      });
      return {
        update: {
          kernel: integrator.motion(layout, {
            dims: 3,
            world: { max: [1, 1, 1] },
            edges: 'open',
            forces: [],
            store: { found },
          }),
        },
      };
    },
  });
  const sim = await start(definition, { props });
  await sim.load({ pos });
  await sim.step();
  return (await sim.read()).found!;
}

/** The area or volume inside, on a jittered grid a little larger than the ±1 that a shape must keep to. */
async function measured(makeField, dims: 2 | 3) {
  const [side, random] = [dims === 2 ? 200 : 48, seededRandom(1)];
  const points = Array.from({ length: side ** dims }, (_, index) =>
    [0, 1, 2].map((axis) =>
      axis < dims ? (((Math.floor(index / side ** axis) % side) + random()) / side - 0.5) * 2.4 : 0,
    ),
  );
  const found = await distances(makeField, points.flat());
  expect(found.every(Number.isFinite)).toBe(true);
  const inside = points.filter((_, index) => found[index]! < 0);
  expect(inside.filter((point) => point.some((x) => Math.abs(x) > 1.001))).toEqual([]);
  return (inside.length / points.length) * 2.4 ** dims;
}

const { PI, sin, sqrt, acos, asin } = Math;
/** The overlap of two discs, of radii r and s, whose centres are `apart`. */
const lens = (r: number, s: number, apart: number) =>
  r * r * acos((apart ** 2 + r * r - s * s) / (2 * apart * r)) +
  s * s * acos((apart ** 2 + s * s - r * r) / (2 * apart * s)) -
  sqrt((r + s - apart) * (apart + r - s) * (apart - r + s) * (apart + r + s)) / 2;

// From the textbook formulas. Shapes with none need only be of a plausible size.
const AREAS = {
  circleSDF: PI,
  polygonSDF: 2.5 * sin((2 * PI) / 5),
  starSDF: 5 * 0.5 * sin(PI / 5),
  ringSDF: PI * 0.75,
  crossSDF: 2 * 2 * 0.7 - 0.49,
  roundedRectSDF: 2.4 - (4 - PI) * 0.18 ** 2,
  ellipseSDF: PI * 0.6,
  vesicaSDF: lens(1.36 / 1.2, 1.36 / 1.2, 2 * (1.36 / 1.2 - 0.6)),
  crescentSDF: PI - lens(1, 0.85, 0.4),
  trapezoidSDF: 1.5 * 1.2,
  parallelogramSDF: 1.2 * 1.2,
  heartSDF: 0.58 ** 2 * (4 + PI),
  teardropSDF: 0.62 ** 2 * (PI / 2 + asin(0.62 / 1.38)) + 0.62 * sqrt(1.38 ** 2 - 0.62 ** 2),
  arcSDF: PI * 0.375 + PI / 16,
};
const VOLUMES = {
  sphere3D: (4 * PI) / 3,
  cube3D: 1.44 ** 3,
  torus3D: 2 * PI ** 2 * 0.72 * 0.28 ** 2,
  octahedron3D: 4 / 3,
  cylinder3D: PI * 0.62 ** 2 * 1.7,
  capsule3D: PI * 0.45 ** 2 * (1.1 + 0.6),
  cone3D: (PI * ((1.7 * 0.419) / 0.908) ** 2 * 1.7) / 3,
  pyramid3D: 1.55 ** 3 / 3,
  prism3D: 3 * sqrt(3) * 0.48 ** 2 * 1.2,
  ellipsoid3D: (4 * PI * 0.45) / 3,
  link3D: PI * 0.19 ** 2 * (2 * PI * 0.43 + 1.52),
  dodecahedron3D: 5.5503 * 0.79 ** 3,
  hemisphere3D: (2 * PI) / 3,
  ribbon3D: 0.56 * 0.1 * 2 * PI * 0.7,
};

describe.each([
  [2, shapeField.flatShapes(), shapeField.analyticExtruded, AREAS],
  [3, shapeField.solidShapes(), shapeField.analytic3d, VOLUMES],
] as const)('%iD shapes', (dims, names, make, known) => {
  test.each(names)('%s has its size, within its radius', async (name) => {
    const size = await measured((layout) => make(layout, name as never), dims);
    expect(size).toBeGreaterThan(0.2);
    expect(Math.abs(size / (known[name] ?? size) - 1)).toBeLessThan(0.025);
    expect(size).toBeLessThan(4.3);
  });
});

test('flat shapes have thickness, rounding and a clockwise rotation', async () => {
  const star = (layout) => shapeField.analyticExtruded(layout, 'starSDF');
  expectClose(await distances(star, [0, 1.5, 0, 0, 0, 0.5, 0, 1.3, 0.6], { halfDepth: 0.2 }), [0.5, 0.3, 0.5], 2e-3);
  expectClose(await distances(star, [1.5, 0, 0], { saRotation: PI / 2, saRounding: 0.1 }), [0.4], 2e-3);
});

test('a custom distance is WGSL or TypeScript', async () => {
  const typed = (p) => {
    'use gpu';
    return std.length(p.xy) - 0.25;
  };
  for (const code of [typed, 'return length(p.xy) - 0.25;']) {
    expectClose(await distances((layout) => shapeField.custom(layout, code), [0.3, 0.4, 7]), [0.25], 1e-6);
  }
});

describe('outlines', () => {
  const INK = [0, 0, 0, 255];

  test('hold the distance to the nearest edge of any mask', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(), async (seed) => {
        // Ink in opposite corners and a field of 44 texels make one texel of each of the 40 pixels.
        const random = seededRandom(seed);
        const inked = Array.from({ length: 1600 }, (_, pixel) => pixel === 0 || pixel === 1599 || random() < 0.01);
        const { distances: field } = await imageOutline(
          paint(40, 40, (x, y) => (inked[y * 40 + x] ? INK : [0, 0, 0, 0])),
          { size: 44, width: 40, height: 40 },
        );
        const ink = [...inked.keys()].filter((pixel) => inked[pixel]);
        const expected = inked.map(
          (_, pixel) =>
            Math.min(
              ...ink.map((other) =>
                Math.hypot((other % 40) - (pixel % 40), Math.floor(other / 40) - Math.floor(pixel / 40)),
              ),
            ) - 0.5,
        );
        expectClose(
          inked.map((_, pixel) => field[2 + (Math.floor(pixel / 40) + 2) * 44 + (pixel % 40) + 2]!),
          expected,
          1e-4,
        );
      }),
    ));

  test.each([
    ['opaque on clear', INK, [9, 9, 9, 0]],
    ['dark on white', [30, 30, 90, 255], [255, 255, 255, 255]],
    ['light on black', [255, 200, 0, 255], INK],
  ])('a disc %s is trimmed, centred, fitted, and continued past its border', async (_, figure, paper) => {
    const outline = await imageOutline(
      paint(400, 300, (x, y) => (Math.hypot(x - 119.5, y - 149.5) < 100 ? figure : paper)),
      { height: 0.8 },
    );
    expectClose(outline.halfSize, [0.4, 0.4], 1e-6);
    const extra = { entries: { outline: { storage: d.arrayOf(d.f32) } }, externals: { outline: outline.distances } };
    expectClose(
      await distances(shapeField.svgExtruded, [0, 0, 0, 0.24, 0.32, 0, 0, -0.42, 0, 1.4, 0, 0], {}, extra),
      [-0.4, 0, 0.02, 1],
      0.005,
    );
  });

  test('a blank mask is refused', () =>
    expect(imageOutline(paint(8, 8, () => [255, 255, 255, 255]))).rejects.toThrow(/blank/));
});

describe('containment', () => {
  const contained = (options) =>
    rig({
      params: { ...SIZES, saRadius: 0.35, dragMul: 0.92, omegaX: 0, omegaY: 0, omegaZ: 2, entrain: 3, spread: 1 },
      columns: { density: d.atomic(d.u32) },
      steps(layout) {
        const pressure = force.pressure(layout);
        const forces = [force.containment(layout, { field: shapeField.analytic3d(layout, 'sphere3D'), ...options })];
        const crowd = { clear: { kernel: pressure.clearKernel }, density: { kernel: pressure.splatKernel } };
        return options.wall
          ? { update: { kernel: integrator.forces3d(layout, { forces }) } }
          : {
              init: { kernel: makeBallCloudInit(layout) },
              ...crowd,
              update: { kernel: integrator.forces3d(layout, { forces: [...forces, pressure.force] }) },
            };
      },
    });

  test('wall, recall, homing and entrainment each give their hand-worked force', async () => {
    const definition = contained({
      wall: { featherFrom: -0.1, featherTo: 0.1, base: 1, springK: 20 },
      recall: { from: 0.8, to: 1.2, k: 8 },
      homing: { from: 0.2, to: 0.4, k: 5 },
      entrainment: { featherHalf: 0.05 },
    });
    const sim = await start(definition, { props: { dragMul: 1 } });
    await sim.load({ pos: [0.1, 0, 0, 0, 0, 0.35, 0, 0.5, 0, -1, 0, 0] });
    await sim.step();
    expectClose(
      (await sim.read()).vel.map((speed) => speed * 60),
      [0, 0.6, 0, 0, 0, -0.5, 0, -4, 0, 1 + 13 + 4 + 5, 0, 0],
      0.15,
    );
  });

  test('with pressure, a swarm settles inside its shape without collapsing', async () => {
    const sim = await start(contained({}), { props: { count: 2000 } });
    await sim.step(240);
    const radii = rows((await sim.read()).pos, 3).map((point) => Math.hypot(...point));
    expect(Math.max(...radii)).toBeLessThan(0.37);
    expect(radii.filter((radius) => radius > 0.2).length / 2000).toBeGreaterThan(0.5);
  });
});

describe('Particles', () => {
  const placesAfter = async (sim, ticks: number) => {
    await sim.step(ticks);
    return rows((await sim.read()).pos, 3);
  };
  const shareOf = (points: number[][], where: (...point: number[]) => boolean) =>
    points.filter((point) => where(...point)).length / points.length;

  test('stays inside its shape, fills it evenly, and morphs into the next', async () => {
    const sim = await start(Particles, { props: { count: 3000 } });
    const ball = await placesAfter(sim, 150);
    expect(shareOf(ball, (...point) => Math.hypot(...point) < 0.365)).toBe(1);
    expect(shareOf(ball, (...point) => Math.hypot(...point) < 0.175)).toBeCloseTo(1 / 8, 1.3);

    sim.set({ shape: '{ "type": "torus3D", "radius": 0.5, "rotX": 90 }' });
    const underway = await placesAfter(sim, 1);
    expectClose(underway.flat(), ball.flat(), 0.01);
    expect(shareOf(await placesAfter(sim, 180), (x, y, z) => Math.hypot(Math.hypot(x, z) - 0.36, y) < 0.155)).toBe(1);
  });

  test('shares itself among separate figures by area, right way up, and comes back from the pointer', async () => {
    // A bar along the top of 1.5 × 0.15, and a square of 0.15 at the bottom right.
    const source = paint(100, 50, (x, y) => [0, 0, 0, y < 10 || (x >= 90 && y >= 40) ? 255 : 0]);
    const sim = await start(Particles, { props: { count: 4000, shape: { type: 'image', source } } });
    await sim.step(120);
    sim.setPointer({ x: 0.5, y: 0.2 });
    expect(shareOf(await placesAfter(sim, 40), (x, y) => Math.hypot(x, y - 0.3) < 0.06)).toBeLessThan(0.002);
    sim.setPointer(null);
    const points = await placesAfter(sim, 150);
    const [bar, square] = [
      shareOf(points, (_, y) => Math.abs(y - 0.3) < 0.085),
      shareOf(points, (x, y) => x > 0.59 && Math.abs(y + 0.3) < 0.085),
    ];
    expectClose([bar + square, square], [1, 1 / 11], 0.012);
  });

  test.each([
    ['star', /type is "star". Choose one of sphere3D/],
    ['{ "type": ', /prop "shape".*JSON/],
    [{ type: 'text' }, /needs its "text"/],
    [{ type: 'cube3D', radius: NaN }, /"radius" is/],
    [{ type: 'cube3D', raduis: 1 }, /has no "raduis"/],
  ])('refuses the shape %j', async (shape, message) => {
    const sim = await start(Particles, { props: { count: 10 } });
    expect(() => sim.set({ shape } as never)).toThrow(message);
  });

  test('a mask or distance that fails is dropped, and the swarm carries on', async () => {
    const sim = await start(Particles, { props: { count: 10 } });
    sim.set({ shape: { type: 'image', source: paint(2, 2, () => [0, 0, 0, 0]) } });
    await expect(sim.step()).rejects.toThrow(/prop "shape".*blank/);
    sim.set({ shape: { type: 'custom', distance: 'return lenght(p) - 0.3;' } });
    await expect(sim.step()).rejects.toThrow(/part "distance".*lenght/);
    await sim.step();
    expect(sim.props.shape).toEqual({ type: 'sphere3D', radius: 0.35 });
  });
});
