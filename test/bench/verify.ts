import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { createSim, d, sense, swarm, type Definition } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { quadrants } from '../support/pictures.ts';
import { Pond } from '../support/pond.ts';
import { seededRandom } from '../support/seeded-random.ts';
import { circlesSim } from './circles.ts';
import type { Bench } from './report.ts';

// Races and coarse maths hide on a software adapter and in small flocks, so these run at full size.

const SAMPLES = 100;

async function replays(device: GPUDevice, definition: Definition, count: number, ticks: number) {
  const digests = [];
  for (let run = 0; run < 2; run++) {
    const sim = await createSim(device, definition, { props: { count }, size: [320, 180], child: quadrants(8, 8) });
    sim.setPointer({ x: 0.4, y: 0.5 });
    await sim.step(ticks);
    await sim.draw();
    digests.push(
      createHash('sha256')
        .update(await sim.snapshot())
        .update((await sim.pixels()).data)
        .digest('hex'),
    );
    sim.destroy();
  }
  assert.equal(digests[0], digests[1]);
}

/** Calls `visit` with the id, offset and squared distance of every other point. */
function eachOther(
  pos: Float32Array,
  dims: number,
  self: number,
  period: number,
  visit: (id: number, offset: number[], distSq: number) => void,
) {
  const offset = Array<number>(dims);
  for (let other = 0; other < pos.length / dims; other++) {
    let distSq = 0;
    for (let axis = 0; axis < dims; axis++) {
      const straight = pos[other * dims + axis]! - pos[self * dims + axis]!;
      offset[axis] = period ? straight - period * Math.round(straight / period) : straight;
      distSq += offset[axis]! ** 2;
    }
    if (other !== self) visit(other, offset, distSq);
  }
}

/** Points lie on whole numbers, so that f32 and f64 agree on every distance. */
async function findsNeighbors(device: GPUDevice, count: number, dims: 2 | 3, edges: 'open' | 'torus') {
  const [side, random] = [2048, seededRandom(dims)];
  const radius = Math.round(side * (10 / count) ** (1 / dims));
  const found = sense({ name: 'found', radius, type: d.vec2u, fold: 'return total + vec2u(1u, other.id);' });
  const definition = swarm({
    count,
    world: Array(dims).fill(side) as never,
    edges,
    maxNeighbors: Infinity,
    columns: { found },
  });
  const sim = await createSim(device, definition, { size: [1, 1] });
  const pos = Float32Array.from(
    { length: count * dims },
    () => Math.floor(random() * side) - (dims === 3 ? side / 2 : 0),
  );
  await sim.load({ pos });
  await sim.step();
  const got = (await sim.read()).found!;
  sim.destroy();
  for (let sample = 0; sample < SAMPLES; sample++) {
    const self = Math.floor(random() * count);
    let [size, ids] = [0, 0];
    eachOther(pos, dims, self, edges === 'torus' ? side : 0, (id, _, distSq) => {
      if (distSq <= radius ** 2) [size, ids] = [size + 1, (ids + id) >>> 0];
    });
    assert.deepEqual([got[self * 2], got[self * 2 + 1]], [size, ids]);
  }
}

async function stepsCircles(device: GPUDevice, count: number) {
  const sim = await circlesSim(device, count);
  await sim.step();
  const { pos } = await sim.read();
  await sim.step();
  const after = (await sim.read()).pos;
  sim.destroy();
  for (let self = 0; self < SAMPLES; self++) {
    const [sum, near] = [[0, 0, 0], [] as number[]];
    eachOther(pos, 3, self, 0, (_, offset, distSq) => {
      const distance = Math.sqrt(distSq);
      if (distance === 0 || distance >= 2) return;
      near.push(distance);
      offset.forEach((along, axis) => (sum[axis]! += (0.05 * Math.sin(-Math.PI * distance) * along) / distance));
    });
    // WebGPU allows a sine to be off by 2^-11, which is 2.5e-5 of a step here.
    sum.forEach((total, axis) =>
      assert.ok(Math.abs(after[self * 3 + axis]! - pos[self * 3 + axis]! - total / Math.max(near.length, 1)) < 5e-5),
    );
  }
}

export async function verify({ device, quick }: Bench, say: (line: string) => void) {
  const [count, ticks] = quick ? [6000, 4] : [1_000_000, 120];
  const checks: Record<string, () => Promise<unknown>> = {};
  for (const definition of [...Object.values(effects), Pond] as unknown as Definition[])
    checks[`${definition.name} replays`] = () => replays(device, definition, count, ticks);
  for (const dims of [2, 3] as const) {
    for (const edges of ['open', 'torus'] as const)
      checks[`Neighbours equal brute force, ${dims}D ${edges}`] = () => findsNeighbors(device, count, dims, edges);
  }
  checks['Circles equals float64'] = () => stepsCircles(device, count);
  checks['Boids match CAX'] = async () => {
    const { FILES, fly, outOfTolerance } = await import('../reference/boid-cases.ts');
    const flights = FILES.filter(({ data }) => data.initial);
    assert.ok(flights.length > 0, 'No cases were found.');
    for (const { file, data } of flights)
      assert.deepEqual([file, outOfTolerance(await fly(device, data), data)], [file, []]);
  };
  checks['Trees match py_trees'] = async () => {
    const { runTree, TREES } = await import('../reference/tree-cases.ts');
    assert.ok(TREES.length > 0, 'No trees were found.');
    for (const tree of TREES)
      await runTree(device, tree).then(({ found, expected }) => assert.deepEqual(found, expected));
  };

  const results: { name: string; fault: string | undefined }[] = [];
  for (const [name, check] of Object.entries(checks)) {
    const fault = await check().then(() => undefined, String);
    say(`${name.padEnd(44)} ${fault ? `FAILED: ${fault}` : 'ok'}`);
    results.push({ name, fault });
  }
  return results;
}
