import { Ecosystem } from 'flockwork/shaders';
import { expect, test } from 'vitest';
import { start } from '../support/gpu.ts';
import { rows, sum } from '../support/numbers.ts';

test('a click calls the hunters, who give it up after six seconds; meanwhile everyone does something', async () => {
  const sim = await start(Ecosystem, { props: { count: 400 }, tickRate: 20 });
  const busy = new Set();
  async function answering(seconds: number) {
    for (let half = 0; half < seconds * 2; half++) {
      await sim.step(10);
      for (const { name, running } of await sim.tree()) if (running > 0) busy.add(name);
    }
    return (await sim.tree()).find(({ name }) => name === 'go there')!.running;
  }

  expect(await answering(0.5)).toBe(0);
  await Ecosystem.onClick!(sim, { x: 0.25, y: 0.5 });
  expect(await answering(5.5)).toBe((await sim.stats()).kinds.hunter);
  const { pos, kind } = await sim.read();
  const gaps = rows(pos).flatMap(([x, y], row) => (kind[row] === 1 ? [Math.hypot(x - 0.5, y - 0.5)] : []));
  expect(sum(gaps) / gaps.length).toBeLessThan(0.12);
  expect(await answering(1)).toBe(0);

  await sim.write('hunter', { energy: 11 });
  await answering(6);
  expect([...busy]).toEqual(expect.arrayContaining(['flee', 'school and graze', 'digest', 'pursue and eat']));
  const { born, died } = await sim.stats();
  expect(Math.min(born, died)).toBeGreaterThan(0);
});
