import { Boids, FloatingParticles, ParticleField } from 'flockwork/shaders';
import { d, over, renderAgents } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { countCalls, device, picture, start } from '../support/gpu.ts';
import { digest, expectClose } from '../support/numbers.ts';
import { moments, paint, pixelAt, quadrants } from '../support/pictures.ts';
import { rig } from '../support/rig.ts';

const dot = (fragment = {}, entries = {}) =>
  rig({
    params: { bodyR: 0.1, color: [0, 0, 0, 0.5], softness: 0, tint: [1, 1, 0, 1] },
    fragment,
    entries,
    steps: (layout) => ({ ...renderAgents.pointWorld(layout) }),
  });
const corners = (image) =>
  [
    [0.1, 0.1],
    [0.9, 0.1],
    [0.1, 0.9],
    [0.9, 0.9],
  ].flatMap(([x, y]) => pixelAt(image, Math.floor(x * image.width), Math.floor(y * image.height)));
const QUADRANTS = [...quadrants(2, 2).data];

test('raw pixels come back as they went in, under the agents', async () => {
  const child = paint(128, 64, (x, y) => [x * 2, y * 4, 255 - x, y < 60 ? 255 : 128]);
  const sim = await start(dot(), { child });
  expectClose((await picture(sim)).data, child.data, 1);
  await sim.load({ pos: [1, 0.5] });
  const kept = 1 - 0.5 * 0.9817;
  expectClose(pixelAt(await picture(sim), 64, 32), [128 * kept, 128 * kept, 191 * kept, 255], 1);
});

test('a child of another shape covers, is contained, or fills', async () => {
  const child = paint(64, 64, (_, y) => (y < 12 ? [255, 0, 0, 255] : [0, 0, 255, 255]));
  const topRow = async (childFit) => {
    const image = await picture(await start(dot(), { child, childFit }));
    return [pixelAt(image, 4, 4), pixelAt(image, 64, 4)];
  };
  const [red, blue, clear] = [
    [255, 0, 0, 255],
    [0, 0, 255, 255],
    [0, 0, 0, 0],
  ];
  expect([await topRow(undefined), await topRow('contain'), await topRow('fill')]).toEqual([
    [blue, blue],
    [clear, red],
    [red, red],
  ]);
});

test('a picture past the texture limit is scaled down, and fine detail averages out', async () => {
  const wide = await start(dot(), { child: quadrants(20_000, 40), childFit: 'fill' });
  expect(corners(await picture(wide))).toEqual(QUADRANTS);
  const stripes = await start(dot(), {
    child: paint(640, 320, (x) => (x % 5 ? [0, 0, 0, 255] : [255, 255, 255, 255])),
  });
  expectClose(pixelAt(await picture(stripes), 50, 20), [51, 51, 51, 255], 1);
});

test('a GPUTexture is read in place, every frame', async () => {
  const texture = device.createTexture({
    size: [16, 8],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  const sim = await start(dot(), { child: texture });
  expect(moments(await picture(sim)).mass).toBe(0);
  device.queue.writeTexture({ texture }, quadrants(16, 8).data, { bytesPerRow: 64 }, [16, 8]);
  expect(corners(await picture(sim))).toEqual(QUADRANTS);
});

describe('another definition', () => {
  const props = { count: 60, size: 12, seed: 4 };

  test('runs in step, feels the pointer, and shows what it would alone', async () => {
    const [alone, nested] = [
      await start(Boids, { props }),
      await start(dot(), { child: { definition: Boids, props } }),
    ];
    for (const sim of [alone, nested]) {
      sim.setPointer({ x: 0.5, y: 0.5 });
      await sim.step(30);
    }
    const [expected, actual] = [await picture(alone), await picture(nested)];
    const alphas = ({ data }) => data.filter((_, index) => index % 4 === 3);
    expect(moments(expected).mass).toBeGreaterThan(100);
    expectClose(alphas(actual), alphas(expected), 1);
    expect(await countCalls(device.queue, ['submit'], () => nested.advance(1 / 30))).toEqual({ submit: 1 });
  });

  test('inside a relief, gives the same run at any frame rate', async () => {
    const states = new Set();
    for (const rate of [20, 144]) {
      const sim = await start(ParticleField, {
        props: { count: 200 },
        size: [32, 16],
        child: { definition: Boids, props: { ...props, size: 40, trails: 0.8 } },
      });
      for (let frame = 0; frame < rate / 4; frame++) sim.advance(1 / rate);
      const { pos, col } = await sim.read();
      expect(Math.max(...col!)).toBeGreaterThan(0.5);
      states.add(digest(pos, col!));
    }
    expect(states.size).toBe(1);
  });

  test('can be given bare', async () => {
    expect(moments(await picture(await start(dot(), { child: FloatingParticles }))).mass).toBeGreaterThan(5);
  });
});

describe('fragment', () => {
  const typed = (field, ctx) => {
    'use gpu';
    return over(ctx.child.mul(ctx.uv.x), field);
  };

  test.each([
    ['WGSL', 'return over(ctx.child * ctx.uv.x, field);'],
    ['TypeScript', typed],
  ])('compose in %s', async (_, compose) => {
    const sim = await start(dot({ compose }), { child: paint(1, 1, () => [0, 255, 0, 255]) });
    expectClose(pixelAt(await picture(sim), 32, 5), [0, 255, 0, (255 * 32.5) / 128], 1);
  });

  test('compose reads params, and a mistake in it is quoted', async () => {
    expect(pixelAt(await picture(await start(dot({ compose: 'return layout.$.params.tint;' }))), 0, 0)).toEqual([
      255, 255, 0, 255,
    ]);
    await expect(start(dot({ compose: 'return feld;' })).then((sim) => sim.pixels())).rejects.toThrow(
      /In compose.*feld/,
    );
  });

  test.each([
    ['transparent', Array(16).fill(0)],
    ['child', QUADRANTS],
  ] as const)('with no simulation, fallback %s', async (fallback, expected) => {
    const definition = dot({ fallback });
    const idle = { ...definition, simulation: { ...definition.simulation, bake: () => null } };
    expect(corners(await picture(await start(idle, { child: quadrants(16, 8) })))).toEqual(expected);
  });

  test('an effect that needs a child waits for one, and stops without', async () => {
    const sim = await start(ParticleField, { props: { count: 500 } });
    await sim.step(2);
    expect([(await sim.read()).count, moments(await picture(sim)).mass]).toEqual([0, 0]);
    await sim.setChild(quadrants(16, 8));
    expect(moments(await picture(sim)).mass).toBeGreaterThan(2000);
    await sim.setChild(null);
    expect(moments(await picture(sim)).mass).toBe(0);
    expect(() => dot({}, { src: { storage: d.arrayOf(d.f32) } })).toThrow(/childTexture needs the texture "src"/);
  });
});

test('the latest child wins, and a bad one leaves the old', async () => {
  const sim = await start(dot());
  await Promise.all([sim.setChild(Boids), sim.setChild(quadrants(16, 8))]);
  const storage = device.createTexture({ size: [1, 1], format: 'rgba8unorm', usage: GPUTextureUsage.COPY_DST });
  await expect(sim.setChild({ width: 2, height: 2, data: [1, 2, 3] })).rejects.toThrow(/2×2 has 3 values.*four bytes/);
  await expect(sim.setChild(storage)).rejects.toThrow(/TEXTURE_BINDING/);
  await expect(sim.setChild(42 as never)).rejects.toThrow(/The child is 42/);
  await expect(sim.setChild('photo.png')).rejects.toThrow(/needs a browser/);
  await expect(sim.setChild({ definition: Boids, props: { cuont: 1 } })).rejects.toThrow(/Did you mean "count"/);
  expect(corners(await picture(sim))).toEqual(QUADRANTS);
});
