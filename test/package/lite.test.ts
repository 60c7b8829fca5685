import { statSync } from 'node:fs';
import fc from 'fast-check';
import * as lite from 'flockwork/lite';
import * as full from 'flockwork/shaders';
import { expect, onTestFinished, test } from 'vitest';
import { isColorProp, PropValues } from '../../src/common/props.ts';
import { unpack } from '../../src/hosts/vite/catalogue.ts';
import { pack } from '../../src/hosts/vite/pack.ts';
import { precompiled } from '../../src/hosts/vite/precompiled.ts';
import { pipelineFor } from '../../src/runtime/gpu/pipeline.ts';
import { openSim } from '../../src/runtime/running-sim.ts';
import { settingsOf } from '../../src/runtime/settings.ts';
import { device, picture, start } from '../support/gpu.ts';
import { paint } from '../support/pictures.ts';
import { expectSameRun } from './lite-cases.ts';

async function programOf({ name, props: specs, simulation }, given: object) {
  const props = PropValues.defaults(name, specs).with(given);
  await simulation.extras();
  return simulation.compile(name, { getCpuValue: props.get, tier: 'desktop' }, props.given).program;
}

/** What minifying leaves alone. A uniform is renamed, so it is known by its size. */
const outline = ({ shaders, buffers, uniforms, drivers, steps, agents }) => [
  shaders.map(({ name, bindings, blend }) => JSON.stringify([name, bindings, blend])).toSorted(),
  buffers.map(({ key }) => key),
  drivers.length,
  steps.flatMap(({ name, phase, passes }) =>
    passes.map(({ resources = [] }) => [
      name,
      phase,
      resources.map(({ kind, key }) => [
        kind,
        uniforms.find((each) => kind === 'uniform' && each.key === key)?.bytes ?? key,
      ]),
    ]),
  ),
  agents,
];

/** All that decides how a value or its text is taken. The hints for an editor are left out. */
const rulesOf = ({ props }) =>
  JSON.stringify(
    Object.entries(props).map(([key, spec]) => [
      key,
      { ...spec, description: undefined, ui: undefined },
      [isColorProp(spec), spec.ui?.max, spec.choices ?? spec.ui?.options?.map(({ value }) => value)],
    ]),
  );

test.each(Object.keys(full))('%s has the props and Programs of the full entry, as valid WGSL', async (name) => {
  expect(lite[name].simulation.model).toBeUndefined();
  expect(rulesOf(lite[name])).toBe(rulesOf(full[name]));
  const settings = Object.entries(full[name].props).flatMap(([key, spec]) =>
    spec.compileTime || spec.compileTimeWhen
      ? [{ [key]: (spec.variants ?? spec.choices)?.at(-1) ?? spec.ui.options?.at(-1).value ?? 0.3 }]
      : [],
  );
  for (const given of [{}, ...settings]) {
    const program = await programOf(lite[name], given);
    expect(outline(program), JSON.stringify(given)).toEqual(outline(await programOf(full[name], given)));
    for (const [at, shader] of program.shaders.entries())
      await pipelineFor(device, shader, at === program.picture.present.shader ? 'rgba8unorm' : 'compute').checked;
  }
});

test('each effect that needs no child has a small poster: `npm run posters` draws any that is missing', () => {
  for (const name of Object.keys(full).filter((each) => !full[each].simulation.childTexture))
    expect(statSync(`shaders/posters/${name}.webp`).size, name).toBeLessThanOrEqual(32_000);
});

test('Boids has the snapshots and pictures of the full entry', () => expectSameRun('Boids'));

test('calls keep their order and their arguments while the extras are fetched', async () => {
  const { simulation } = lite.Boids;
  const extras = () => new Promise((resolve) => setTimeout(() => resolve(simulation.extras()), 20));
  const definition = { ...lite.Boids, simulation: { ...simulation, extras } };
  // As `mount` opens it: `createSim` would wait for the extras.
  const sim = await openSim(
    device,
    definition,
    { count: 9, size: 0 },
    { settings: settingsOf({}), size: [8, 8] },
    undefined,
  );
  onTestFinished(sim.destroy);
  const child = paint(1, 1, () => [255, 0, 0, 255]);
  const pos = new Float32Array([0.25, 0.5, 0.75, 0.5]);
  const calls = [sim.setChild(child), sim.load({ pos }), sim.query({ ids: [1] }), sim.snapshot(), sim.step(1)];
  child.data.fill(0);
  pos.fill(0);
  const [, , found, saved] = await Promise.all(calls);
  expect([...found.pos]).toEqual([0.75, 0.5]);
  expect([...(await picture(sim)).data.subarray(0, 4)]).toEqual([255, 0, 0, 255]);

  const restored = Promise.all([sim.restore(saved), sim.read()]);
  saved.fill(0);
  expect([...(await restored)[1].pos]).toEqual([0.25, 0.5, 0.75, 0.5]);
});

test('a colour space that comes with the extras gives the picture of the full entry, and the usual one fetches nothing', async () => {
  const { simulation } = lite.Boids;
  let fetches = 0;
  const extras = async () => (fetches++, simulation.extras());
  const [definition, props] = [
    { ...lite.Boids, simulation: { ...simulation, extras } },
    { count: 20, size: 30 },
  ];
  const sim = await openSim(device, definition, props, { settings: settingsOf({}), size: [32, 32] }, undefined);
  onTestFinished(sim.destroy);
  sim.set({ count: 30 });
  await sim.step(20);
  await sim.draw();
  expect(fetches).toBe(0);
  sim.set({ colorSpace: 'hsv' });
  await sim.draw();
  expect(fetches).toBe(1);
  const other = await start(full.Boids, { props: { ...props, count: 30 }, size: [32, 32] });
  await other.step(20);
  const usual = await picture(other);
  other.set({ colorSpace: 'hsv' });
  expect(await sim.pixels()).toEqual(await picture(other));
  expect(await sim.pixels()).not.toEqual(usual);
});

test('a call fails if the extras cannot be fetched, and later calls carry on and try again', async () => {
  const { simulation } = lite.Boids;
  let online = false;
  const extras = async () => (online ? simulation.extras() : Promise.reject(new Error('offline')));
  const definition = { ...lite.Boids, simulation: { ...simulation, extras } };
  const sim = await openSim(device, definition, { count: 9 }, { settings: settingsOf({}) }, undefined);
  onTestFinished(sim.destroy);
  const [read, stepped] = [sim.read(), sim.step(2)];
  await expect(read).rejects.toThrow('offline');
  await stepped;
  online = true;
  expect((await sim.stats()).tick).toBe(2);
});

test('a change fails with the reason if the rest cannot be fetched, and the next one tries again', async () => {
  const { simulation, ...fields } = lite.Boids;
  await simulation.extras();
  const find = (_, given) => simulation.compile('Boids', {}, given);
  let online = false;
  const definition = precompiled(fields, simulation, {
    first: () => find(fields, PropValues.defaults('Boids', fields.props).given),
    keys: ['agentShape'],
    rest: async () => (online ? { default: () => ({ script: [], find }) } : Promise.reject(new Error('offline'))),
  });
  const sim = await openSim(device, definition, { count: 9 }, { settings: settingsOf({}) }, undefined);
  onTestFinished(sim.destroy);
  sim.set({ agentShape: 'dot' });
  await expect(sim.step()).rejects.toThrow(/could not fetch.*Reload the page.*offline/);
  await expect(sim.read()).rejects.toThrow(/could not fetch/);
  await sim.step();
  expect(sim.props.agentShape).toBe('arrow');
  online = true;
  sim.set({ agentShape: 'dot' });
  expect([(await sim.stats()).tick, sim.props.agentShape]).toEqual([1, 'dot']);
});

test('a shape of your own is refused, with the entry that takes it', async () => {
  const shape = { type: 'custom', distance: 'return length(p) - 0.3;' };
  await expect(start(lite.Particles, { props: { shape } })).rejects.toThrow(
    /"shape".*not precompiled.*flockwork\/shaders/,
  );
});

test('packed texts unpack as they were, and a near copy costs little', () => {
  const phrase = fc.constantFrom(
    'let a = 1;',
    'fn long_enough_to_be_worth_a_range_of_its_own(x: f32) {',
    '}',
    'é😀',
    ';',
  );
  const text = fc.array(phrase, { maxLength: 30 }).map((phrases) => phrases.join(''));
  fc.assert(
    fc.property(fc.array(text), (texts) => {
      expect(unpack(texts.slice(0, 1), pack(texts).slice(1))).toEqual(texts);
    }),
    { seed: 1 },
  );
  const long = Array.from({ length: 99 }, (_, at) => `let v${at} = 0;`).join('');
  expect(pack([long, long.replace('v50 = 0', 'v50 = 1')])[1]).toHaveLength(3);
});
