import { above, collide, emitter, flock, random, reproduce, setPosition, swarm, when, type Sim } from 'flockwork';
import { expect, test } from 'vitest';
import { open } from '../game/support.ts';
import { countCalls, device, start } from '../support/gpu.ts';
import { rows, seededRandom } from '../support/numbers.ts';

const gapTo = (point: number[], pos: number[]) => Math.hypot(...pos.map((along, axis) => along - point[axis]!));

/** Random queries in a world of side 1 that starts at `low`, and the ids that a search of every agent gives. */
function* cases(agents: { id: number; pos: number[] }[], dims: number, low: number) {
  const random = seededRandom(7);
  const point = () => Array.from({ length: dims }, () => low + random());
  for (let round = 0; round < 5; round++) {
    const [near, min, max, radius] = [point(), point(), point(), 0.1 + random() * 0.3];
    const ids = Array.from({ length: 200 }, () => Math.floor(random() * 1200));
    const inCircle = agents.filter(({ pos }) => gapTo(near, pos) <= radius);
    const inBox = agents.filter(({ pos }) =>
      pos.every((along, axis) => (along - min[axis]!) * (along - max[axis]!) <= 0),
    );
    const closest = inCircle.toSorted((a, b) => gapTo(near, a.pos) - gapTo(near, b.pos)).slice(0, 3);
    yield [{ near, radius }, inCircle] as const;
    yield [{ min, max }, inBox] as const;
    yield [{ near, radius, nearest: 3 }, inCircle.filter((each) => closest.includes(each))] as const;
    yield [{ ids }, agents.filter(({ id }) => ids.includes(id))] as const;
    yield [{ ids, near, radius }, inCircle.filter(({ id }) => ids.includes(id))] as const;
  }
}

test.each([
  { dims: 2, count: 1000 },
  { dims: 3, count: 1000, capacity: 1500 },
] as const)('a query gives the rows of read() that pass it: %o', async (options) => {
  const { dims } = options;
  const sim = await start(swarm({ ...options, columns: { heat: 2 } }), { size: [64, 64] });
  if ('capacity' in options) await sim.kill([0, 5, 6, 700]);
  await sim.step(3);
  const all = await sim.read();
  const agents = rows(all.pos, dims).map((pos, row) => ({ id: all.id[row]!, pos }));
  for (const [query, expected] of cases(agents, dims, dims === 3 ? -0.5 : 0)) {
    const { id, pos, heat, count } = await sim.query(query);
    expect(rows(pos, dims).map((place, row) => ({ id: id[row], pos: place }))).toEqual(expected);
    expect([...heat!]).toEqual(Array(count).fill(2));
  }
  expect(await sim.query({})).toEqual(all);
  expect(Object.keys(await sim.query({ ids: [1], columns: ['heat'] })).toSorted()).toEqual(['count', 'heat', 'id']);
});

async function expectAsRead(sim: Pick<Sim, 'query' | 'read'>, dims = 2) {
  const asked = [...cases([], dims, dims === 3 ? -0.5 : 0)].map(([query]) => sim.query(query));
  const [all, ...answers] = await Promise.all([sim.read(), ...asked]);
  const agents = rows(all.pos, dims).map((pos, row) => ({ id: all.id[row]!, pos }));
  expect(answers.map(({ id }) => [...id])).toEqual(
    [...cases(agents, dims, dims === 3 ? -0.5 : 0)].map(([, expected]) => expected.map(({ id }) => id)),
  );
}

const SIGHT = { radius: 0.03 };
const jumps = when(above(random('jump', { each: 'tick' }), 0.99), setPosition([0.5, 0.5]));
test.each([
  ['agents that cross many cells in a tick, and a seam', { count: 1000, maxSpeed: 9, edges: 'torus' }],
  ['agents that leave the world, in 3D', { count: 1000, maxSpeed: 3, edges: 'open', dims: 3 }],
  ['agents that jump or are born', { count: 500, life: [jumps, reproduce({ above: 0, rate: 9 })] }],
  ['emitted agents', { count: 500, emitters: [emitter({ burst: 90, every: 0.05, radius: 0.5 })] }],
] as const)('the neighbour grid misses none of %s', async (_, options) => {
  const sim = await start(swarm({ ...options, steer: [flock(SIGHT)] }), { size: [64, 64] });
  // The first queries turn the use of the grid on.
  for (const ticks of [1, 3, 1]) {
    await sim.step(ticks);
    await expectAsRead(sim, 'dims' in options ? 3 : 2);
  }
});

test('a query sees every change from outside since the last tick', async () => {
  const kinds = { red: { count: 600 }, blue: { count: 300 } };
  const sim = await start(swarm({ kinds, steer: [collide({ radius: 0.005 })] }), { size: [64, 64] });
  const [early, some] = [await sim.snapshot(), Array.from({ length: 200 }, (_, at) => at * 3)];
  await expectAsRead(sim);
  for (const change of [
    () => sim.write(some, { pos: [0.5, 0.5] }),
    () => sim.kill(some),
    () => sim.spawn({ kind: 'blue', count: 250 }),
    () => sim.stats(),
    async () => sim.resize(32, 64),
    () => sim.restore(early),
    () => sim.load({ pos: some.map((id) => id / 600) }),
  ]) {
    await sim.step();
    await change();
    await expectAsRead(sim);
  }
});

test('a query tests only the agents near its answer, and ids where they were last seen', async () => {
  const sim = await start(swarm({ count: 2000, capacity: 2000, steer: [flock(SIGHT)] }), { size: [64, 64] });
  await sim.kill([7]);
  const [newcomer] = await sim.spawn({ count: 1 });
  await sim.query({ ids: [newcomer!] });
  await sim.step();
  // An agent is moved and renamed behind the simulation's back. Only a search of everyone can find it.
  const { pos, id } = sim.buffers().columns;
  const far = (await sim.query({ near: [0.9, 0.9], radius: 0.05 })).id[0]!;
  device.queue.writeBuffer(pos!.buffer, far * pos!.stride, Float32Array.of(0.1, 0.1));
  device.queue.writeBuffer(id!.buffer, far * id!.stride + id!.offset, Uint32Array.of(newcomer!));
  expect((await sim.query({ near: [0.1, 0.1], radius: 1e-6 })).count).toBe(0);
  expect((await sim.query({ ids: [3, newcomer!] })).count).toBe(2);
  expect((await sim.query({ ids: [3, 7, newcomer!] })).count).toBe(3);
  await sim.kill([]);
  expect((await sim.query({ near: [0.1, 0.1], radius: 1e-6 })).count).toBe(1);
  // Only the buffers for the way back are new.
  const again = await countCalls(device, ['createBuffer'], () => sim.query({ ids: [3], columns: [] }));
  expect(again.createBuffer).toBe(2);
});

test('it finds the agent under the pointer, as of the call', async () => {
  const sim = await start(swarm({ world: [200, 100], count: 1 }));
  await sim.load({ pos: [50, 50, 52, 50, 150, 50], vel: [20, 0, 20, 0, 0, 0] });
  const under = { near: 'pointer', radius: 5, nearest: 1 } as const;
  expect((await sim.query(under)).count).toBe(0);
  sim.setPointer({ x: 0.26, y: 0.5 });
  const [asked] = await Promise.all([sim.query(under), sim.step(60)]);
  expect([...asked.id, ...asked.pos]).toEqual([1, 52, 50]);
  sim.setPointer({ x: 0.75, y: 0.5 });
  expect([...(await sim.query(under)).id]).toEqual([2]);
});

test('only the answer is copied from the GPU, also when a large flock keeps its rows in cell order', async () => {
  const sim = await start(swarm({ count: 140_000, steer: [flock({ radius: 0.001 })] }));
  await sim.query({ ids: [] });
  await sim.step(2);
  const { createBuffer } = device;
  let bytes = 0;
  device.createBuffer = (descriptor) => {
    if (descriptor.usage & GPUBufferUsage.MAP_READ) bytes += descriptor.size;
    return createBuffer.call(device, descriptor);
  };
  const found = await sim
    .query({ near: [1, 0.5], radius: 0.01 })
    .finally(() => Reflect.deleteProperty(device, 'createBuffer'));
  expect(found.count).toBeGreaterThan(5);
  expect(bytes).toBeLessThan(found.count * 32);
  const byIds = [await sim.query({ ids: found.id }), await sim.query({ ids: found.id })];
  expect(byIds).toEqual([found, found]);
  const all = rows((await sim.read()).pos);
  expect(found.count).toBe(all.filter((pos) => gapTo([1, 0.5], pos) <= 0.01).length);
  expect(rows(found.pos)).toEqual(Array.from(found.id, (id) => all[id]));
});

test('a bad query names its mistake', async () => {
  const sim = await start(swarm({ count: 1 }));
  await expect(sim.query({ near: [1, 1] })).rejects.toThrow("query's radius is undefined");
  await expect(sim.query({ near: [1, 1, 1], radius: 1 })).rejects.toThrow('Give [x, y].');
  await expect(sim.query({ min: [0, 0] })).rejects.toThrow("query's max is undefined");
  await expect(sim.query({ columns: ['poss'] })).rejects.toThrow('Did you mean "pos"?');
  await expect(sim.query({ ids: 3 as never })).rejects.toThrow('Give an array of ids');
  expect((await sim.query({ near: { x: 0, y: 0 }, radius: 9 })).count).toBe(1);
});

test.each([2, 3] as const)('a %iD game answers at once, as a search of every agent would', async (dims) => {
  const [steering, random] = [await open(), seededRandom(dims)];
  const config = { pos: () => ({ x: random(), y: random(), z: random() }), vel: { x: 0.5, y: 0 } };
  const flock = dims === 2 ? steering.flock2d(config, 1000) : steering.flock(config, 1000);
  const group = dims === 2 ? steering.agents2d : steering.agents3d;
  for (const change of [
    async () => {},
    () => steering.step(10),
    async () => flock[3]!.remove(),
    async () => flock[9]!.set({ pos: { x: 0.5, y: 0.5, z: 0.5 } }),
    async () => (dims === 2 ? steering.flock2d(config, 50) : steering.flock(config, 50)),
    () => steering.step(),
    async () => steering.restore(await steering.snapshot()),
  ]) {
    await change();
    const agents = [...group].map(({ id, pos }) => ({ id, pos: Object.values(pos) })).toSorted((a, b) => a.id - b.id);
    for (const [query, expected] of cases(agents, dims, 0))
      expect(group.query(query).map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
  }
  expect(() => group.query({ near: { x: 0, y: 0 }, radius: -1 })).toThrow("query's radius is -1");
  if (dims === 3) expect(() => group.query({ min: { x: 0, y: 0 }, max: { x: 1, y: 1 } })).toThrow('have no z');
});
