import fc from 'fast-check';
import {
  agent,
  camera,
  d,
  emitter,
  look,
  motes,
  navigate,
  part,
  pointer,
  prop,
  relief,
  sprites,
  swarm,
} from 'flockwork';
import { expect, test } from 'vitest';
import { staged } from '../support/drawing.ts';
import { picture, start } from '../support/gpu.ts';
import { maze } from '../support/maze.ts';
import { moments, paint, pixelAt } from '../support/pictures.ts';

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
/** Only the second agent is seen. */
const second = part({ name: 'second', type: d.f32, value: 'return f32(agent.id == 1u);' });
const marker = sprites({ size: '6px', opacity: second });

test.each([2, 3])('in %dD, an agent at the pointer is drawn under it, through any camera', async (dims) => {
  const deep = dims === 3 && { yaw: prop('yaw'), pitch: prop('pitch'), roll: prop('roll'), orbit: 0 };
  const view = camera({
    zoom: prop('zoom'),
    center: [prop('x'), 0.4],
    lookAt: [prop('aim'), 0.2],
    follow: prop('id'),
    ...deep,
  });
  const props = { zoom: 1, x: 0, aim: 0, id: 0, yaw: 0, pitch: 0, roll: 0 };
  const followed = [0.9, 0.3, -0.2].slice(0, dims);
  const more = { dims, props, columns: { under: pointer.pos } };
  const sim = await staged(look({ camera: view, layers: [marker] }), followed, undefined, more);
  const settings = fc.record({
    zoom: between(0.5, 4),
    x: between(0, 1),
    aim: between(-1, 1),
    id: fc.constantFrom(0, -1, 7),
    yaw: between(-4, 4),
    pitch: between(-1.5, 1.5),
    roll: between(-3, 3),
  });
  await fc.assert(
    fc.asyncProperty(settings, between(0.1, 0.9), between(0.1, 0.9), async (given, x, y) => {
      sim.set(given);
      sim.setPointer({ x, y });
      await sim.load({ pos: followed });
      await sim.step();
      await sim.load({ pos: [...followed, ...(await sim.read()).under] });
      expect(moments(await picture(sim))).toMatchObject({
        x: expect.closeTo(x * 128, 0),
        y: expect.closeTo(y * 64, 0),
      });
    }),
    { numRuns: 10 },
  );
});

test('a followed agent stays put between ticks, and the camera lets go when it dies', async () => {
  const still = { count: 1, spawn: { pos: [0.5, 0.5], vel: [0, 0] } };
  const kinds = { runner: { count: 1, spawn: { pos: [0.5, 0.25], vel: [6, 0] } }, still };
  const view = look({ camera: camera({ follow: 0 }), layers: [motes({ size: '6px' })] });
  const sim = await start(swarm({ kinds, edges: 'open', maxSpeed: 9, cruiseFloor: 0, look: view }));
  sim.advance(2.5 / 60);
  // The runner is in the middle, and the other has fallen 16 pixels behind it.
  expect(moments(await sim.pixels())).toMatchObject({ x: expect.closeTo(56, 0), y: expect.closeTo(40, 0) });
  await sim.kill([0]);
  expect(moments(await picture(sim))).toMatchObject({ x: expect.closeTo(32, 0), y: expect.closeTo(32, 0) });
});

test('a click gives birth under the pointer while the camera follows', async () => {
  const sim = await start(
    swarm({
      count: 1,
      capacity: 4,
      edges: 'open',
      cruiseFloor: 0,
      spawn: { pos: [7, -3], vel: [0, 0] },
      emitters: [emitter({ burst: 1, on: 'click', lifetime: 9 })],
      look: look({ camera: camera({ follow: 0, zoom: 2 }), layers: [marker] }),
    }),
  );
  sim.click({ x: 0.25, y: 0.75 });
  await sim.step();
  expect(moments(await picture(sim))).toMatchObject({ x: expect.closeTo(32, 0), y: expect.closeTo(48, 0) });
});

test('a query finds the agents under the pointer while the camera follows', async () => {
  const view = look({ camera: camera({ follow: prop('who'), zoom: 2 }), layers: [marker] });
  const sim = await start(swarm({ props: { who: 0 }, edges: 'open', cruiseFloor: 0, look: view }));
  await sim.load({ pos: [7, -3, 6.75, -2.875, 6.8, -2.875, 0.75, 0.625] });
  // At this zoom the canvas spans 1 by 0.5, so the pointer is (−0.25, 0.125) from the middle.
  sim.setPointer({ x: 0.25, y: 0.75 });
  const under = async (more = {}) => [...(await sim.query({ near: 'pointer', radius: 0.1, ...more })).id];
  await sim.draw();
  expect([await under(), await under({ nearest: 1 })]).toEqual([[1, 2], [1]]);
  sim.set({ who: -1 });
  await sim.draw();
  expect(await under()).toEqual([3]);
});

test('a route leads round a wall to the pointer while the camera follows', async () => {
  const grid = maze('....#..... ....#..... ....#..... ....#..... ..........');
  const still = { count: 1, spawn: { pos: [70, 25], vel: [0, 0] } };
  const walker = { count: 1, spawn: { pos: [5, 5] }, steer: [navigate(pointer, { grid, radius: 2 })] };
  const view = look({ camera: camera({ follow: 0 }), layers: [motes()] });
  const options = { world: [100, 50], maxSpeed: 60, maxForce: 400, cruiseFloor: 0, look: view } as const;
  const sim = await start(swarm({ kinds: { still, walker }, ...options }));
  sim.setPointer({ x: 0.65, y: 0.1 });
  await sim.step(240);
  expect([...(await sim.read()).pos]).toEqual([70, 25, 85, 5].map((value) => expect.closeTo(value, 0)));

  const planned = navigate(pointer, { grid: { path: (_, to) => [to] }, from: [0, 0] });
  await expect(async () => start(swarm({ steer: [planned], look: view }))).rejects.toThrow(/camera follows an agent/);
});

test('a zoom may start from 0 while the pointer is over the canvas', async () => {
  const view = look({ camera: camera({ zoom: prop('zoom') }), layers: [motes()] });
  const sim = await staged(view, [1, 0.5], undefined, { props: { zoom: 0 }, columns: { under: pointer.pos } });
  sim.setPointer({ x: 0.25, y: 0.25 });
  await sim.step();
  sim.set({ zoom: 2 });
  await sim.step();
  expect([...(await sim.read()).under]).toEqual([0.75, 0.375]);
});

test('a relief that covers reaches every side of a wide canvas', async () => {
  const child = paint(4, 4, () => [255, 255, 255, 255]);
  const sim = await start(swarm({ dims: 3, count: 4000, look: relief({ fit: 'cover' }) }), { child, size: [192, 48] });
  const drawn = await picture(sim);
  const inkIn = (left: number) =>
    Array.from({ length: 16 * 48 }, (_, at) => pixelAt(drawn, left + (at % 16), at >> 4)[3]).reduce((a, b) => a + b);
  for (const left of [0, 176]) expect(inkIn(left) / inkIn(88)).toBeGreaterThan(0.6);
});

test('a least size holds on a small canvas, until the agents would fill it', async () => {
  const sim = await staged(motes({ minSize: '8px', softness: 0 }), [1, 0.5]);
  expect(moments(await picture(sim)).spreadX).toBeCloseTo(2, 0.7);
  sim.set({ count: 32 });
  await sim.load({ pos: [1, 0.5, ...Array(62).fill(9)] });
  // The gap is 16 pixels, and a body is 0.4 of that wide.
  expect(moments(await picture(sim)).spreadX).toBeCloseTo(6.4 / 4, 0.7);
});

test('a least size leaves a larger body as it is', async () => {
  const sim = await staged(motes({ radius: 1 / 64, size: 8, minSize: '4px', softness: 0 }), [1, 0.5]);
  expect(moments(await picture(sim)).spreadX).toBeCloseTo(4, 0.7);
});

test.each([
  [() => camera({ follow: agent(0) as never }), /Give an agent's id/],
  [() => camera({ lookAt: { x: 1, y: 2 } as never }), /lookAt is .*Give \[x, y\]/],
  [() => camera({ zoom: 0 }), /zoom is 0/],
  [() => look({ camera: camera({ follow: 0 }), layers: [relief()] }), /relief\(\) looks straight/],
  [() => swarm({ look: look({ camera: camera({ yaw: 1 }), layers: [motes()] }) }), /yaw is for 3D/],
])('names a mistake at once: %#', (make, message) => expect(make).toThrow(message));
