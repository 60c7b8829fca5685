import { createSim, d, sense, swarm, type Definition } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { circlesSim } from './cases/circles.ts';
import { randomFrom } from './load.ts';
import type { Bench, Checks } from './report.ts';

export type { Checks };

// Races and coarse maths hide on a software adapter and in small flocks, so these run at full size on a GPU.

const SAMPLES = 100;

export const sizeOfChecks = ({ quick }: Bench): [count: number, ticks: number] =>
  quick ? [6000, 4] : [1_000_000, 120];

/** An opaque ramp, for the effects that take a picture in. */
export const RAMP = {
  width: 64,
  height: 36,
  data: Uint8ClampedArray.from({ length: 64 * 36 * 4 }, (_, at) => (at % 4 === 3 ? 255 : (at * ((at % 4) + 1)) / 40)),
};

/** An effect's count, if it has that prop. It stops at the end of the effect's own slider. */
export const withCount = ({ props }: Definition, count: number): { count?: number } =>
  'count' in props ? { count: Math.min(count, props['count'].ui?.max ?? count) } : {};

/** Two runs give the same state and picture, though `buffers()` keeps the rows of the second from moving. */
export async function replays(device: GPUDevice, definition: Definition, count: number, ticks: number): Promise<void> {
  const runs: ArrayLike<number>[][] = [];
  for (const pinned of [false, true]) {
    const sim = await createSim(device, definition, {
      props: withCount(definition, count),
      size: [320, 180],
      child: RAMP,
    });
    if (pinned) sim.buffers();
    sim.setPointer({ x: 0.4, y: 0.5 });
    await sim.step(ticks);
    await sim.draw();
    runs.push([(await sim.pixels()).data, await sim.snapshot()]);
    sim.destroy();
  }
  for (const [index, what] of ['picture', 'state'].entries()) {
    const [first, second] = runs.map((run) => run[index]!) as [Uint8Array, Uint8Array];
    if (first.length !== second.length || first.some((byte, at) => byte !== second[at]))
      throw new Error(`The ${what} differs between two runs.`);
  }
}

/** Calls `visit` with the id, offset and squared distance of every other point. */
function eachOther(
  pos: Float32Array,
  dims: number,
  self: number,
  period: number,
  visit: (id: number, offset: number[], distSq: number) => void,
): void {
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
async function findsNeighbors(device: GPUDevice, count: number, dims: 2 | 3, edges: 'open' | 'torus'): Promise<void> {
  const [side, random] = [2048, randomFrom(dims)];
  const radius = Math.round(side * (10 / count) ** (1 / dims));
  const found = sense({ name: 'found', radius, type: d.vec2u, fold: 'return total + vec2u(1u, other.id);' });
  const world = Array(dims).fill(side) as never;
  const sim = await createSim(device, swarm({ count, world, edges, maxNeighbors: Infinity, columns: { found } }));
  const pos = Float32Array.from(
    { length: count * dims },
    () => Math.floor(random() * side) - (dims === 3 ? side / 2 : 0),
  );
  await sim.load({ pos });
  await sim.step();
  const got = (await sim.read())['found']!;
  sim.destroy();
  for (let sample = 0; sample < SAMPLES; sample++) {
    const self = Math.floor(random() * count);
    let [size, ids] = [0, 0];
    eachOther(pos, dims, self, edges === 'torus' ? side : 0, (id, _, distSq) => {
      if (distSq <= radius ** 2) [size, ids] = [size + 1, (ids + id) >>> 0];
    });
    if (got[self * 2] !== size || got[self * 2 + 1] !== ids)
      throw new Error(`Agent ${self} found ${got[self * 2]} neighbours, which are not the ${size} that it has.`);
  }
}

async function stepsCircles(device: GPUDevice, count: number): Promise<void> {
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
    const errors = sum.map(
      (total, axis) => after[self * 3 + axis]! - pos[self * 3 + axis]! - total / Math.max(near.length, 1),
    );
    if (!errors.every((error) => Math.abs(error) < 5e-5))
      throw new Error(`Point ${self} is off by ${errors.join(', ')}.`);
  }
}

/** The checks that need no files, and so run in a page too. */
export function flockChecks(bench: Bench): Checks {
  const { device } = bench;
  const [count, ticks] = sizeOfChecks(bench);
  const checks: Checks = {};
  for (const definition of Object.values(effects) as unknown as Definition[])
    checks[`${definition.name} replays`] = () => replays(device, definition, count, ticks);
  for (const dims of [2, 3] as const) {
    for (const edges of ['open', 'torus'] as const)
      checks[`Neighbours equal brute force, ${dims}D ${edges}`] = () => findsNeighbors(device, count, dims, edges);
  }
  checks['Circles equals float64'] = () => stepsCircles(device, count);
  return checks;
}
