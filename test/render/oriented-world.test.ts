import { integrator, renderAgents } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { readBuffer } from '../../src/runtime/gpu/readback.ts';
import { createRecorder } from '../../src/runtime/gpu/recorder.ts';
import { device, picture, start } from '../support/gpu.ts';
import { digest, expectClose, seededRandom } from '../support/numbers.ts';
import { moments, pixelAt } from '../support/pictures.ts';
import { rig } from '../support/rig.ts';

type Options = Parameters<typeof renderAgents.orientedWorld>[1];
const HARD = 1 - Math.exp(-1.6 * (637 / 255));
const SOFT = 1 - Math.exp(-1.6);

function drawn(options: Options, size?: [number, number]) {
  return rig({
    params: { bodyR: 0.1, colA: [1, 0, 0, 1], colB: [0, 0, 1, 1], trails: 0, speedNorm: 2, exposure: 1 },
    ...(size && { size }),
    steps: (layout) => ({
      update: { kernel: integrator.motion(layout, { world: { max: [99, 1] }, edges: 'open', forces: [] }) },
      ...renderAgents.orientedWorld(layout, options),
    }),
  });
}

async function lone(options: Options, props = {}, agent = {}, size: [number, number] = [128, 64]) {
  const sim = await start(drawn(options), { props, size });
  await sim.load({ pos: [size[0] / size[1] / 2, 0.5], vel: [1, 0], ...agent });
  return picture(sim);
}

describe('shapes', () => {
  // Areas in body radii², and how far the centre of mass lies ahead of the agent.
  const SHAPES = [
    ['arrow', 4.6 * HARD, -2.3 / 3],
    ['streak', (1.8 * 1.6 + Math.PI * 0.64) * HARD, 0],
    ['square', 3.24 * HARD, 0],
    ['dot', Math.PI * HARD, 0],
    ['glow', Math.PI * SOFT, 0],
  ] as const;

  test.each(SHAPES)('%s has its area and centroid at any heading', async (shape, area, ahead) => {
    for (const angle of [0, 0.7, 2, -Math.PI / 2]) {
      const { mass, x, y } = moments(
        await lone({ shape }, {}, { pos: [1.003, 0.498], vel: [Math.cos(angle), Math.sin(angle)] }),
      );
      expect(mass / (area * 6.4 ** 2)).toBeCloseTo(1, 1.5);
      expectClose([x, y], [64.19 + ahead * 6.4 * Math.cos(angle), 31.87 + ahead * 6.4 * Math.sin(angle)], 0.15);
    }
  });

  test.each(SHAPES)('%s keeps its area, without flicker, as it shrinks below a pixel', async (shape, area) => {
    const random = seededRandom(3);
    for (const radius of [1.5, 0.7, 0.45, 0.2]) {
      const sim = await start(drawn({ shape }), { props: { bodyR: radius / 64 } });
      const pos = Array.from({ length: 50 }, (_, index) => [
        ((index % 10) + 0.4 + random() / 5) / 5,
        (Math.floor(index / 10) + 0.4 + random() / 5) / 5,
      ]);
      await sim.load({ pos: pos.flat(), vel: pos.flat().map(() => random() - 0.5) });
      expect(Math.abs(moments(await picture(sim)).mass / (50 * area * radius ** 2) - 1)).toBeLessThan(0.1);
    }
  });

  test('an edge through the middle of a pixel half covers it', async () => {
    const image = await lone({ shape: 'square' }, { bodyR: 5.5 / 0.9 / 64 });
    expectClose(
      [68, 69, 70].map((x) => pixelAt(image, x, 32)[3]!),
      [255 * HARD, 127.5 * HARD, 0],
      1.5,
    );
  });

  // Few agents are each drawn by a team of threads, and many by one each.
  test.each([1, 3000, 20_000])('a long bar at any angle equals float64 at every pixel, among %i', async (count) => {
    const [random, radius, stretch] = [seededRandom(count), 4, 6];
    const sim = await start(drawn({ shape: 'square', stretch }), { props: { bodyR: radius / 64 } });
    const smooth = (x: number) => ((t) => t * t * (3 - 2 * t))(Math.min(Math.max(0.5 + (x * radius) / 1.5, 0), 1));
    const band = (x: number) => smooth(0.9 - x) - smooth(-0.9 - x);
    for (const angle of [0, Math.PI / 2, 1e-5, ...Array.from({ length: 6 }, () => random() * 2 * Math.PI)]) {
      const [x, y, cos, sin] = [random() * 128, random() * 64, Math.cos(angle), Math.sin(angle)];
      const [pos, vel] = [new Float32Array(count * 2).fill(-9), new Float32Array(count * 2)];
      pos.set([x / 64, y / 64], count * 2 - 2);
      vel.set([cos, sin], count * 2 - 2);
      await sim.load({ pos, vel });
      const expected = Array.from({ length: 128 * 64 }, (_, at) => {
        const [right, down] = [((at % 128) + 0.5 - x) / radius, (Math.floor(at / 128) + 0.5 - y) / radius];
        return 255 * HARD * band((right * cos + down * sin) / stretch) * band(down * cos - right * sin);
      });
      const alphas = (await picture(sim)).data.filter((_, at) => at % 4 === 3);
      // One step of the sums is 1.6 of 255, and the picture is rounded too.
      expectClose(alphas, expected, 2.2);
    }
  });

  test('a comet has a tail 55% dimmer, and its glow is drawn out', async () => {
    const [plain, comet] = [await lone({ shape: 'arrow' }), await lone({ shape: 'arrow', comet: true })];
    expect(pixelAt(comet, 50, 32)[3]! / pixelAt(plain, 50, 32)[3]!).toBeCloseTo(0.5, 1);
    expect(pixelAt(comet, 66, 32)).toEqual(pixelAt(plain, 66, 32));
    const glow = moments(await lone({ shape: 'glow', comet: true }));
    expect(glow.spreadX / glow.spreadY).toBeGreaterThan(1.7);
  });

  test('splatRCap bounds the radius', async () => {
    expect(moments(await lone({ shape: 'dot', splatRCap: 4 }, { bodyR: 5 })).mass / (Math.PI * 16 * HARD)).toBeCloseTo(
      1,
      1,
    );
  });

  test('a body over the edge of the canvas, or far outside, does not wrap', async () => {
    const edge = moments(
      await lone({ shape: 'dot' }, {}, { pos: [0, 0.5, -5, 0.5, 1e9, -1e9], vel: Array(6).fill(0) }),
    );
    expect(edge.mass / (Math.PI * 6.4 ** 2 * HARD)).toBeCloseTo(0.5, 1.5);
    expect(edge.x).toBeLessThan(3);
  });
});

describe('proportions', () => {
  test.each([[[240, 40]], [[40, 160]]] as [[number, number]][])('a dot is round on a %j canvas', async (size) => {
    const { spreadX, spreadY } = moments(await lone({ shape: 'dot' }, { bodyR: 0.09 }, {}, size));
    expectClose([spreadX, spreadY], [0.045 * size[1], 0.045 * size[1]], 0.12);
  });

  test('a fixed res is stretched over the canvas, and a dot comes out round', async () => {
    const sim = await start(drawn({ shape: 'dot', res: 96 }, [96, 96]), { size: [192, 64] });
    await sim.load({ pos: [2, 0.25] });
    const { x, y, spreadX, spreadY } = moments(await picture(sim));
    expectClose([x, y, spreadX / spreadY], [128, 16, 1], 0.1);
  });

  test('3840×2160 resolves to its last pixel', async () => {
    const sim = await start(drawn({ shape: 'dot', ramp: { trails: 'on' } }), { size: [3840, 2160] });
    await sim.load({ pos: [0, 0, 3840 / 2160, 1] });
    const image = await picture(sim);
    expect([sim.texture.width, sim.texture.height]).toEqual([3840, 2160]);
    expect([pixelAt(image, 0, 0), pixelAt(image, 3839, 2159), pixelAt(image, 1920, 1080)]).toEqual([
      [255, 0, 0, 250],
      [255, 0, 0, 250],
      [0, 0, 0, 0],
    ]);
  });
});

describe('the ramp', () => {
  // Halfway from red to blue, worked from the formulas of CSS Color 4 and clipped to sRGB.
  test.each([
    ['linear', 0, [188, 0, 188]],
    ['oklch', 1, [186, 0, 194]],
    ['oklab', 2, [140, 83, 162]],
    ['hsl', 3, [255, 0, 255]],
    ['hsv', 4, [255, 0, 255]],
    ['lch', 5, [245, 0, 134]],
  ] as const)('in %s', async (_, colorSpace, halfway) => {
    const image = await lone(
      { shape: 'dot', ramp: { colorSpace } },
      {},
      { pos: [0.5, 0.5, 1, 0.5, 1.5, 0.5], vel: undefined, agit: [0, 0.5, 1] },
    );
    expectClose(
      [32, 64, 96].flatMap((x) => pixelAt(image, x, 32).slice(0, 3)),
      [255, 0, 0, ...halfway, 0, 0, 255],
      2,
    );
  });

  test('hsl and hsv differ between a light and a dark end', async () => {
    const halfway = async (colorSpace) =>
      pixelAt(
        await lone(
          { shape: 'dot', ramp: { colorSpace } },
          { colA: [1, 0.5, 0.5, 1], colB: [0.5, 0, 0, 1] },
          { agit: [0.5] },
        ),
        64,
        32,
      );
    expectClose(await halfway('hsl'), [255, 0, 0, 250], 2);
    expectClose(await halfway('hsv'), [191, 48, 48, 250], 2);
  });

  test('overlapping agents take their mean excitement; speed can stand for it', async () => {
    const ramp = { colorSpace: 'linear' } as const;
    const overlapping = await lone({ shape: 'dot', ramp }, {}, { pos: [1, 0.5, 1, 0.5], vel: undefined, agit: [0, 1] });
    expectClose(pixelAt(overlapping, 64, 32), [188, 0, 188, 255], 1);
    expectClose(pixelAt(await lone({ shape: 'dot', ramp, agitation: 'speed' }), 64, 32), [188, 0, 188, 250], 1);
  });

  test("exposure scales the energy, and a colour's alpha the result", async () => {
    const image = await lone({ shape: 'dot', ramp: { exposure: true } }, { exposure: 0.25, colA: [1, 0, 0, 0.5] });
    expectClose(pixelAt(image, 64, 32), [255, 0, 0, 127.5 * (1 - Math.exp(-1))], 1);
  });
});

test('sums saturate rather than wrap', async () => {
  // Each adds 637 × 4 to a pixel: exactly this many would wrap a u32 to almost nothing.
  const count = Math.ceil(2 ** 32 / (-Math.log(1 - 0.9817) * (255 / 1.6) * 4));
  const sim = await start(drawn({ shape: 'dot', brightness: 4, ramp: { exposure: 1e-8 } }), {
    props: { bodyR: 0.62 / 64 },
  });
  await sim.load({ pos: new Float32Array(count * 2).fill(32.5 / 64) });
  // The sum stops at 2^30, which this exposure turns into an alpha of 17.
  expect(pixelAt(await picture(sim), 32, 32)[3]).toBe(Math.round(255 * (1 - Math.exp((-1.6e-8 * 2 ** 30) / 255))));
});

test('a drawing lies between ticks, at the very moment asked for', async () => {
  const sim = await start(drawn({ shape: 'dot' }));
  await sim.load({ pos: [0.25, 0.5], vel: [12, 0] });
  for (let frame = 1; frame <= 10; frame++) {
    sim.advance(1 / 144);
    expect(moments(await sim.pixels()).x).toBeCloseTo((0.25 + (12 * frame) / 144) * 64, 1);
  }
});

describe('trails', () => {
  const trailed = drawn({ shape: 'dot', ramp: { trails: 'on' } });

  test('are one unbroken streak, as long at 30, 60, 120 and 144 Hz as the fade says', async () => {
    for (const rate of [30, 60, 120, 144]) {
      const sim = await start(trailed, { props: { trails: 0.92, bodyR: 0.15 }, size: [400, 16] });
      await sim.load({ pos: [0.5, 8.5 / 16], vel: [24, 0] });
      for (let frame = 0; frame < rate; frame++) sim.advance(1 / rate);
      const image = await sim.pixels();
      // The agent is at x = 392 and has flown 6.4 pixels per 1/60 s.
      const alphas = Array.from({ length: 380 }, (_, x) => pixelAt(image, x, 8)[3]!);
      const expected = alphas.map((_, x) => 255 * HARD * 0.92 ** ((392 - x - 0.5) / 6.4));
      expectClose(alphas.slice(12), expected.slice(12), 7);
      const length = alphas.slice(12).reduce((a, b) => a + b) / expected.slice(12).reduce((a, b) => a + b);
      expect(Math.abs(length - 1.005)).toBeLessThan(0.005);
    }
  });

  test('do not fade while time stands still, and are gone at 0', async () => {
    const sim = await start(trailed, { props: { trails: 0.9 } });
    await sim.load({ pos: [0.25, 0.5], vel: [3, 0] });
    for (let frame = 0; frame < 20; frame++) sim.advance(1 / 60);
    const image = await sim.pixels();
    expect(digest((await picture(sim)).data)).toBe(digest(image.data));
    sim.set({ trails: 0 });
    expect(moments(await picture(sim)).mass / (Math.PI * 6.4 ** 2 * HARD)).toBeCloseTo(1, 1);
  });
});

describe('on a transparent canvas', () => {
  async function presented(color: number[]) {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [64, 64], format: 'rgba8unorm', usage });
    const sim = await start(drawn({ shape: 'glow' }), {
      props: { colA: color },
      size: [64, 64],
      target: { format: 'rgba8unorm', texture: () => texture },
    });
    await sim.load({ pos: Array.from({ length: 20 }, seededRandom(9)) });
    await sim.draw();
    const recorder = createRecorder(device);
    const buffer = device.createBuffer({ size: 64 * 256, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC });
    recorder.commands.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 256 }, [64, 64]);
    const data = new Uint8Array(await readBuffer(recorder, buffer, buffer.size));
    const alphaAt = (index: number) => data[index | 3]!;
    return {
      premultiplied: data.every((byte, index) => byte <= alphaAt(index)),
      onWhite: Array.from(data, (byte, index) => byte + 255 - alphaAt(index)),
    };
  }

  test('soft white agents vanish on a white page', async () => {
    const { premultiplied, onWhite } = await presented([1, 1, 1, 1]);
    expect(premultiplied).toBe(true);
    expect(Math.min(...onWhite)).toBeGreaterThanOrEqual(254);
  });

  test('black agents show on it', async () => {
    expect(Math.min(...(await presented([0, 0, 0, 1])).onWhite)).toBeLessThan(60);
  });
});
