import {
  d,
  drift,
  field,
  force,
  integrator,
  makeBallCloudInit,
  makeEvenScatterInit,
  makeRestingDirectorInit,
  makeUniformScatterInit,
  part,
  separate,
  torque,
  agentFrame,
} from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { device, start } from '../support/gpu.ts';
import { expectClose, rows, sum } from '../support/numbers.ts';
import { rig } from '../support/rig.ts';

describe('forces3d and its forces', () => {
  const params = {
    dragMul: 1,
    cursorX: 0.1,
    cursorY: 0,
    cursorRadSq: 0.04,
    cursorForce: 6,
    gravX: 1,
    gravY: -2,
    agitation: 0.5,
    spread: 2,
    orbitYaw: 0,
  };
  const swarm = (steps) => rig({ params, columns: { density: d.atomic(d.u32) }, steps });
  const under = (make, options = {}) =>
    swarm((layout) => ({ update: { kernel: integrator.forces3d(layout, { forces: [make(layout)], ...options }) } }));
  /** From rest, one tick's velocity is the acceleration over 60. */
  async function accelerations(definition, pos: ArrayLike<number>, props = {}) {
    const sim = await start(definition, { props });
    await sim.load({ pos });
    await sim.step();
    return Array.from((await sim.read()).vel, (speed) => speed * 60);
  }

  test('accelerates, drags, caps the speed and stops at the clamp', async () => {
    const sim = await start(under(force.gravity, { maxSpeed: 2, posClamp: 0.5 }), { props: { dragMul: 0.5 } });
    await sim.load({ pos: [0, 0, 0, 0, 0, 0.49], vel: [1, 1, 1, -1 / 60, 2 / 60, 9] });
    await sim.step();
    const { pos, vel } = await sim.read();
    expectClose(vel, [61 / 120, 58 / 120, 0.5, 0, 0, 0], 1e-6);
    expectClose(pos.slice(3), [0, 0, 0.5], 1e-6);
  });

  test('cursorXY is a Gaussian magnet in the plane of the view; a gust never pulls', async () => {
    const pos = [0.1, 0.2, 0.7, 0.1, 0, 0];
    expectClose(await accelerations(under(force.cursorXY), pos), [0, 6 / Math.E, 0, 0, 0, 0], 1e-4);
    expectClose(
      await accelerations(under(force.cursorXY), pos, { cursorForce: -6 }),
      [0, -6 / Math.E, 0, 0, 0, 0],
      1e-4,
    );
    expectClose(await accelerations(under(force.cursorGust), pos, { cursorForce: -6 }), [0, 0, 0, 0, 0, 0], 0);
    // Seen from the right, −z is to the right of the picture.
    expectClose(
      await accelerations(under(force.cursorXY), [0.9, 0, -0.3], { orbitYaw: Math.PI / 2 }),
      [0, 0, -6 / Math.E],
      5e-3,
    );
  });

  test('turbulence is uniform in ±0.5 × gain × agitation', async () => {
    const noise = await accelerations(
      under((layout) => force.turbulence(layout, { gain: 4 })),
      new Float32Array(9000),
    );
    expectClose(
      [Math.min(...noise), Math.max(...noise), sum(noise) / 9000, sum(noise.map((x) => x * x)) / 9000],
      [-1, 1, 0, 1 / 3],
      0.02,
    );
  });

  test('pressure pushes down the density gradient', async () => {
    const definition = swarm((layout) => {
      const { force: push, clearKernel, splatKernel } = force.pressure(layout, { gridDim: 4, domain: 2 });
      return {
        clear: { kernel: clearKernel },
        splat: { kernel: splatKernel },
        update: { kernel: integrator.forces3d(layout, { forces: [push] }) },
      };
    });
    // Cell centres are at ±0.5. Ten agents on one, and a probe a quarter of the way to the next along x:
    // the densities are 10.75 and 0.25, so at the probe 8.125, falling by 10.5 a cell.
    const pos = [-0.25, -0.5, -0.5, ...Array(30).fill(-0.5)];
    const sim = await start(definition);
    for (let repeat = 0; repeat < 2; repeat++) {
      await sim.load({ pos });
      await sim.step();
      expect((await sim.read()).vel[0]! * 60).toBeCloseTo((10.5 * 4.4 * 2) / (2 * 8.125 + 6), 3);
    }
  });

  test('a ball cloud is even, squashed and at rest', async () => {
    const sim = await start(
      swarm((layout) => ({ init: { kernel: makeBallCloudInit(layout) } })),
      { props: { count: 8000 } },
    );
    const { pos, vel } = await sim.read();
    const radii = rows(pos, 3).map(([x, y, z]) => Math.hypot(x!, y!, z! / 0.8) / 0.55);
    expectClose(
      [Math.max(...radii), radii.filter((radius) => radius < 0.5).length / 8000, Math.max(...vel)],
      [1, 1 / 8, 0],
      0.012,
    );
  });
});

describe('drift2d', () => {
  const definition = rig({
    params: {
      angleRad: Math.PI / 2,
      angleVarRad: 0.3,
      driftBase: 0.6,
      speedVar: 0.5,
      dragMul: 0.9,
      cursorX: -9,
      cursorY: 0.5,
      cursorRadSq: 0.04,
      cursorForce: 30,
    },
    steps: (layout) => ({
      init: { kernel: makeUniformScatterInit(layout) },
      update: {
        kernel: integrator.drift2d(layout, { drift: drift.variedHeading(layout), gust: force.cursorGust(layout) }),
      },
    }),
  });

  test('motes drift from the first tick, within their spread of heading and speed, and wrap', async () => {
    const sim = await start(definition, { props: { count: 3000 } });
    await sim.step();
    const vel = rows((await sim.read()).vel);
    const [angles, speeds] = [vel.map(([x, y]) => Math.atan2(y!, x!) - Math.PI / 2), vel.map((v) => Math.hypot(...v))];
    expectClose(
      [Math.min(...angles), Math.max(...angles), Math.min(...speeds), Math.max(...speeds)],
      [-0.3, 0.3, 0.45, 0.75],
      0.005,
    );
    await sim.step(200);
    expect(rows((await sim.read()).pos).every(([x, y]) => x! >= 0 && x! <= 2 && y! >= 0 && y! <= 1)).toBe(true);
  });

  test('a gust adds to the drift, then decays by dragMul', async () => {
    const sim = await start(definition, { props: { angleVarRad: 0, speedVar: 0, cursorX: 0.8 } });
    await sim.load({ pos: [1, 0.5] });
    await sim.step();
    sim.set({ cursorX: -9 });
    await sim.step(9);
    expectClose((await sim.read()).vel, [(30 / Math.E / 60) * 0.9 ** 10, 0.6], 1e-3);
  });
});

describe('orientation2d', () => {
  const grid = agentFrame.fitJitteredGrid(800, 2, 0);
  const filings = (forces = []) =>
    rig({
      params: {
        ...{ gridCols: grid.cols, cellW: grid.cellW, cellH: grid.cellH, jitter: 0.85 },
        ...{ cursorX: 1.1, cursorY: 0.45, axisX: 0.6, axisY: 0.8, fieldType: 0, strength: 1.7, reachSq: 100 },
        ...{ alignK: 45, restK: 0, restMode: 0, damping: 7.5, omegaRef: 6, agitCool: 1, pullK: 0, homeK: 2.5 },
      },
      steps(layout) {
        const home = field.jitteredGridHome(layout);
        const torques = [torque.alignToField(layout), torque.rest(layout)];
        return {
          init: { kernel: makeRestingDirectorInit(layout, 'init', { home }) },
          update: {
            kernel: integrator.orientation2d(layout, {
              home,
              fieldAt: field.dipoleOrRadial(layout),
              torques,
              forces,
              maxOffset: 0.1,
            }),
          },
        };
      },
    });
  const run = async (props, ticks: number, forces = []) => {
    const sim = await start(filings(forces), { props: { count: 800, ...props } });
    await sim.step(ticks);
    return sim.read();
  };
  /** How far each needle is from a line along the given vector, as the sine of the angle between them. */
  const errors = ({ pos, angle }, lineAt: (x: number, y: number) => number[]) =>
    rows(pos).map(([x, y], index) => {
      const [u, v] = lineAt(x! - 1.1, y! - 0.45);
      return Math.sin(angle[index] - Math.atan2(v!, u!));
    });

  test('filings start one to a cell, at angles from 0 to π', async () => {
    const { pos, angle } = await run({}, 0);
    expect(rows(pos).map(([x, y]) => Math.floor(y! * 20) * 40 + Math.floor(x! * 20))).toEqual([...Array(800).keys()]);
    expectClose([Math.min(...angle!), Math.max(...angle!)], [0, Math.PI], 0.02);
  });

  test('they come to lie along the analytic dipole field, or the radial one', async () => {
    // The gradient of the potential (m · r) / r², by central differences.
    const potential = (x: number, y: number) => (0.6 * x + 0.8 * y) / (x * x + y * y);
    const dipole = (x: number, y: number) => [
      potential(x + 1e-6, y) - potential(x - 1e-6, y),
      potential(x, y + 1e-6) - potential(x, y - 1e-6),
    ];
    expectClose(errors(await run({}, 240), dipole), Array(800).fill(0), 0.01);
    expectClose(
      errors(await run({ fieldType: 1 }, 240), (x, y) => [x, y]),
      Array(800).fill(0),
      0.01,
    );
  });

  test.each([
    [1, [1, 0]],
    [2, [0, 1]],
  ])('with no field they return to rest mode %i, and spinning excites them', async (restMode, line) => {
    const sim = await start(filings(), { props: { count: 800, strength: 0, restK: 20 } });
    await sim.step();
    sim.set({ restMode });
    await sim.step(5);
    const { spin, agit } = await sim.read();
    expectClose(
      agit!,
      spin!.map((rate) => Math.abs(rate) / 6),
      1e-5,
    );
    await sim.step(400);
    expectClose(
      errors(await sim.read(), () => line),
      Array(800).fill(0),
      0.01,
    );
  });

  test('they creep towards the source, no further than maxOffset', async () => {
    const distances = ({ pos }) => rows(pos).map(([x, y]) => Math.hypot(x! - 1.1, y! - 0.45));
    const [home, pulled] = [distances(await run({}, 0)), distances(await run({ pullK: 1 }, 120))];
    expectClose(
      pulled.filter((_, index) => home[index]! > 0.15),
      home.filter((distance) => distance > 0.15).map((distance) => distance - 0.1),
      1e-4,
    );
  });

  test('a force written for a flock works on them too', async () => {
    const [still, parted] = [await run({}, 30), await run({}, 30, [separate({ radius: 0.03, weight: 0.02 })])];
    const crowded = ({ pos }) =>
      rows(pos).filter(([x, y], self, all) =>
        all.some(([u, v], other) => other !== self && Math.hypot(u! - x!, v! - y!) < 0.02),
      ).length;
    expect(crowded(parted)).toBeLessThan(crowded(still) / 2);
  });
});

describe('advect2d', () => {
  const texture = device.createTexture({
    size: [2, 1],
    format: 'rg32float',
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  device.queue.writeTexture({ texture }, new Float32Array([0.2, 0.1, 0.6, 0.1]), {}, [2, 1]);
  const carried = (options) =>
    rig({
      params: { advect: 2 },
      entries: { velTex: { texture: d.texture2d(d.f32), sampleType: 'unfilterable-float' } },
      externals: { velTex: texture },
      steps: (layout) => ({
        init: { kernel: makeEvenScatterInit(layout) },
        update: { kernel: integrator.advect2d(layout, options) },
      }),
    });

  test("motes ease to the fluid's velocity times advect, and stop at the edge", async () => {
    const sim = await start(carried({ homeRate: 0, inertiaRate: 6 }));
    await sim.load({ pos: [1, 0.5] });
    await sim.step();
    expectClose(
      (await sim.read()).vel,
      [0.8, 0.2].map((speed) => speed * (1 - Math.exp(-0.1))),
      1e-5,
    );
    await sim.step(300);
    expectClose((await sim.read()).pos, [2, 1], 0);
  });

  test('in still fluid they go back to homes that are more even than chance', async () => {
    const huddle = part({ name: 'none', force: 'return Vec();' });
    const sim = await start(carried({ homeRate: 12, forces: [huddle] }), { props: { count: 3200, advect: 0 } });
    const homes = (await sim.read()).pos;
    const cells = new Float64Array(32);
    for (const [x, y] of rows(homes)) cells[Math.floor(y! * 4) * 8 + Math.floor(x! * 4)]!++;
    expect(sum(cells.map((found) => (found - 100) ** 2)) / 32).toBeLessThan(25);
    await sim.load({ pos: new Float32Array(6400).fill(0.5) });
    await sim.step(240);
    expectClose((await sim.read()).pos, homes, 1e-3);
  });
});
