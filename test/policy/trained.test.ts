import { readFileSync } from 'node:fs';
import { parseNetwork, polarization, randomNetwork, rollout, splitWorlds } from 'flockwork';
import { NeuralBoids } from 'flockwork/shaders';
import { expect, test } from 'vitest';
import { school } from '../../demos/neural/lesson.ts';
import { start } from '../support/gpu.ts';
import { rows, sum } from '../support/numbers.ts';

const trained = parseNetwork(readFileSync('shaders/neural-boids/weights.json'));

test('on unseen seeds the shipped weights take random headings past a polarization of 0.9, and random ones do not', async () => {
  // Training's seeds are 32-bit hashes, and its worlds a quarter of this size.
  const seeds = [-1, -2, -3];
  const network = [...seeds.map(() => trained), ...seeds.map((seed) => randomNetwork({ seed }))];
  const sim = await start(school(1), { props: { worlds: 6, seeds, network } });
  const worlds = splitWorlds(await rollout(sim, { ticks: 400, every: 400 }), 6);
  const [before, after] = [0, 1].map((frame) => worlds.map(({ frames }) => polarization(frames[frame]!.vel, 2)));
  expect(Math.max(...before!)).toBeLessThan(0.2);
  expect(Math.min(...after!.slice(0, 3))).toBeGreaterThan(0.9);
  expect(Math.max(...after!.slice(3))).toBeLessThan(0.5);
});

test.each([
  { count: 300, size: [64, 64], agility: 1 },
  { count: 1000, size: [16, 128], agility: 1 },
  // As crowded as a million on a wide canvas.
  { count: 1100, size: [1, 512], agility: 1 },
  { count: 300, size: [64, 64], agility: 0 },
])('NeuralBoids fly as their neighbours do, and only by the network: %j', async ({ count, size, agility }) => {
  const sim = await start(NeuralBoids, { props: { count, agility }, size });
  expect(sim.props.network).toEqual(trained);
  await sim.step(150);
  const state = await sim.read();
  const [pos, angles] = [rows(state.pos), rows(state.vel).map(([x, y]) => Math.atan2(y!, x!))];
  const agreement = pos.map(([x, y], self) => {
    const gaps = pos.map((other, index) => (index === self ? Infinity : Math.hypot(other[0]! - x!, other[1]! - y!)));
    return Math.cos(angles[self]! - angles[gaps.indexOf(Math.min(...gaps))]!);
  });
  if (agility) expect(sum(agreement) / count).toBeGreaterThan(0.8);
  else expect(sum(agreement) / count).toBeLessThan(0.3);
});
