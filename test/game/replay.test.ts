import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { digest, expectClose } from '../support/numbers.ts';
import { axes, nextFrame, openScene } from './support.ts';

const TICKS = 130;

async function reference(seed?: number) {
  const { steering } = await openScene(seed);
  await steering.step(TICKS);
  return digest(await steering.snapshot());
}

test('a seed gives the same bytes however ticks are split between steps, snapshots and frames', async () => {
  const expected = await reference();
  expect(await reference(6)).not.toBe(expected);
  const call = fc.oneof(fc.nat(23), fc.constantFrom(1 / 144, 1 / 50, 1 / 20), fc.constant('snapshot' as const));
  await fc.assert(
    fc.asyncProperty(fc.array(call, { minLength: 12, maxLength: 30 }), async (calls) => {
      const { steering } = await openScene();
      for (const each of calls) {
        if (steering.tick > TICKS - 30) break;
        if (each === 'snapshot') await steering.snapshot();
        else if (Number.isInteger(each)) await steering.step(each);
        else for (let frame = 0; frame < 6; frame++) if (!steering.update(each)) await nextFrame();
      }
      await steering.step(TICKS - steering.tick);
      expect(digest(await steering.snapshot())).toBe(expected);
    }),
    { numRuns: 3 },
  );
});

test('a snapshot carries on exactly, in the same steering or in one with another past', async () => {
  const first = await openScene();
  first.birds[3]!.remove();
  await first.steering.step(57);
  const saved = await first.steering.snapshot();
  const then = first.state();
  expect(then.some(({ panicking }) => panicking)).toBe(true);
  await first.steering.step(73);
  const expected = digest(await first.steering.snapshot());

  const second = await openScene(99);
  const { steering, guard } = second;
  const extra = steering.spawn2d({});
  await steering.step(14);
  second.birds[3]!.remove();
  expect(guard.status).toBe('active');
  for (const each of [first, second]) {
    await each.steering.restore(saved);
    expect([each.steering.tick, each.state().toSpliced(4, 1)]).toEqual([57, then.toSpliced(4, 1)]);
    await each.steering.step(73);
    expect(digest(await each.steering.snapshot())).toBe(expected);
  }
  expect(extra.status).toBe('removed');
});

test('agents are matched by id, whatever order they were spawned in', async () => {
  const { steering } = await openScene();
  const config = (id: number) => ({ id, vel: { x: id, y: 0 } });
  const pair = [70, 80].map((id) => steering.spawn2d(config(id)));
  await steering.step(60);
  const saved = await steering.snapshot();
  for (const agent of pair) agent.remove();
  const again = [80, 70].map((id) => steering.spawn2d({ id, handle: { x: 0, y: 0 } }));
  await steering.restore(saved);
  expectClose(
    again.flatMap(({ pos, vel, handle }) => [pos.x, vel.x, handle!.x]),
    [80, 80, 80, 70, 70, 70],
    1e-3,
  );
});

test('a bad snapshot changes nothing', async () => {
  const { steering, birds } = await openScene();
  await steering.step(12);
  const saved = await steering.snapshot();
  birds[0]!.remove();
  await steering.step(5);
  const before = digest(await steering.snapshot());
  for (const [bytes, message] of [
    [saved, '2D agents that are not here: ids 1.'],
    [saved.slice(0, -4), 'truncated'],
    [saved.with(saved.length - 9, saved.at(-9)! ^ 1), 'damaged'],
    [saved.with(4, 2), 'format version 2'],
    [new Uint8Array(99), 'not a steering snapshot'],
    ['saved', 'Give the Uint8Array'],
  ] as [never, string][])
    await expect(steering.restore(bytes)).rejects.toThrow(message);
  expect(digest(await steering.snapshot())).toBe(before);
});

test('a snapshot of format version 1 still opens, and its guard carries on round the wall', async () => {
  const { steering, guard, walker } = await openScene(0);
  await steering.restore(readFileSync(new URL('version-1.snapshot', import.meta.url)));
  expect(steering.tick).toBe(57);
  expectClose([...axes(guard.pos), ...axes(walker.pos)], [24.5467, 31.0622, 2.0656, 0.1834, 1.3417], 1e-3);
  await steering.step(80);
  expect(guard.pos.x).toBeGreaterThan(60);
});
