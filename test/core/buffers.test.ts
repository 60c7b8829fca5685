import { flock, metabolize, swarm } from 'flockwork';
import { Boids } from 'flockwork/shaders';
import { expect, test } from 'vitest';
import { readBuffer } from '../../src/runtime/gpu/readback.ts';
import { readTexture } from '../../src/runtime/gpu/read-texture.ts';
import { createRecorder } from '../../src/runtime/gpu/recorder.ts';
import { device, start } from '../support/gpu.ts';

const SIDE = 32;

/** One instanced point per agent, placed by `place` and tinted by its velocity. Gives the lit pixels as [x, y, red]. */
async function drawInstances({ rows, columns: { pos, vel } }, place: string) {
  const vector = pos.format === 'float32x3' ? 'vec3f' : 'vec2f';
  const module = device.createShaderModule({
    code: `
struct Point { @builtin(position) at: vec4f, @location(0) red: f32 }
@vertex fn place(@location(0) pos: ${vector}, @location(1) vel: ${vector}) -> Point {
  return Point(vec4f(${place}, 0.0, 1.0), vel.y);
}
@fragment fn paint(point: Point) -> @location(0) vec4f { return vec4f(point.red, 0.0, 0.0, 1.0); }`,
  });
  const buffers = [pos, vel].map(({ stride, offset, format }, shaderLocation) => ({
    arrayStride: stride,
    stepMode: 'instance',
    attributes: [{ shaderLocation, offset, format }],
  }));
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module, buffers },
    fragment: { module, targets: [{ format: 'rgba8unorm' }] },
    primitive: { topology: 'point-list' },
  });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [SIDE, SIDE], format: 'rgba8unorm', usage });
  const recorder = createRecorder(device);
  const pass = recorder.commands.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  pass.setPipeline(pipeline);
  pass.setVertexBuffer(0, pos.buffer);
  pass.setVertexBuffer(1, vel.buffer);
  pass.draw(1, rows);
  pass.end();
  const texels = await readTexture(recorder, texture);
  recorder.destroy();
  texture.destroy();
  const lit = Array.from({ length: SIDE * SIDE }, (_, at) => at).filter((at) => texels[at * 4 + 3]);
  return lit.map((at) => [at % SIDE, Math.floor(at / SIDE), texels[at * 4]]);
}

const FLAT = 'pos.x * 2.0 - 1.0, 1.0 - pos.y * 2.0';
const centre = (pixel: number) => (pixel + 0.5) / SIDE;

test('an instanced draw finds each agent where it is, in 2D and in 3D', async () => {
  const flat = await start(Boids, { size: [SIDE, SIDE] });
  await flat.load({ pos: [4, 9, 27, 20].map(centre), vel: [0, 0.2, 0, 0.6] });
  expect(await drawInstances(flat.buffers(), FLAT)).toEqual([
    [4, 9, 51],
    [27, 20, 153],
  ]);

  const deep = await start(swarm({ dims: 3, steer: [flock()] }));
  await deep.load({ pos: [3, 0, 7, 20, 0, 30].map((pixel) => centre(pixel) - 0.5), vel: [0, 0.4, 0, 0, 0.8, 0] });
  expect(await drawInstances(deep.buffers(), 'pos.x * 2.0, -pos.z * 2.0')).toEqual([
    [3, 7, 102],
    [20, 30, 204],
  ]);
});

test('the buffers are those that the ticks write, until the capacity grows', async () => {
  const sim = await start(Boids, { size: [SIDE, SIDE], props: { count: 1 } });
  const first = sim.buffers();
  expect(first.rows).toBe(1);
  expect(first.columns.agit).toMatchObject({ offset: 0, stride: 4, format: 'float32' });
  const [before] = await drawInstances(first, FLAT);
  await sim.step(60);
  const [after] = await drawInstances(first, FLAT);
  expect(after.slice(0, 2)).toEqual(Array.from((await sim.read()).pos, (axis) => Math.floor(axis * SIDE)));
  expect(after.slice(0, 2)).not.toEqual(before.slice(0, 2));

  sim.set({ count: 1500 });
  await sim.step();
  const grown = sim.buffers();
  expect(grown.rows).toBe(1500);
  expect(grown.columns.pos.buffer).not.toBe(first.columns.pos.buffer);
  expect((await drawInstances(grown, FLAT)).length).toBeGreaterThan(50);
});

test('lag is the time by which the last tick overshot the frame', async () => {
  const sim = await start(Boids, { props: { count: 1 }, tickRate: 50 });
  sim.advance(0.005);
  expect(sim.buffers().lag).toBeCloseTo(0.015, 9);
  sim.destroy();
  expect(() => sim.buffers()).toThrow(/destroyed/);
});

test("a population's rows say which are alive, and keep their private columns to themselves", async () => {
  const sim = await start(swarm({ count: 3, capacity: 4, life: [metabolize(0)] }));
  await sim.kill(1);
  const { rows, columns } = sim.buffers();
  expect(Object.keys(columns).toSorted()).toEqual(['agit', 'alive', 'energy', 'id', 'pos', 'vel']);
  const { buffer, offset, stride } = columns.alive;
  const recorder = createRecorder(device);
  const bytes = new DataView(await readBuffer(recorder, buffer, rows * stride));
  recorder.destroy();
  expect([0, 1, 2, 3].map((row) => bytes.getUint32(row * stride + offset, true))).toEqual([1, 0, 1, 0]);
});
