import { readdirSync, readFileSync } from 'node:fs';
import * as effects from 'flockwork/shaders';
import { build, parseSync, Visitor } from 'vite';
import { expect, test } from 'vitest';
import { FLAGS, INNER_MEMBERS, SHORT_NAMES, shorten } from '../../demos/scripts/shorten-plugin.ts';
import { CLOCK } from '../../src/common/gpu-layout.ts';
import { PropValues } from '../../src/common/props.ts';
import '../support/gpu.ts';

const read = (file: string) => readFileSync(file, 'utf8');
const namedIn = (text: string, pattern: (name: string) => string) =>
  INNER_MEMBERS.filter((name) => new RegExp(pattern(name), 'm').test(text));

const files = ['src', 'shaders']
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: 'utf8' }).map((file) => `${root}/${file}`))
  .filter((file) => file.endsWith('.ts'))
  .map(read);
const sources = files.join('\n');

test('shortened code does what it did, and keeps its annotations', () => {
  const code = `class Held { engine = 2; static defaults() { return new Held(); } }
    const recorder = /* @__PURE__ */ Held.defaults(), all = { recorder, get specs() { return 3; }, other: 'engine' };
    const { specs, draft = 4, recorder: { engine: two } } = all;
    export default [specs, draft, two, all?.other, GPUBufferUsage.STORAGE];`;
  const short = shorten(code);
  expect(short).toContain('/* @__PURE__ */');
  expect(short).not.toMatch(/\.defaults|get specs|engine[ :]|GPUBufferUsage/);
  const imported = import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(short)}`);
  return expect(imported).resolves.toMatchObject({ default: [3, 4, 2, 'engine', GPUBufferUsage.STORAGE] });
});

test('a named number is written out where it is a value, and keeps its grouping', () => {
  const code = `var LIMIT = 2 + 3, TEXT = 'a';
    export default [LIMIT * 2, { LIMIT }.LIMIT, { LIMIT: 1 }.LIMIT, TEXT, CLOCK.dt];
    export { LIMIT };`;
  const short = shorten(code);
  expect(short).not.toContain('LIMIT * 2');
  const imported = import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(short)}`);
  return expect(imported).resolves.toMatchObject({ default: [10, 5, 1, 'a', CLOCK.dt], LIMIT: 5 });
});

test("an import() still gives a site a second file, but not Vite's helper", async () => {
  const code = `globalThis.later = () => import('./later.js');`;
  async function chunksOf(first: string) {
    const load = (id: string) => ({ '/first.js': first, '/later.js': 'export default 1' })[id];
    const plugins = [
      {
        name: 'two-files',
        resolveId: (id: string) => (/first|later/.test(id) ? `/${id.replace('./', '')}` : null),
        load,
      },
    ];
    const options = { write: false, rolldownOptions: { input: 'first.js' } };
    const { output } = await build({ configFile: false, logLevel: 'error', plugins, build: options });
    return output.map((chunk) => chunk.code.includes('vite:preloadError'));
  }
  expect(await chunksOf(code)).toEqual([true, false]);
  expect(await chunksOf(shorten(code))).toEqual([false, false]);
});

test('there is a short name for each member, and no other member has it', () => {
  const keys = new Set<string>();
  const note = ({ key, computed }) => computed || keys.add(key.name);
  const visitor = new Visitor({ Property: note, MethodDefinition: note, PropertyDefinition: note });
  for (const file of files) visitor.visit(parseSync('module.ts', file).program);
  expect(keys).toContain('requested');
  expect(new Set(SHORT_NAMES.filter((name) => !keys.has(name))).size).toBe(SHORT_NAMES.length);
  expect(SHORT_NAMES.length).toBeGreaterThanOrEqual(INNER_MEMBERS.length);
});

test("the flags that are written out are WebGPU's", () => {
  for (const [name, flags] of Object.entries(FLAGS))
    for (const [flag, value] of Object.entries(flags)) expect(globalThis[name][flag], flag).toBe(value);
});

test('each shortened member is still in use, and is never named by a string', () => {
  expect(namedIn(sources, (name) => `\\b${name}\\b`)).toEqual(INNER_MEMBERS);
  // A string in a type, such as that of a Pick, is not in the built code.
  const withoutTypes = sources.replaceAll(/\b(Pick|Omit)<[^;]*?>|\b[A-Z][a-z]\w*\['\w+'\]/g, '');
  // WGSL names a binding as `$.name`.
  expect(namedIn(withoutTypes, (name) => `['"]${name}['"]|\\$\\.${name}\\b`)).toEqual([]);
});

test('no shortened member is public, or belongs to WebGPU or to a Program', () => {
  const declared = [
    'test/api/released.d.ts',
    'test/api/accepted.d.ts',
    'node_modules/@webgpu/types/dist/index.d.ts',
    'src/program/program.ts',
  ];
  expect(namedIn(declared.map(read).join('\n'), (name) => `^ +(readonly )?${name}\\??[:(<]`)).toEqual([]);
  expect(namedIn(read('test/api/accepted-names.txt'), (name) => `\\b${name}\\b`)).toEqual([]);
  const programs = Object.values(effects).map(({ name, props, simulation }) =>
    simulation.compile(name, { getCpuValue: PropValues.defaults(name, props).get, tier: 'desktop' }),
  );
  expect(namedIn(JSON.stringify(programs.map((each) => each?.program)), (name) => `[".]${name}"`)).toEqual([]);
});
