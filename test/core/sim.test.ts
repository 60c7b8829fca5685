import { createSim } from 'flockwork';
import { Boids } from 'flockwork/shaders';
import { d, integrator, part, tgpu } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { countCalls, device, openDevice, picture, start } from '../support/gpu.ts';
import { digest, expectClose, rows } from '../support/numbers.ts';
import { moments } from '../support/pictures.ts';
import { rig } from '../support/rig.ts';

describe('the count', () => {
  const visits = rig({
    columns: { visits: d.u32 },
    steps: (layout) => ({
      update: { kernel: tgpu.fn([d.u32])('(i: u32) { layout.$.visits[i] += i + 1u; }').$uses({ layout }) },
    }),
  });

  // The last two pass 65,535 workgroups of 64 and of 128; the very last is also past f32's whole numbers.
  test.each([0, 1, 63, 64, 65, 257, 4_194_241, 16_777_218])('%i agents are each handled once', async (count) => {
    const sim = await start(visits, { props: { count } });
    await sim.step();
    const state = await sim.read();
    expect(state.count).toBe(count);
    expect(state.visits!.length).toBe(count);
    expect(state.visits!.findIndex((visited, index) => visited !== index + 1)).toBe(-1);
  });

  test.each([0, 1, 65, 4097])('Boids flies and draws %i', async (count) => {
    const sim = await start(Boids, { props: { count, size: 8 } });
    await sim.step(3);
    expect((await sim.read()).pos.filter(Number.isFinite).length).toBe(count * 2);
    expect(moments(await picture(sim)).mass > 0).toBe(count > 0);
  });

  test('growing keeps the agents in flight and spawns the rest; shrinking frees memory', async () => {
    const sim = await start(Boids, { props: { count: 300 } });
    await sim.step(30);
    const before = await sim.read();
    sim.set({ count: 50_000 });
    const [grown, large] = [await sim.read(), await sim.stats()];
    expect(digest(grown.pos.slice(0, 600), grown.vel.slice(0, 600), grown.agit!.slice(0, 300))).toBe(
      digest(before.pos, before.vel, before.agit!),
    );
    expect(rows(grown.vel).every((velocity) => Math.hypot(...velocity) > 0.05)).toBe(true);

    sim.set({ count: 100 });
    expect(digest((await sim.read()).pos)).toBe(digest(before.pos.slice(0, 200)));
    expect((await sim.stats()).gpuBytes).toBeLessThan(large.gpuBytes / 10);
  });

  test('one that the device cannot hold is refused with the limit, and changes nothing', async () => {
    const message = /cannot hold 9,000,000 agents.*limit is 8,388,608.*128 MiB/;
    await expect(createSim(device, Boids, { props: { count: 9e6 } })).rejects.toThrow(message);
    const sim = await start(Boids, { props: { count: 10 } });
    expect(() => sim.set({ speed: 1, count: 9e6 })).toThrow(message);
    expect(sim.props).toMatchObject({ count: 10, speed: 2 });
    expect(await sim.stats()).toMatchObject({ count: 10, maxCount: 8_388_608 });
  });
});

describe('props', () => {
  test('a compile-time change redraws the same agents another way', async () => {
    const sim = await start(Boids, { props: { count: 50, size: 12 } });
    await sim.step(10);
    const [state, arrows] = [await sim.read(), await picture(sim)];
    sim.set({ agentShape: 'glow', colorSpace: 'hsl', trails: 0.5 });
    expect(digest((await sim.read()).pos)).toBe(digest(state.pos));
    expect(moments(await picture(sim)).mass).not.toBeCloseTo(moments(arrows).mass, 0);
  });

  test.each([
    [{ speed: NaN }, /prop "speed" is NaN. Give a finite number/],
    [{ count: -1 }, /prop "count" is -1.*at least 0/],
    [{ count: '5' }, /prop "count" is "5"/],
    [{ sped: 1 }, /no prop "sped". Did you mean "speed"/],
    [{ colorA: 'bleu' }, /prop "colorA".*"bleu" is not a colour/],
    [{ agentShape: 'star' }, /"star". Choose one of "arrow"/],
    [{ cursorMode: 'flee' }, /"flee". Choose one of "none", "attract", "repel"/],
  ])('%o is refused whole', async (bad, message) => {
    const sim = await start(Boids, { props: { count: 10 } });
    const before = sim.props;
    expect(() => sim.set({ cohesion: 3, ...bad } as never)).toThrow(message);
    expect(sim.props).toEqual(before);
    await sim.step();
  });

  test('undefined restores a default', async () => {
    const sim = await start(Boids, { props: { count: 10, speed: 4 } });
    sim.set({ speed: undefined });
    expect(sim.props.speed).toBe(2);
  });
});

describe('a frame', () => {
  test('is one submit and one upload, and allocates nothing', async () => {
    const sim = await start(Boids, { props: { count: 5000, trails: 0.5 } });
    sim.advance(1 / 60);
    const allocators = ['createBuffer', 'createTexture', 'createBindGroup', 'createShaderModule'];
    let queued;
    const allocated = await countCalls(device, allocators, async () => {
      queued = await countCalls(device.queue, ['submit', 'writeBuffer'], () => {
        for (const seconds of [1 / 144, 1 / 144, 1 / 60, 1 / 20, 1 / 60]) {
          sim.set({ speed: 1 + seconds, colorA: `rgb(${seconds * 999} 0 0)` });
          sim.setPointer({ x: seconds, y: 0.5 });
          sim.advance(seconds);
        }
      });
    });
    expect(queued).toEqual({ submit: 5, writeBuffer: 5 });
    expect(Object.values(allocated)).toEqual([0, 0, 0, 0]);
  });

  const CREATORS = [
    'createComputePipeline',
    'createRenderPipeline',
    'createComputePipelineAsync',
    'createRenderPipelineAsync',
  ];

  test('never waits for a compile: with a target, pipelines are only made asynchronously', async () => {
    const format = 'rgba8unorm';
    const texture = device.createTexture({ size: [128, 64], format, usage: GPUTextureUsage.RENDER_ATTACHMENT });
    const calls = await countCalls(device, CREATORS, async () => {
      const sim = await start(Boids, { props: { count: 10 }, target: { format, texture: () => texture } });
      sim.advance(1 / 60);
      sim.set({ agentShape: 'square' });
      expect(sim.advance(1 / 60)).toBe(1);
      await sim.draw();
    });
    expect(calls).toMatchObject({ createComputePipeline: 0, createRenderPipeline: 0 });
    expect(calls.createComputePipelineAsync + calls.createRenderPipelineAsync).toBeGreaterThan(0);
  });

  test('with no target, only the first drawing waits for a compile', async () => {
    const sim = await start(Boids, { props: { count: 10 } });
    sim.advance(1 / 60);
    const calls = await countCalls(device, CREATORS, async () => {
      sim.set({ agentShape: 'streak' });
      await sim.draw();
    });
    expect(calls).toEqual({
      createComputePipeline: 0,
      createRenderPipeline: 0,
      createComputePipelineAsync: 0,
      createRenderPipelineAsync: 1,
    });
  });
});

test('a resize keeps the agents in proportion, and a size of zero is ignored', async () => {
  const sim = await start(Boids);
  await sim.load({ pos: [1.5, 0.25, 0.2, 0.75] });
  sim.resize(0, 0);
  sim.resize(32, 64);
  expectClose((await sim.read()).pos, [0.375, 0.25, 0.05, 0.75], 1e-6);
  expect(await picture(sim)).toMatchObject({ width: 32, height: 64 });
  expect([sim.texture.width, sim.texture.height, sim.texture.format]).toEqual([32, 64, 'rgba16float']);
  expect(() => sim.resize(10_000, 10)).toThrow(/width is 10,000.*8192/);
});

test('a canvas past the pixel cap is drawn smaller, in proportion', async () => {
  const sim = await start(Boids, { props: { count: 10 }, size: [400, 100], maxPixels: 10_000 });
  expect(await picture(sim)).toMatchObject({ width: 400, height: 100 });
  expect([sim.texture.width, sim.texture.height]).toEqual([200, 50]);
});

describe('load', () => {
  test('takes what read gave, and sets the count', async () => {
    const [from, to] = [await start(Boids, { props: { count: 1200 } }), await start(Boids, { props: { count: 3 } })];
    await from.step(5);
    await to.load(await from.read());
    expect(await to.read()).toEqual(await from.read());
    expect(to.props.count).toBe(1200);
  });

  test.each([
    [{ pos: [1, 2, 3] }, /2 numbers per agent.*length is 3/],
    [{ pos: [1, 2], vel: [1] }, /"vel" has 1 numbers, but 1 agents need 2/],
    [{ pos: [0, 0, 1, NaN] }, /"pos" has NaN for agent 1/],
    [{ pos: [0, 0], vell: [0, 0] }, /no column "vell". Did you mean "vel"/],
  ])('refuses %o', async (bad, message) => {
    const sim = await start(Boids, { props: { count: 7 } });
    await expect(sim.load(bad)).rejects.toThrow(message);
    expect((await sim.read()).count).toBe(7);
  });
});

test('tickRate sets the step', async () => {
  const fall = part({ name: 'fall', force: 'return Vec(0.0, 1.0);' });
  const steps = (layout) => ({
    update: { kernel: integrator.motion(layout, { world: { max: [9, 9] }, forces: [fall] }) },
  });
  const sim = await start(rig({ steps }), { tickRate: 10 });
  await sim.load({ pos: [0, 0] });
  await sim.step(2);
  expectClose((await sim.read()).pos, [0, 0.03], 1e-7);
});

test('profile times each kernel, and says what it needs where it cannot', async () => {
  await expect((await start(Boids, { props: { count: 10 } })).profile()).rejects.toThrow(/timestamp-query/);
  const sim = await start(
    Boids,
    { props: { count: 10 } },
    await openDevice({}, { requiredFeatures: ['timestamp-query'] }),
  );
  const passes = (await sim.profile(3)).map(({ name, dispatches }) => `${name} ×${dispatches}`);
  const sort = ['list', 'place'].map((step) => `sort ${step} ×3`);
  expect(passes).toEqual([...sort, 'update ×3', 'bodies ×1', 'draw bodies ×1']);
});

test('destroy frees every buffer, even in mid-change, and later calls say so', async () => {
  const live = new Set<GPUBuffer>();
  const createBuffer = device.createBuffer.bind(device);
  device.createBuffer = (descriptor) => {
    const buffer = createBuffer(descriptor);
    const destroy = buffer.destroy.bind(buffer);
    live.add(buffer);
    return Object.assign(buffer, { destroy: () => (live.delete(buffer), destroy()) });
  };
  try {
    const sim = await start(Boids, { props: { count: 100, trails: 0.5 } });
    sim.set({ count: 5000 });
    await Promise.all([sim.step(), picture(sim), sim.snapshot(), sim.stats()]);
    expect(live.size).toBeGreaterThan(5);
    sim.set({ count: 20_000 });
    await Promise.resolve();
    sim.destroy();
    sim.destroy();
    await expect(sim.step()).rejects.toThrow(/destroyed/);
    expect(live.size).toBe(0);
  } finally {
    Reflect.deleteProperty(device, 'createBuffer');
  }
});
