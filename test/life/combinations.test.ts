import {
  above,
  avoid,
  below,
  column,
  condition,
  d,
  die,
  doing,
  field,
  intent,
  metabolize,
  nearest,
  part,
  prop,
  random,
  relief,
  reproduce,
  seek,
  sequence,
  swarm,
  when,
  write,
} from 'flockwork';
import { describe, expect, test } from 'vitest';
import { picture, start } from '../support/gpu.ts';
import { expectClose, rows } from '../support/numbers.ts';
import { moments, quadrants } from '../support/pictures.ts';

const ONE = { count: 1, edges: 'open', maxSpeed: 9, spawn: { pos: [0.5, 0.5], vel: [0, 0] } } as const;
const pushBy = (strength, name = 'push') =>
  part({ name, inputs: { strength }, force: 'return vec2f(input.strength, 0.0);' });

async function after(ticks: number, options) {
  const sim = await start(swarm(options));
  await sim.step(ticks);
  return sim.read();
}

test('forces and columns see what an earlier action wrote in the same tick', async () => {
  const columns = { mode: 0, copy: column('mode') };
  const { vel, copy } = await after(1, {
    ...ONE,
    columns,
    brain: doing(write('mode', 60)),
    steer: [pushBy(column('mode'))],
    life: [write('mode', 7)],
  });
  expectClose([...vel, ...copy], [1, 0, 7], 1e-6);
});

test('a part with a memory moves on once a tick, however many leaves use it', async () => {
  const clock = part({
    name: 'clock',
    inputs: { before: column('n') },
    store: 'n',
    type: d.f32,
    value: 'return input.before + 1.0;',
  });
  const { count: _, ...one } = ONE;
  const kinds = { a: { count: 1, brain: doing(pushBy(clock)), steer: [pushBy(clock, 'again')] } };
  const { n, vel } = await after(3, { ...one, kinds, columns: { seen: clock } });
  expectClose([...n, vel[0]], [3, (2 * (1 + 2 + 3)) / 60], 1e-6);
});

test('a solid obstacle holds only for a branch that runs', async () => {
  const inside = (test: number) =>
    sequence(condition({ name: 'test', test }), doing(avoid([{ pos: { x: 0.5, y: 0.49 }, radius: 0.2 }])));
  expect([...(await after(1, { ...ONE, brain: inside(0) })).pos]).toEqual([0.5, 0.5]);
  expect((await after(1, { ...ONE, brain: inside(1) })).pos[1]).toBeGreaterThan(0.68);
});

test('first places, speeds and columns may depend on each other, and a column can be a target', async () => {
  const here = part({ name: 'here', force: 'return agent.pos;' });
  const top = part({ name: 'top', type: d.f32, value: 'return agent.maxSpeed;' });
  const sim = await start(
    swarm({
      count: 5,
      capacity: 5,
      maxSpeed: column('pace'),
      columns: { pull: seek(column('home', { type: d.vec2f })) },
      spawn: { columns: { top, home: here, pace: random('pace') } },
    }),
  );
  await sim.kill(0);
  await sim.spawn({ pos: [0.25, 0.75] });
  const { pos, vel, home, pace, top: tops } = await sim.read();
  expect([home, tops, rows(home)[4]]).toEqual([pos, pace, [0.25, 0.75]]);
  expectClose(
    rows(vel).map((each) => Math.hypot(...each)),
    pace,
    1e-3,
  );

  await sim.write(5, { pos: [0.25, 0.5], vel: [0, 0] });
  await sim.step();
  expectClose(rows((await sim.read()).pull)[4], [0, pace[4]], 1e-5);
});

test('a column of the nearest says nobody until the first tick, and conditions take its whole numbers', async () => {
  const near = nearest('any', { radius: 0.1 });
  const sim = await start(
    swarm({
      count: 1,
      columns: { who: near.id, gap: near.distance },
      life: [when(below('gap', 1), die()), when(above('who', -1), die())],
    }),
  );
  expect(await sim.read()).toMatchObject({ who: Int32Array.of(-1), gap: Float32Array.of(Infinity) });
  await sim.step();
  expect((await sim.read()).count).toBe(1);
});

test('each breeding rule has its own luck', async () => {
  const life = [1, 2].map((rule) => reproduce({ above: 0, rate: 6, columns: { rule } }));
  const { rule } = await after(1, { count: 500, columns: { rule: 0 }, life });
  expect(Math.min(...[1, 2].map((which) => rule.filter((each) => each === which).length))).toBeGreaterThan(25);
});

test('a field can start from another that nothing else uses, whatever their names', async () => {
  const moss = field({ name: 'moss', size: 2, start: field({ name: 'soil', size: 2, start: 0.5 }).level });
  const sim = await start(swarm({ columns: { level: moss.level } }));
  expect([...(await sim.field('moss')).data]).toEqual([0.5, 0.5, 0.5, 0.5]);
});

test('a population can be drawn in relief under the default limits', async () => {
  const sim = await start(swarm({ dims: 3, count: 300, capacity: 400, look: relief({ size: 4 }) }), {
    child: quadrants(4, 4),
  });
  expect(moments(await picture(sim)).mass).toBeGreaterThan(20);
});

describe('a snapshot of an older definition', () => {
  const kinds = { a: { count: 1 }, b: { count: 3 } };
  async function restoredInto(options) {
    const [old, sim] = [
      await start(swarm({ kinds, capacity: 10, columns: { size: 3 } })),
      await start(swarm({ kinds, capacity: 10, columns: { size: 0 }, ...options })),
    ];
    await old.step(5);
    await sim.restore(await old.snapshot());
    return sim;
  }

  test('carries on in a larger capacity, with new columns at their first values', async () => {
    const sim = await restoredInto({ capacity: 20, life: [metabolize(6), when(below(intent('goal').age, 1), die())] });
    await sim.step();
    expect(await sim.stats()).toMatchObject({ tick: 6, capacity: 20, kinds: { a: 1, b: 3 } });
    const { size, energy, goalAge } = await sim.read();
    expect([size[0], energy[0].toFixed(3), goalAge[0]]).toEqual([3, '0.900', Infinity]);
    expect(await sim.spawn({ count: 30 })).toHaveLength(16);
  });

  test.each([
    [{ capacity: 5 }, /room for 10 agents, but Swarm's capacity is 5/],
    [{ kinds: { b: kinds.b, a: kinds.a } }, /kinds are "a, b", but Swarm's are "b, a"/],
    [{ columns: { size: nearest('a', { radius: 1 }).id } }, /column "size" does not fit/],
  ])('is refused where it would mean something else %#', (options, message) =>
    expect(restoredInto(options)).rejects.toThrow(message),
  );
});

test.each([
  [
    () => ({ props: { e: 1 }, columns: { energy: prop('e') }, life: [metabolize(1)] }),
    /spawn: \{ columns: \{ energy \} \}/,
  ],
  [() => ({ life: [reproduce({ above: 1, columns: { id: 0 } })] }), /may only read/],
  [() => ({ life: [doing(die())] }), /goes in `brain`/],
  [() => ({ steer: [write('vel', [0, 0])] }), /Steer with a force/],
  [() => ({ spawn: { pos: [1, 2, 3] } }), /Give 2 numbers/],
  [() => ({ columns: { x: 0 }, steer: [seek(column('x') as never)] }), /no 2D place/],
  [() => ({ brain: below(intent('goal', d.vec2f) as never, 1) }), /given a vector/],
  [() => ({ columns: { x: intent('id') } }), /Rename that intent/],
])('mistake %# is refused', (options, message) => expect(() => swarm(options() as never)).toThrow(message));
