import fc from 'fast-check';
import { arrows, motes, prop, sprites, swarm, volume } from 'flockwork';
import { expect, test } from 'vitest';
import { largestDifference, premultiplied, readableTarget, staged } from '../support/drawing.ts';
import { openDevice, picture, start } from '../support/gpu.ts';
import { moments, quadrants } from '../support/pictures.ts';

const timed = await openDevice({}, { requiredFeatures: ['timestamp-query'] });
const radius = prop('radius');

test.each([
  ['arrows', 2, arrows({ radius, colors: ['gold'], exposure: 1.5, stretch: 1.3 })],
  ['motes', 2, motes({ radius, shape: 'square', softness: 0.4, brightness: 0.6 })],
  ['volume', 3, volume({ radius, shape: 'glow', colors: ['teal'], brightness: 2, orbit: 0 })],
] as const)('%s looks the same as quads and as a splat', async (_, dims, look) => {
  const sim = await start(swarm({ count: 1, dims, edges: 'open', props: { radius: 0.01 }, look }), {}, timed);
  const numbers = fc.array(fc.double({ min: 0, max: 0.4, noNaN: true }), { minLength: 8 * dims, maxLength: 8 * dims });
  await fc.assert(
    fc.asyncProperty(numbers, numbers, fc.double({ min: 0.002, max: 0.06, noNaN: true }), async (pos, vel, size) => {
      sim.set({ radius: size });
      const pictures = [];
      // Agents far off the canvas change the load, and nothing else.
      for (const [extra, pass] of [
        [0, 'bodies'],
        [200, 'splat'],
      ] as const) {
        const far = Array.from({ length: extra * dims }, (_, at) => (at % dims === 0 ? 50 : 0));
        await sim.load({ pos: [...pos, ...far], vel: [...vel, ...far] });
        expect((await sim.profile(0))[0].name).toBe(pass);
        pictures.push(premultiplied(await sim.pixels()));
      }
      expect(Math.max(...pictures[0])).toBeGreaterThan(0);
      // A splat rounds each body's depth to a step of 1.6/255, and eight may overlap.
      expect(largestDifference(pictures[0], pictures[1])).toBeLessThanOrEqual(6);
    }),
    { numRuns: 8 },
  );
});

test.each([1, 8, 21])('a splat %i pixels high lights the pixel of each agent, and no other', async (height) => {
  const lit = Array.from({ length: 13 * height }, (_, at) => (at * at) % 7 < 2);
  const pos = lit.flatMap((is, at) => (is ? [(at % 13) + 0.5, Math.floor(at / 13) + 0.5] : [50 * height, 0]));
  const look = arrows({ radius: 0.4 / height });
  const sim = await staged(
    look,
    pos.map((along) => along / height),
    undefined,
    {},
    { size: [13, height] },
  );
  await sim.draw();
  const { data } = await sim.pixels();
  expect(lit.map((_, at) => data[4 * at + 3] > 0)).toEqual(lit);
});

test('large bodies are drawn as quads however many they are, and the splat then takes no memory', async () => {
  const sim = await start(swarm({ count: 300, props: { radius: 0.07 }, look: arrows({ radius }) }), {}, timed);
  expect((await sim.profile(0))[0].name).toBe('bodies');
  const before = (await sim.stats()).gpuBytes;
  sim.set({ radius: 0.01 });
  expect((await sim.profile(0))[0].name).toBe('splat');
  expect((await sim.stats()).gpuBytes - before).toBe(128 * 64 * 8);
});

test.each([
  ['quads', 40, arrows({ size: 12 })],
  ['a splat with trails', 400, arrows({ size: 6, trails: 0.9 })],
  ['added light', 40, sprites({ size: '12px', blend: 'add', opacity: 0.5 })],
])('drawing %s straight on a target, over a child, gives what the output texture gives', async (_, count, look) => {
  const { target, read } = readableTarget();
  const sim = await start(swarm({ count, look }), { target, child: quadrants(4, 4) });
  for (let frame = 0; frame < 3; frame++) sim.advance(1 / 30);
  const [direct, before] = [await read(), (await sim.stats()).gpuBytes];
  expect(largestDifference(direct, premultiplied(await sim.pixels()))).toBeLessThanOrEqual(3);
  expect((await sim.stats()).gpuBytes - before).toBe(128 * 64 * 8);
});

test('once the texture has been asked for, it follows each drawing', async () => {
  const sim = await staged(motes({ size: '8px' }), [0.5, 0.5], [30, 0], {}, { target: readableTarget().target });
  await sim.draw();
  const viewer = await start(swarm({ count: 0 }), { child: sim.texture });
  expect(moments(await picture(viewer)).x).toBeCloseTo(32, 1);
  sim.advance(1 / 60);
  expect(moments(await picture(viewer)).x).toBeCloseTo(64, 1);
});

test.each([0, 0.5])(
  'a body of size 12 covers the same share of the canvas at pixel ratio 3, with trails of %d',
  async (trails) => {
    const look = arrows({ shape: 'dot', size: 12, trails: trails || undefined });
    for (const height of [300, 900]) {
      const sim = await staged(look, [0.25, 0.5], [0, 0], {}, { size: [height / 2, height] });
      // A disc's spread along an axis is half its radius.
      expect(moments(await picture(sim)).spreadX / height).toBeCloseTo((12 * 3) / 1024 / 2, 3);
    }
  },
);

test('a size in CSS pixels follows the pixel ratio, and not the canvas', async () => {
  const sim = await staged(motes({ size: '10px', softness: 0 }), [0.5, 0.5]);
  expect(moments(await picture(sim)).spreadX).toBeCloseTo(2.5, 0.7);
  sim.resize(256, 128);
  expect(moments(await picture(sim)).spreadX).toBeCloseTo(2.5, 0.7);
  sim.resize(256, 128, 3);
  expect(moments(await picture(sim)).spreadX).toBeCloseTo(7.5, 0.7);
  expect(() => motes({ size: '2em' as never })).toThrow(/size is "2em".*px/);
});
