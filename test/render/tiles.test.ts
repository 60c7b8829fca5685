import { arrows, swarm } from 'flockwork';
import { d, renderAgents, std, tgpu } from 'flockwork/std';
import { expect, test } from 'vitest';
import { picture, start } from '../support/gpu.ts';
import { digest } from '../support/numbers.ts';
import { moments, pixelAt } from '../support/pictures.ts';
import { rig } from '../support/rig.ts';

test('passing over clear tiles leaves the picture that a first drawing gives, whatever came before', async () => {
  const Darts = swarm({ count: 12, edges: 'wrap', maxSpeed: 6, look: arrows({ size: 8 }) });
  const sim = await start(Darts, { size: [150, 70] });
  const early = await sim.snapshot();
  const changes = [
    () => sim.step(2),
    () => sim.set({ count: 3000 }),
    () => sim.set({ count: 5 }),
    () => sim.step(2),
    () => sim.resize(70, 150),
    () => sim.restore(early),
    () => sim.set({ seed: 4 }),
    () => sim.set({ count: 0 }),
  ];
  for (const change of changes) {
    await sim.draw();
    await Promise.resolve(change());
    const [drawn, fresh] = [await picture(sim), await start(Darts, { size: sim.size })];
    await fresh.restore(await sim.snapshot());
    expect(digest(drawn.data)).toBe(digest((await picture(fresh)).data));
    expect(moments(drawn).mass > 0).toBe(sim.props.count > 0);
  }
});

test('a trail goes on fading, to nothing, in tiles that its agent has left', async () => {
  const sim = await start(
    swarm({ count: 1, edges: 'open', maxSpeed: 30, look: arrows({ shape: 'dot', size: 20, trails: 0.7 }) }),
  );
  await sim.load({ pos: [0.25, 0.5], vel: [30, 0] });
  const alphas = [];
  for (let frame = 0; frame < 20; frame++) {
    alphas.push(pixelAt(await picture(sim), 16, 32)[3]);
    await sim.step();
  }
  expect(alphas[5] / alphas[4]).toBeCloseTo(0.7 * 0.92, 1);
  expect(moments(await picture(sim)).mass).toBe(0);
});

test("what a kernel of the user's own adds to the sums is always drawn", async () => {
  const sim = await start(
    rig({
      params: { colA: [1, 1, 1, 1], colB: [1, 1, 1, 1], bodyR: 0.01, at: 0 },
      steps(layout) {
        const dab = tgpu.fn([d.u32])(() => {
          'use gpu';
          std.atomicAdd(layout.$.accumE[d.u32(layout.$.params.at)], 1000);
        });
        const { splat, resolve } = renderAgents.orientedWorld(layout);
        return { splat, dab: { kernel: dab, threads: 'fixed', size: 1 }, resolve };
      },
    }),
  );
  for (const at of [0, 1, 2, 100]) {
    sim.set({ at });
    expect(pixelAt(await picture(sim), at, 0)[3]).toBeGreaterThan(250);
  }
});
