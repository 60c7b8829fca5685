import { agentFrame, channel, column, d, force, integrator, param, part, pointSlot, renderAgents } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { picture, start } from '../support/gpu.ts';
import { expectClose, rows } from '../support/numbers.ts';
import { moments, paint, pixelAt, quadrants } from '../support/pictures.ts';
import { rig } from '../support/rig.ts';

const HARD = 1 - Math.exp(-1.6 * (637 / 255));
const SOFT = 1 - Math.exp(-1.6);

describe('pointWorld', () => {
  const params = { bodyR: 0.1, color: [0, 1, 0.5, 1], softness: 0, randomness: 0.5, twinkle: 0 };
  const motes = (slots = (_layout) => ({})) =>
    rig({
      params,
      steps: (layout) => ({
        update: { kernel: integrator.motion(layout, { world: { max: [9, 9] }, forces: [] }) },
        ...renderAgents.pointWorld(layout, slots(layout)),
      }),
    });
  async function lone(definition, props = {}) {
    const sim = await start(definition, { props });
    await sim.load({ pos: [1.1, 0.45] });
    return sim;
  }

  test('a lone mote has the area, centre and tint of its dot, and softness is live', async () => {
    const sim = await lone(motes());
    const hard = await picture(sim);
    const { mass, x, y } = moments(hard);
    expectClose([mass / (Math.PI * 6.4 ** 2 * HARD), x, y], [1, 70.4, 28.8], 0.02);
    expectClose(pixelAt(hard, 70, 28), [0, 255, 128, 250], 1);

    const kernels = sim.wgsl;
    sim.set({ softness: 1 });
    const soft = moments(await picture(sim));
    // A Gaussian exp(−r²/R²) has the area πR² and a spread of R/√2.
    expectClose([soft.mass / (Math.PI * 6.4 ** 2 * SOFT), soft.spreadX / (6.4 * Math.SQRT1_2)], [1, 1], 0.03);
    expect(sim.wgsl).toEqual(kernels);
  });

  test('the place, brightness and radius slots take parts', async () => {
    const place = part({ name: 'mirror', type: d.vec2f, value: 'return agent.pos.yx * vec2f(1.0, 0.5);' });
    const { mass, x, y } = moments(
      await picture(await lone(motes(() => ({ place, brightness: 0.5, bodyRadius: 0.05 })))),
    );
    expectClose([mass / (Math.PI * 3.2 ** 2 * HARD), x, y], [0.5, 28.8, 35.2], 0.03);
  });

  test('orbitalPlace circles at radius × randomness, at rate × randomness', async () => {
    const sim = await lone(motes((layout) => ({ place: pointSlot.orbitalPlace(layout, { radius: 0.4, rate: 2 }) })));
    const angles = [];
    for (let sample = 0; sample < 2; sample++) {
      const { x, y } = moments(await picture(sim));
      expect(Math.hypot(x - 70.4, y - 28.8)).toBeCloseTo(12.8, 1);
      angles.push(Math.atan2(y - 28.8, x - 70.4));
      await sim.step(30);
    }
    expect(Math.cos(angles[1]! - angles[0]!)).toBeCloseTo(Math.cos(0.5), 2);
  });

  test('presence sets both radius and brightness, and twinkle pulses to nothing', async () => {
    const definition = rig({
      params,
      columns: { shine: d.f32, radius: d.f32 },
      steps(layout) {
        const store = {
          shine: pointSlot.twinkleBrightness(layout, { freq: 60 * Math.PI }),
          radius: pointSlot.presenceRadius(layout),
        };
        return { update: { kernel: integrator.motion(layout, { world: { max: [9, 9] }, forces: [], store }) } };
      },
    });
    const sim = await start(definition, { props: { count: 2000 } });
    const next = () => sim.step().then(() => sim.read());
    const steady = await next();
    const presence = Array.from(steady.radius!, (radius) => (radius / 0.1 - 0.55) / 0.45);
    expectClose([Math.min(...presence), Math.max(...presence)], [0.55, 1.25], 0.01);
    expectClose(
      steady.shine!,
      presence.map((p) => 0.4 + 0.6 * p),
      1e-5,
    );
    // Half a period apart, two full twinkles add up to the steady brightness.
    sim.set({ twinkle: 1 });
    const [first, second] = [await next(), await next()];
    expectClose(
      first.shine!.map((shine, i) => shine + second.shine![i]!),
      steady.shine!,
      2e-3,
    );
    expect(Math.min(...first.shine!)).toBeLessThan(0.01);
  });

  test('a part that stores is refused in a drawing', () => {
    const counter = part({
      name: 'counter',
      inputs: { old: column('agit') },
      store: 'agit',
      type: d.f32,
      value: 'return input.old + 1.0;',
    });
    expect(() => motes(() => ({ brightness: counter }))).toThrow(/a drawing may not change the agents/);
  });
});

describe('volume', () => {
  const params = {
    ...{ centerX: 0.5, centerYv: 0.5, scale: 1, rotC: 1, rotS: 0, orbitYaw: 0, orbitPitch: 0 },
    ...{ size: 64, softness: 0, exposure: 1, speedColorK: 0.5, colA: [1, 0, 0, 1], colB: [0, 0, 1, 1] },
  };
  async function lone(pos: number[], props = {}, options = {}, vel = [0, 0, 0], size: [number, number] = [128, 64]) {
    const steps = (layout) => ({ ...renderAgents.volume(layout, { ramp: { colorSpace: 'linear' }, ...options }) });
    const sim = await start(rig({ params, steps }), { props, size });
    await sim.load({ pos, vel });
    return picture(sim);
  }
  const centreOf = async (...args: Parameters<typeof lone>) => {
    const { x, y } = moments(await lone(...args));
    return [x, y];
  };

  test.each([-1, 0, 1])('at z = %d, place and radius scale by 1 / (1 − 0.35 z), y up', async (z) => {
    const nearness = 1 / (1 - 0.35 * z);
    const { x, y, mass } = moments(await lone([0.3, 0.2, z], {}, { brightness: 1 / nearness ** 2 }));
    expectClose([x, y], [64 + 19.2 * nearness, 32 - 12.8 * nearness], 0.05);
    expect(Math.sqrt(mass / Math.PI / HARD)).toBeCloseTo(4 * nearness, 1);
  });

  test('nearer is brighter', async () => {
    const peaks = [];
    for (const z of [-1, 0, 1]) peaks.push(pixelAt(await lone([0, 0, z], {}, { brightness: 0.25 }), 64, 32)[3]!);
    expectClose(
      peaks,
      [1 / 1.35 ** 2, 1, 1 / 0.65 ** 2].map((brighter) => 255 * HARD * 0.25 * brighter),
      1.5,
    );
  });

  test('colour runs from rest to excited with speed', async () => {
    const colorAt = async (speed: number) => pixelAt(await lone([0, 0, 0], {}, {}, [0, 0, speed]), 64, 32).slice(0, 3);
    expectClose(
      [...(await colorAt(0)), ...(await colorAt(1)), ...(await colorAt(9))],
      [255, 0, 0, 188, 0, 188, 0, 0, 255],
      1,
    );
  });

  test('the camera orbits to the right and up; centre, scale and roll place the whole', async () => {
    expectClose(await centreOf([0, 0, -0.25], { orbitYaw: Math.PI / 2 }), [80, 32], 0.1);
    expectClose(await centreOf([0, 0, -0.25], { orbitPitch: Math.PI / 2 }), [64, 16], 0.1);
    const placement = { centerX: 0.25, centerY: 0.4, scale: 0.5, rotation: Math.PI / 2 };
    const placed = await centreOf([0.5, 0.25, 0], { centerX: 0.25, centerYv: 0.4, scale: 0.5, rotC: 0, rotS: 1 });
    expectClose(placed, [40, 41.6], 0.1);
    const local = agentFrame.pointerToShapeLocal(
      { pointerX: placed[0]! / 128, pointerY: placed[1]! / 64, aspect: 2 },
      placement,
    );
    expectClose([local.x, local.y], [0.5, 0.25], 0.005);
  });

  test.each([[[240, 48]], [[32, 96]]] as [[number, number]][])('a dot is round on a %j canvas', async (size) => {
    const { spreadX, spreadY } = moments(await lone([0.05, 0.1, 0.3], {}, {}, undefined, size));
    expect(spreadX / spreadY).toBeCloseTo(1, 1.5);
  });

  test('an arrow points along its flight, and shortens when that is towards the viewer', async () => {
    const arrow = async (vel: number[]) => moments(await lone([0, 0, 0], {}, { shape: 'arrow' }, vel));
    const [up, slanting] = [await arrow([0, 1, 0]), await arrow([0.6, 0, 0.8])];
    // A triangle's centre of mass lies a sixth of its length behind its middle.
    expectClose([up.x, up.y, slanting.x, slanting.y], [64, 32 + (2.3 * 4) / 3, 64 - (2.3 * 4 * 0.6) / 3, 32], 0.15);
    expect(slanting.mass / up.mass).toBeCloseTo(0.6, 1.5);
  });

  test('an agent behind the camera is not drawn', async () => {
    expect(moments(await lone([0, 0, 5])).mass).toBe(0);
  });
});

describe('relief', () => {
  const camera = { rowX: [1, 0, 0, 0], rowY: [0, 1, 0, 0], rowZ: [0, 0, 1, 0], zoom: 1, transX: 0, transY: 0 };
  const look = { ...camera, spacing: 0.25, particleSize: 1, wobbleAmp: 0, depthShading: 0 };
  const columns = {
    col: d.vec4f,
    ...Object.fromEntries(['Z', 'R', 'G', 'B', 'W'].map((key) => [`accum${key}`, d.atomic(d.u32)])),
  };
  const drawn = rig({ params: look, columns, steps: (layout) => ({ ...renderAgents.relief(layout) }) });
  const [RED, GREEN, BLUE] = [
    [1, 0, 0, 1],
    [0, 1, 0, 1],
    [0, 0, 1, 1],
  ];
  async function show(pos: ArrayLike<number>, col: ArrayLike<number>, props = {}) {
    const sim = await start(drawn, { props });
    await sim.load({ pos, col });
    return picture(sim);
  }

  test('a lone particle has the radius size × spacing / 2 × perspective × zoom', async () => {
    const { x, y, mass } = moments(await show([0.2, 0.1, 0.25], RED, { zoom: 0.8, transX: 0.1 }));
    const scale = 0.8 / (1 - 0.25 * 1.1);
    expectClose([x, y, Math.sqrt(mass / Math.PI / HARD)], [64 + 6.4 + 12.8 * scale, 32 + 6.4 * scale, 8 * scale], 0.05);
  });

  test('the nearer colour wins in either order, even over a crowd; equals blend', async () => {
    expectClose(pixelAt(await show([0, 0, 0.1, 0, 0, 0], [...RED, ...BLUE]), 64, 32), [255, 0, 0, 255], 2);
    expectClose(pixelAt(await show([0, 0, 0, 0, 0, 0.1], [...RED, ...BLUE]), 64, 32), [0, 0, 255, 255], 2);
    const crowd = Array.from({ length: 30 }, (_, index) => index);
    const hidden = await show(
      crowd.flatMap((index) => [0, 0, index ? -0.1 : 0.1]),
      crowd.flatMap((index) => (index ? BLUE : GREEN)),
    );
    expect(pixelAt(hidden, 64, 32)[1]).toBeGreaterThan(235);
    expectClose(pixelAt(await show([0, 0, 0, 0, 0, 0], [...RED, ...BLUE]), 64, 32), [128, 0, 128, 255], 1);
  });

  test('from behind, the other one wins; far particles shade to 0.35', async () => {
    const rowsOf = Object.entries(agentFrame.cameraRowsYDown(0, Math.PI, 0)).map(([key, row]) => [key, [...row]]);
    expectClose(
      pixelAt(await show([0, 0, 0.1, 0, 0, 0], [...RED, ...BLUE], Object.fromEntries(rowsOf)), 64, 32),
      [0, 0, 255, 255],
      2,
    );
    expectClose(pixelAt(await show([0, 0, -0.5], RED, { depthShading: 1 }), 64, 32), [0.35 * 255, 0, 0, 250], 1);
  });

  test('a million particles on one pixel keep their colour', async () => {
    const count = 1_048_576;
    const pos = new Float32Array(count * 3).map((_, index) => (index % 3 < 2 ? 0.5 / 64 : 0));
    const image = await show(
      pos,
      new Float32Array(count * 4).map((_, index) => [1, 0.5, 0.25, 1][index % 4]!),
      { spacing: 1.24 / 64 },
    );
    expectClose(pixelAt(image, 64, 32), [255, 128, 64, 255], 1);
  });

  describe('over a child', () => {
    const standing = (options = {}) =>
      rig({
        params: {
          ...look,
          gridW: 2,
          gridH: 2,
          depth: 0.4,
          dragMul: 0.9,
          pointerX: -9,
          pointerY: -9,
          cursorForce: 3,
          cursorZForce: 2,
          cursorRadSq: 0.04,
        },
        columns,
        entries: { src: { texture: d.texture2d(d.f32) } },
        steps: (layout) => ({
          update: {
            kernel: integrator.relief(layout, {
              cursor: force.cursorInView(layout, { perspK: param('none', { default: 0 }) }),
              ...options,
            }),
          },
          ...renderAgents.relief(layout),
        }),
      });

    test.each([
      [0, [0.299, 0.587, 0.114, 1]],
      [1, [0.701, 0.413, 0.886, 0]],
      [2, [1, 0, 0, 1]],
      [3, [0, 1, 0, 1]],
      [4, [0, 0, 1, 1]],
      [5, [1, 1, 1, 0]],
      [6, [1, 1, 1, 1]],
    ])('particles take the colour at home, and stand at channel %i', async (mode, heights) => {
      const sim = await start(standing({ channel: channel.byMode(mode) }), {
        props: { count: 4 },
        child: quadrants(8, 4),
      });
      await sim.step();
      const { pos, col } = await sim.read();
      expectClose(col!, [...RED, ...GREEN, ...BLUE, 1, 1, 1, 1], 1e-6);
      expectClose(
        pos,
        heights.flatMap((height, cell) => [(cell % 2) - 0.5, (cell >> 1) / 2 - 0.25, (height - 0.5) * 0.4]),
        1e-5,
      );
    });

    test('they spring to a new picture, follow a resize, and part around the pointer', async () => {
      const sim = await start(standing(), { props: { count: 4 }, child: paint(1, 1, () => [0, 0, 0, 255]) });
      await sim.step();
      await sim.setChild(paint(1, 1, () => [255, 255, 255, 255]));
      await sim.step();
      expect((await sim.read()).pos[2]).toBeCloseTo(-0.2 + (26 * 0.4 * 0.9) / 3600, 5);
      sim.resize(32, 64);
      await sim.step(200);
      expectClose(rows((await sim.read()).pos, 3)[3]!, [0.125, 0.25, 0.2], 1e-3);

      sim.set({ pointerX: 0.75, pointerY: 0.55 });
      await sim.step();
      expectClose(
        rows((await sim.read()).vel, 3)[3]!,
        [0, 3, 2].map((push) => (push * Math.exp(-1) * 0.9) / 60),
        1e-3,
      );
    });

    test('a half-transparent picture keeps its colour, and a clear one draws nothing', async () => {
      const sim = await start(standing(), {
        props: { count: 4 },
        child: paint(8, 4, (x) => [255, 128, 0, x < 4 ? 128 : 0]),
      });
      const image = await picture(sim);
      expectClose(rows((await sim.read()).col!, 4)[0]!, [1, 0.5, 0, 0.5], 0.01);
      expect(moments(image).x).toBeLessThan(40);
    });
  });
});
