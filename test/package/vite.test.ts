import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { flockwork } from 'flockwork/vite';
import { createServer, type ViteDevServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openSim } from '../../src/runtime/running-sim.ts';
import { settingsOf } from '../../src/runtime/settings.ts';
import { device, start } from '../support/gpu.ts';

const root = resolve('.cache/precompiled');
const write = (name: string, code: string) => writeFileSync(`${root}/${name}`, code);
let server: ViteDevServer, minifying: ViteDevServer;

beforeAll(async () => {
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  const alias = { flockwork: resolve('src/index.ts'), '#parse-css': resolve('src/common/parse-css.ts') };
  const { default: typegpu } = await import('unplugin-typegpu/vite');
  const serve = (minifyWgsl: boolean) =>
    createServer({
      root,
      configFile: false,
      logLevel: 'silent',
      resolve: { alias },
      plugins: [typegpu(), flockwork({ minifyWgsl })],
      server: { middlewareMode: true, ws: false, watch: null },
    });
  [server, minifying] = await Promise.all([serve(false), serve(true)]);
});
afterAll(() => Promise.all([server.close(), minifying.close()]));

let files = 0;
/** The module that the plugin writes for a swarm with these options. */
async function precompile(options: string, before = '') {
  const file = `swarm-${files++}.ts`;
  write(file, `import { d, param, part, swarm } from 'flockwork';\n${before}\nexport default swarm({ ${options} });`);
  const { code } = await server.environments.ssr.pluginContainer
    .load(`${root}/${file}?compiled=default`)
    .then((loaded) => (typeof loaded === 'string' ? { code: loaded } : loaded));
  return { code, load: () => (write(`${file}.js`, code), import(/* @vite-ignore */ `${root}/${file}.js`)) };
}

test('callbacks ship with what they close over, and follow a module that does not import flockwork', async () => {
  write('weather.ts', 'export let gust = 0; export const setGust = (to: number) => { gust = to; };');
  const { code, load } = await precompile(
    `count: 1, edges: 'open', maxSpeed: 99, maxForce: 99, spawn: { pos: [0.5, 0.5], vel: 0 }, steer: [blow],
     props: { lift: { default: 2, transform(lift) { return lift * TABLE.get('$value0')[1]; } } },
     params: ({ lift }, { tick }) => { const blow = times(gust); return { wind: [blow + 0 * tick, factorial(3) + lift] }; }`,
    `import { gust } from './weather.ts';
     const TABLE = new Map([['$value0', Float32Array.of(0, 3)]]);
     const times = ((factor: number) => (value: number) => value * factor)(4);
     function factorial(n: number): number { return n > 1 ? n * factorial(n - 1) : 1; }
     const blow = part({ name: 'blow', inputs: { wind: param('wind', { type: d.vec2f }) }, force: 'return input.wind;' });`,
  );
  expect(code).not.toMatch(/typegpu|\/compiler\//);
  const sim = await start((await load()).default);
  (await import(/* @vite-ignore */ `${root}/weather.ts`)).setGust(1.5);
  await sim.step();
  // One tick of 1/60 s under 1.5 × 4 across, and 3! + 2 × 3 down.
  const { vel } = await sim.read();
  expect([...vel].map((speed) => (speed * 60).toFixed(3))).toEqual(['6.000', '12.000']);
});

test.each([
  [`steer: [part({ name: 'gale', force: 'return vec2f(wnd);' })]`, '', /does not compile\. In part "gale".*wnd/],
  [`params: () => ({ wind: d.vec2f(1, 0) })`, '', /`params` uses.*d\.vec2f.*plain numbers/],
  [`params: () => ({ wind: calls++ })`, 'let calls = 0;', /assigns to `calls`.*frame\.remember/],
  [`params: () => ({ wind: +began })`, 'const began = new Date(0);', /uses `began`, which is a Date/],
  [`props: { n: { default: 1, compileTime: true } }, steer: ({ n }) => []`, '', /"n" could have any value.*variants/],
  [`count: innerWidth`, '', /innerWidth is not defined/],
])('{ %s } is refused at build time, with the reason', async (options, before, reason) => {
  await expect(precompile(options, before)).rejects.toThrow(reason);
});

/** As `mount` opens it: `createSim` would fetch everything first. */
async function open(definition, props = {}) {
  const sim = await openSim(device, definition, props, { settings: settingsOf({}), size: [128, 64] }, undefined);
  onTestFinished(() => sim.destroy());
  return sim;
}

/** A swarm as it is and precompiled in two files.  */
async function inTwoFiles(options: string, before = '') {
  const file = `${root}/swarm-${files++}.ts`;
  writeFileSync(file, `import * as kit from 'flockwork';\n${before}\nexport default kit.swarm({ ${options} });`);
  const id = `${file}?compiled=default`;
  for (const [from, to] of [
    [id, 'first'],
    [`${id}&rest`, 'rest'],
  ]) {
    const code = await minifying.environments.ssr.pluginContainer.load(from);
    const linked = code.replace(`"${id}&rest"`, `"${file}.rest.js"`).replace(`"${id}"`, `"${file}.first.js"`);
    writeFileSync(`${file}.${to}.js`, linked);
  }
  const [full, lean] = [await import(/* @vite-ignore */ file), await import(/* @vite-ignore */ `${file}.first.js`)];
  const isFetched = () => !lean.default.simulation.compile('', {}, defaultsOf(lean.default)).program.partial;
  return { full: full.default, lean: lean.default, isFetched };
}
const defaultsOf = ({ props }) => Object.fromEntries(Object.entries(props).map(([key, spec]) => [key, spec.default]));

const TWO_WAYS = `props: { count: 50, gain: 1, way: { default: 'left', choices: ['left', 'right'], compileTime: true } },
  steer: ({ way }) => [kit.flock(), kit.seek([way === 'left' ? 0 : 1, 0.5], { weight: kit.prop('gain') })]`;
const stateOf = async (sim) => Buffer.from(await sim.snapshot()).toString('hex');

test.each([
  ['a compile-time prop at the start', { way: 'right' }, () => {}],
  [
    'changes of props, in order',
    {},
    (sim) => [sim.step(2), sim.set({ way: 'right' }), sim.set({ gain: 3 }), sim.step(2), sim.set({ way: 'left' })],
  ],
  ['stats', {}, (sim) => [sim.stats().then(({ mostCandidates }) => mostCandidates), sim.step()]],
  [
    'stats, with a change of props that was made while it came',
    {},
    (sim) => {
      const kernels = () => sim.wgsl.map(({ name }) => name);
      return [sim.stats().then(() => 0), sim.set({ gain: 3 }), sim.step(2).then(kernels)];
    },
  ],
  ['a snapshot of other props', {}, (sim, saved) => [sim.restore(saved)]],
])('the second file is fetched for %s, and the run is that of the full entry', async (_, props, act) => {
  const { full, lean, isFetched } = await inTwoFiles(TWO_WAYS);
  const saved = await (await open(full, { way: 'right' })).snapshot();
  const plain = await open(lean);
  await plain.step(2);
  await plain.draw();
  expect(() => plain.set({ way: 'up' })).toThrow(/"way".*left/);
  expect(isFetched()).toBe(false);

  const runs = [];
  for (const definition of [full, lean]) {
    const sim = await open(definition, props);
    const answers = await Promise.all([act(sim, saved), sim.step(2)].flat());
    runs.push([answers, sim.props, await stateOf(sim)]);
  }
  expect(isFetched()).toBe(true);
  expect(runs[1]).toEqual(runs[0]);
});

test.each([
  ['spawn', (sim) => [sim.spawn({ count: 3 }), sim.step(), sim.kill(0)]],
  ['load', (sim) => [sim.load({ pos: [0.2, 0.3, 0.4, 0.5] }), sim.step()]],
])("a population's %s waits for the second file, and so do later calls", async (_, act) => {
  const { full, lean, isFetched } = await inTwoFiles('count: 4, capacity: 16, steer: [kit.wander()]');
  const runs = [];
  for (const definition of [full, lean]) {
    const sim = await open(definition);
    await sim.step();
    expect(isFetched()).toBe(false);
    runs.push([await Promise.all(act(sim)), await stateOf(sim)]);
  }
  expect(runs[1]).toEqual(runs[0]);
});

test.each([
  ['the sort of a large flock', 9, 4096, 'sort scan'],
  ['the kernels that put rows in cell order', 5000, 2 ** 17 - 1, 'reorder'],
])('a count that needs %s fetches them, at the start or later', async (_, usual, most, kernel) => {
  const options = `props: { count: ${usual} }, steer: [kit.flock({ radius: 0.002 })]`;
  const kernelsOf = (sim) => sim.wgsl.map(({ name }) => name);
  for (const counts of [[most, most + 1, 7], [most + 1]]) {
    const { full, lean, isFetched } = await inTwoFiles(options);
    const runs = [];
    for (const definition of [full, lean]) {
      const sim = await open(definition, { count: counts[0] });
      for (const count of counts) {
        sim.set({ count });
        await sim.step();
        if (definition === lean)
          expect([isFetched(), kernelsOf(sim).includes(kernel)]).toEqual([count !== most, count !== most]);
      }
      runs.push(await stateOf(sim));
    }
    expect(runs[1] === runs[0]).toBe(true);
  }
});

test('more agents can be loaded than the first file can sort', async () => {
  const { full, lean } = await inTwoFiles('props: { count: 9 }, steer: [kit.flock({ radius: 0.02 })]');
  const pos = Float32Array.from({ length: 10_000 }, (_, at) => (at * 0.618) % 1);
  const runs = [];
  for (const definition of [full, lean]) {
    const sim = await open(definition);
    await Promise.all([sim.step(), sim.load({ pos }), sim.step(2)]);
    runs.push(await stateOf(sim));
  }
  expect(runs[1] === runs[0]).toBe(true);
});

test("a prop's load is fetched only for a value other than its default, and shares its objects with the first file", async () => {
  const { lean, isFetched } = await inTwoFiles(
    `count: 1, edges: 'open', maxSpeed: 99, maxForce: 99, spawn: { pos: [0.5, 0.5], vel: 0 }, steer: [kit.flock(), blow],
     props: { gust: { default: 0, variants: [1], compileTimeWhen: () => false, load: (gust) => gust ? Promise.resolve(loaded.push(gust) && gust) : undefined } },
     params: ({ gust }) => ({ wind: gust + loaded.length })`,
    `const loaded = []; const blow = kit.part({ name: 'blow', inputs: { wind: kit.param('wind') }, force: 'return vec2f(input.wind, 0);' });`,
  );
  const sim = await open(lean);
  expect(isFetched()).toBe(false);
  sim.set({ gust: 5 });
  await sim.step();
  expect(((await sim.read()).vel[0] * 60).toFixed(3)).toBe('6.000');
});
