import { d, stableFluid, tgpu } from 'flockwork/std';
import { expect, test } from 'vitest';
import { start } from '../support/gpu.ts';
import { sum } from '../support/numbers.ts';
import { rig } from '../support/rig.ts';

const SIDE = 32;
const STILL = { stirX: 0, stirY: 0 };

/** A fluid on a 2×1 canvas that has been stirred to the right for one tick. Each agent copies out one cell. */
async function stirred(cycles: number, props = {}) {
  const definition = rig({
    params: {
      cursorX: 1.025,
      cursorY: 0.5,
      stirX: 0.05,
      stirY: 0,
      stirRadius: 0.3,
      stirForce: 1,
      swirl: 0,
      fade: 0,
      ambient: 0,
    },
    columns: { flow: d.vec2f, faces: d.vec2f },
    steps: (layout) => ({
      fluid: stableFluid(layout, { gridN: SIDE, cycles }),
      copy: { kernel: tgpu.fn([d.u32])('(i: u32) { layout.$.faces[i] = layout.$.flow[i]; }').$uses({ layout }) },
    }),
  });
  const sim = await start(definition, { props: { count: SIDE * SIDE, ...props } });
  await sim.step();
  sim.set(STILL);
  return sim;
}

async function measure(sim) {
  const { faces } = await sim.read();
  const face = (x: number, y: number, axis: number) => (x < SIDE && y < SIDE ? faces[(y * SIDE + x) * 2 + axis] : 0);
  const cells = Array.from({ length: SIDE * SIDE }, (_, cell) => [cell % SIDE, Math.floor(cell / SIDE)] as const);
  const outflows = cells.map(
    ([x, y]) => ((face(x + 1, y, 0) - face(x, y, 0)) / 2 + face(x, y + 1, 1) - face(x, y, 1)) * SIDE,
  );
  const energies = cells.map(([x, y]) => face(x, y, 0) ** 2 + face(x, y, 1) ** 2);
  const energy = sum(energies);
  return {
    face,
    energy,
    divergence: Math.hypot(...outflows),
    centreX: sum(energies.map((e, cell) => e * cells[cell]![0])) / energy,
  };
}

test('divergence falls after projection, and further with more cycles', async () => {
  const [none, some, many] = [
    await measure(await stirred(0)),
    await measure(await stirred(1)),
    await measure(await stirred(8)),
  ];
  expect(none.divergence).toBeGreaterThan(10);
  expect(some.divergence).toBeLessThan(none.divergence * 0.25);
  expect(many.divergence).toBeLessThan(none.divergence * 1e-3);
});

test('what one cycle leaves does not build up from tick to tick', async () => {
  const [unprojected, sim] = [await measure(await stirred(0)), await stirred(1)];
  await sim.step(30);
  expect((await measure(sim)).divergence).toBeLessThan(unprojected.divergence * 0.01);
});

test('a stroke makes a jet with a return flow on each side, which travels on and passes no wall', async () => {
  const sim = await stirred(3);
  const before = await measure(sim);
  // The stroke gives its centre a third of 3 heights a second. Of a round push, projection keeps half.
  expect(before.face(16, 16, 0)).toBeGreaterThan(0.4);
  expect(before.face(16, 16, 0)).toBeLessThan(0.55);
  expect(Math.max(before.face(16, 6, 0), before.face(16, 25, 0))).toBeLessThan(-0.03);
  await sim.step(60);
  const after = await measure(sim);
  expect(after.centreX).toBeGreaterThan(before.centreX + 1);
  expect(after.energy).toBeLessThan(before.energy);
  for (let along = 0; along < SIDE; along++)
    expect(Math.hypot(after.face(0, along, 0), after.face(along, 0, 1))).toBe(0);
});

test('fade takes energy at its rate, swirl gives some back, and wind needs no pointer', async () => {
  const energyAfter = async (props) => {
    const sim = await stirred(3, props);
    await sim.step(20);
    return (await measure(sim)).energy;
  };
  const gentle = { stirForce: 0.01 };
  expect((await energyAfter({ ...gentle, fade: 3 })) / (await energyAfter(gentle))).toBeCloseTo(Math.exp(-2), 2);
  expect(await energyAfter({ swirl: 25 })).toBeGreaterThan((await energyAfter({})) * 1.05);
  expect(await energyAfter(STILL)).toBe(0);
  expect(await energyAfter({ ...STILL, ambient: 0.5 })).toBeGreaterThan(1);
});
