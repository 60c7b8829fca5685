import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import {
  above,
  climb,
  column,
  condition,
  d,
  deposit,
  die,
  doing,
  eat,
  field,
  graze,
  intent,
  isKind,
  leaf,
  metabolize,
  motes,
  nearest,
  part,
  reproduce,
  RUNNING,
  selector,
  sequence,
  SUCCESS,
  swarm,
  wander,
  when,
  write,
} from 'flockwork';
import { describe, expect, test } from 'vitest';
import { countCalls, device, picture, start } from '../support/gpu.ts';
import { digest, expectClose, rows, seededRandom, sum } from '../support/numbers.ts';
import { pixelAt } from '../support/pictures.ts';
import { Pond } from '../support/pond.ts';

const STILL = { world: [4, 4], count: 0, capacity: 8 } as const;
const { count: _, ...KINDED } = STILL;

test('metabolize spends energy by the second, and the agent dies when it is gone', async () => {
  const sim = await start(swarm({ ...STILL, life: [metabolize(6)] }));
  await sim.load({ pos: [1, 1, 2, 2, 3, 3], energy: [0.25, 1, 0.35] });
  await sim.step(3);
  const { id, energy } = await sim.read();
  expect([...id]).toEqual([1, 2]);
  expectClose(energy, [0.7, 0.05], 1e-6);
});

test('when and die end a life on a condition', async () => {
  const older = part({ name: 'older', inputs: { age: column('age') }, type: d.f32, value: 'return input.age + 1.0;' });
  const sim = await start(
    swarm({ ...STILL, columns: { age: 0 }, life: [write('age', older), when(above('age', 4), die())] }),
  );
  await sim.load({ pos: [1, 1, 2, 2], age: [3, 2] });
  await sim.step(2);
  expect([...(await sim.read()).id]).toEqual([1]);
});

describe('eat', () => {
  const meal = nearest('prey', { radius: 2 });
  const kinds = { prey: { count: 0 }, hunter: { count: 0, steer: [eat(meal, { radius: 0.5, gain: 0.5 })] } };

  test('one prey feeds exactly one hunter, and only within reach', async () => {
    const sim = await start(swarm({ ...KINDED, kinds }));
    await sim.load({
      pos: [1, 1, 1.2, 1, 1, 1.2, 0.8, 1, 3, 3, 3, 3.6],
      kind: [0, 1, 1, 1, 0, 1],
      energy: [4, 1, 1, 1, 4, 1],
    });
    await sim.step(2);
    const { id, energy } = await sim.read();
    expect([...id]).toEqual([1, 2, 3, 4, 5]);
    expect([...energy.subarray(0, 3).toSorted(), ...energy.subarray(3)]).toEqual([1, 1, 3, 4, 1]);
  });

  test('in a chain, one that is being eaten does not eat', async () => {
    const top = { count: 0, steer: [eat(nearest('hunter', { radius: 2 }))] };
    const sim = await start(swarm({ ...KINDED, kinds: { ...kinds, top } }));
    await sim.load({ pos: [1, 1, 1.1, 1, 1.2, 1], kind: [0, 1, 2], energy: [1, 2, 4] });
    await sim.step();
    const { id, energy } = await sim.read();
    expect([[...id], [...energy]]).toEqual([
      [0, 2],
      [1, 6],
    ]);
  });
});

describe('reproduce', () => {
  test('the child has the place, kind and columns of its parent, its share of energy, and no intent or place in the tree', async () => {
    const order = intent('order');
    const first = leaf({ name: 'first', does: [write('heard', order)], status: SUCCESS });
    const brain = sequence(first, leaf({ name: 'second', status: RUNNING }), { memory: true });
    const life = [
      reproduce({ above: 3, share: 0.25, columns: { age: 0 }, mutate: { size: 0.5, hue: { by: 9, min: 0, max: 1 } } }),
    ];
    const sim = await start(
      swarm({
        ...KINDED,
        columns: { heard: 0, age: 8, tag: 0, size: 5, hue: 0 },
        brain,
        kinds: { a: { count: 0 }, b: { count: 0, life } },
      }),
    );
    await sim.load({ pos: [1, 1, 2, 3], kind: ['a', 'b'], energy: [9, 4], tag: [1, 42], order: 7 });
    await sim.step();
    const born = await sim.read();
    expect(['id', 'kind', 'energy', 'tag', 'order', 'heard'].map((key) => [...born[key]])).toEqual([
      [0, 1, 2],
      [0, 1, 1],
      [9, 3, 1],
      [1, 42, 42],
      [7, 7, 0],
      [7, 7, 7],
    ]);
    expect([rows(born.pos)[2], born.orderAge[2], born.size[1], [...born.age]]).toEqual([
      [2, 3],
      Infinity,
      5,
      [8, 8, 0],
    ]);
    expect(Math.abs(born.size[2] - 5)).toBeGreaterThan(0);
    expect(Math.abs(born.size[2] - 5)).toBeLessThanOrEqual(0.5);
    expect(Math.abs(born.hue[2] - 0.5)).toBeLessThanOrEqual(0.5);

    // The survivor resumes at the second leaf; the newborn starts at the first.
    await sim.kill(0);
    await sim.step();
    expect([(await sim.tree(1))[1].success, (await sim.tree(2))[1].success]).toEqual([0, 1]);
  });

  test('births past the capacity are dropped and counted, and no kind is always last', async () => {
    const sim = await start(
      swarm({ capacity: 210, kinds: { a: { count: 100 }, b: { count: 100 } }, life: [reproduce({ above: 0.9 })] }),
    );
    const winners = new Set();
    for (let seed = 0; seed < 8; seed++) {
      sim.set({ seed });
      await sim.step();
      const { kind, energy } = await sim.read();
      expect([await sim.stats(), sum(energy)]).toMatchObject([{ count: 210, born: 10, dropped: 190 }, 200]);
      winners.add(kind[205]);
    }
    expect(winners.size).toBe(2);
  });

  test('rate is births per second', async () => {
    const sim = await start(swarm({ count: 4000, life: [reproduce({ above: 0, rate: 6 })] }));
    await sim.step();
    expect(Math.abs((await sim.stats()).born - 400)).toBeLessThan(4 * Math.sqrt(360));
  });
});

test('whatever the seed, ids stay unique, the books balance, and eating and breeding conserve energy', async () => {
  const steer = [wander(), eat(nearest('any', { radius: 0.08 }))];
  const sim = await start(
    swarm({ edges: 'torus', capacity: (count) => count * 1.2, steer, life: [reproduce({ above: 1.5, share: 0.3 })] }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.nat(1000),
      fc.oneof(fc.integer({ min: 300, max: 900 }), fc.constant(4500)),
      async (seed, count) => {
        sim.set({ seed, count });
        let before = new Set((await sim.read()).id);
        let highest = count - 1;
        for (let round = 0; round < 4; round++) {
          await sim.step(3);
          const [{ id, energy }, stats] = [await sim.read(), await sim.stats()];
          expect([new Set(id).size, id.length, stats.count]).toEqual(Array(3).fill(count + stats.born - stats.died));
          expect(id.filter((each) => !before.has(each) && each <= highest)).toHaveLength(0);
          expect(sum(energy) / count).toBeCloseTo(1, 6);
          [before, highest] = [new Set(id), count + stats.born - 1];
          expect(id.at(-1)).toBeLessThanOrEqual(highest);
        }
        expect(Math.min((await sim.stats()).born, (await sim.stats()).died)).toBeGreaterThan(10);
      },
    ),
    { seed: 3, numRuns: 6 },
  );
});

describe('a field', () => {
  test('regrows up to its max, and decays', async () => {
    const [moss, scent] = [
      field({ name: 'moss', size: 2, regrow: 3, start: 0.5, max: 0.8 }),
      field({ name: 'scent', size: 1, start: 2, decay: 6 }),
    ];
    const sim = await start(swarm({ ...STILL, columns: { moss: moss.level, scent: scent.level } }));
    await sim.step(4);
    expectClose((await sim.field('moss')).data, [0.7, 0.7, 0.7, 0.7], 1e-6);
    await sim.step(6);
    expectClose([(await sim.field('moss')).data[0], (await sim.field('scent')).data[0]], [0.8, 2 / Math.E], 1e-4);
    await expect(sim.field()).rejects.toThrow(/"moss", "scent"/);
  });

  test.each(['bounce', 'wrap'] as const)(
    'takes deposits and spreads them without loss, at edges that %s',
    async (edges) => {
      const scent = field({ size: 4, diffuse: 24 });
      const sim = await start(swarm({ ...STILL, edges, steer: [deposit(scent, { rate: 30 })] }));
      await sim.load({ pos: [0.5, 1.5, 0.2, 1.2] });
      await sim.step();
      // Two halves land in one cell, which then gives a tenth to each side.
      const [own, across] = edges === 'wrap' ? [0.6, 0.1] : [0.7, 0];
      expectClose((await sim.field()).data, [0.1, 0, 0, 0, own, 0.1, 0, across, 0.1, 0, 0, 0, 0, 0, 0, 0], 1e-6);
      await sim.step(29);
      expect(sum((await sim.field()).data)).toBeCloseTo(30, 4);
    },
  );

  test('has a level and a gradient between cells, which climb follows', async () => {
    const slope = field({
      size: [8, 4],
      start: part({ name: 'slope', type: d.f32, value: 'return 3.0 * agent.pos.x + 4.0 * agent.pos.y;' }),
    });
    const columns = {
      level: slope.level,
      rise: slope.gradient(),
      pull: climb(slope, { radius: 0.3 }),
      corner: slope.at([1, 1]),
    };
    const sim = await start(swarm({ ...STILL, maxSpeed: 5, columns }));
    await sim.load({ pos: [2.1, 1.7] });
    await sim.step();
    const { level, rise, pull, corner } = await sim.read();
    expectClose([...level, ...rise, ...pull, ...corner], [13.1, 3, 4, 3, 4, 7], 1e-4);
  });

  test('gives grazers no more than a cell holds, in proportion to what they ask', async () => {
    const patchy = part({ name: 'patchy', type: d.f32, value: 'return f32(agent.id) * 0.75;' });
    const moss = field({ size: 4, start: patchy });
    const sim = await start(
      swarm({ ...STILL, capacity: 200, columns: { greed: 0 }, steer: [graze(moss, { rate: column('greed') })] }),
    );
    await fc.assert(
      fc.asyncProperty(fc.nat(1000), fc.constantFrom(5, 200, 15_000), async (seed, greediest) => {
        const random = seededRandom(seed);
        const pos = Array.from({ length: 400 }, () => Math.floor(random() * 4) + 0.1 + random() * 0.8);
        const greed = Array.from({ length: 200 }, () => random() * greediest);
        sim.set({ seed });
        await sim.load({ pos, greed, energy: 0 });
        const before = (await sim.field()).data;
        await sim.step();
        const [{ energy }, after] = [await sim.read(), (await sim.field()).data];
        const cells = rows(pos).map(([x, y]) => Math.floor(y) * 4 + Math.floor(x));
        const asked = [...before].map(
          (_level, cell) => sum(greed.filter((_greed, agent) => cells[agent] === cell)) / 60,
        );
        expectClose(
          energy,
          cells.map((cell, agent) => (greed[agent] / 60) * Math.min(before[cell] / asked[cell], 1)),
          1e-5,
        );
        expectClose(
          after,
          asked.map((total, cell) => Math.max(before[cell] - total, 0)),
          1e-5,
        );
      }),
      { seed: 2, numRuns: 8 },
    );
  });

  test('is drawn under the agents, and only inside the world', async () => {
    const half = field({
      size: 16,
      start: part({ name: 'half', type: d.f32, value: 'return 9.0 * step(agent.pos.y, 2.0);' }),
      colors: ['lime'],
    });
    const look = motes({ color: 'red', size: 30, softness: 0 });
    const sim = await start(swarm({ ...STILL, columns: { level: half.level }, look }));
    await sim.load({ pos: [1, 1] });
    const drawn = await picture(sim);
    expect(
      [
        [80, 16],
        [80, 48],
        [10, 16],
      ].map(([x, y]) => pixelAt(drawn, x, y)),
    ).toEqual([
      [0, 255, 0, 255],
      [0, 0, 0, 0],
      [0, 0, 0, 0],
    ]);
    expectClose(pixelAt(drawn, 48, 16), [255, 0, 0, 255], 8);
  });
});

test('leaves and conditions may be TypeScript, and a mistake in one names it', async () => {
  const left = condition({
    name: 'left',
    test: (agent) => {
      'use gpu';
      return agent.pos.x < 2;
    },
  });
  const brain = selector(
    sequence(isKind('a'), left, doing(write('mode', 1))),
    leaf({ name: 'else', status: 'return SUCCESS;' }),
    { name: 'top' },
  );
  const sim = await start(
    swarm({ ...KINDED, kinds: { a: { count: 0 }, b: { count: 0 } }, columns: { mode: 0 }, brain }),
  );
  await sim.load({ pos: [1, 1, 3, 1, 1, 1], kind: [0, 0, 1] });
  await sim.step();
  expect([...(await sim.read()).mode]).toEqual([1, 0, 0]);
  expect((await sim.tree())[0]).toEqual({ name: 'top', depth: 0, success: 2, failure: 0, running: 1 });
  await expect(start(swarm({ brain: condition({ name: 'odd', test: 'return agent.nope;' }) }))).rejects.toThrow(
    /part "odd"[^]*agent.nope/,
  );
});

describe('with births and deaths going on', () => {
  async function run(sim, from: number, to: number) {
    for (let round = from; round < to; round++) {
      await sim.step(15);
      await sim.write('hunter', { goal: [round / 4, 0.5] });
      await sim.spawn({ count: 3, kind: 'prey' });
      await sim.kill([round, round + 100]);
    }
  }

  test.each([100, 4000])('two runs of %i give the same bytes, as does one resumed in a new sim', async (count) => {
    const [first, second, resumed] = [
      await start(Pond, { props: { count } }),
      await start(Pond, { props: { count } }),
      await start(Pond),
    ];
    for (const sim of [first, second]) await run(sim, 0, 2);
    await Promise.all([second.draw(), second.stats(), second.tree()]);
    await resumed.restore(await first.snapshot());
    for (const sim of [first, second, resumed]) await run(sim, 2, 3);
    const [expected, ...others] = await Promise.all(
      [first, second, resumed].map(async (sim) => digest(await sim.snapshot())),
    );
    expect(others).toEqual([expected, expected]);
    const { born, died } = await first.stats();
    expect(Math.min(born, died)).toBeGreaterThan(12);
  });

  test('a frame is one submit, with no readback and no allocation', async () => {
    const sim = await start(Pond);
    sim.advance(1 / 60);
    const frames = () => [0, 1, 2].forEach(() => sim.advance(1 / 30));
    expect(await countCalls(device, ['createBuffer', 'createBindGroup'], frames)).toEqual({
      createBuffer: 0,
      createBindGroup: 0,
    });
    expect(await countCalls(device.queue, ['submit'], frames)).toEqual({ submit: 3 });
  });

  test('a version 1 snapshot opens whole', async () => {
    const sim = await start(Pond);
    const stored = JSON.parse(readFileSync('test/life/pond-v1.json', 'utf8'));
    await sim.restore(readFileSync('test/life/pond-v1.flockwork'));
    const agents = await sim.read();
    for (const [key, values] of Object.entries(stored.agents))
      expect(Array.from(agents[key], String), key).toEqual(values);
    expect(await sim.stats()).toMatchObject(stored.stats);
    expect([await sim.tree(), [...(await sim.field()).data]]).toEqual([stored.tree, stored.moss]);
    expect([...(await sim.spawn())]).toEqual([100 + stored.stats.born]);
    await sim.step(5);
  });

  test('a snapshot follows its columns into a wider row; a cut or foreign one changes nothing', async () => {
    const open = (columns) => start(swarm({ count: 4, capacity: 6, columns }));
    const [narrow, wide] = [await open({ size: 3 }), await open({ tint: [1, 2, 3], size: 9 })];
    await narrow.kill(1);
    const bytes = await narrow.snapshot();
    await wide.restore(bytes);
    const { id, size } = await wide.read();
    expect([[...id], [...size]]).toEqual([
      [0, 2, 3],
      [3, 3, 3],
    ]);

    await expect(narrow.restore(await wide.snapshot())).rejects.toThrow(/column "tint" does not fit/);
    await expect(narrow.restore(bytes.subarray(0, -8))).rejects.toThrow(/truncated/);
    await expect(narrow.restore(await (await start(Pond)).snapshot())).rejects.toThrow(/snapshot of "Pond"/);
    expect(await narrow.snapshot()).toEqual(bytes);
  });
});

test.each([
  [() => field({ size: 5000 }), /from 1 to 2048/],
  [() => field({ regrow: -1 }), /regrow of the field "field" is -1/],
  [() => swarm({ steer: [graze(field()), deposit(field())] }), /Two fields are named "field"/],
  [() => swarm({ dims: 3, steer: [graze(field())] }), /Fields are flat/],
  [() => swarm({ columns: { x: 0 }, steer: [graze(field({ regrow: column('x') }))] }), /agents have and cells do not/],
  [() => eat({ x: 1, y: 1 } as never), /Give a nearest\(\)/],
  [() => reproduce({} as never), /above is undefined/],
  [() => swarm({ life: [reproduce({ above: 1, mutate: { wit: 1 } })] }), /the column "wit"/],
  [() => sequence(), /has no children/],
  [() => selector(doing(), { memroy: true } as never), /Did you mean "memory"/],
  [() => leaf({ name: 'x', status: 7 }), /SUCCESS, FAILURE or RUNNING/],
])('mistake %# is refused', (make, message) => expect(make).toThrow(message));
