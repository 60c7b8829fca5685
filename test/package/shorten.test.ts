import { readdirSync, readFileSync } from 'node:fs';
import * as effects from 'flockwork/shaders';
import { expect, test } from 'vitest';
import { FLAGS, INNER_MEMBERS, shorten } from '../../demos/scripts/shorten-plugin.ts';
import { PropValues } from '../../src/common/props.ts';
import '../support/gpu.ts';

const read = (file: string) => readFileSync(file, 'utf8');
const namedIn = (text: string, pattern: (name: string) => string) =>
  INNER_MEMBERS.filter((name) => new RegExp(pattern(name), 'm').test(text));

const sources = ['src', 'shaders']
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: 'utf8' }).map((file) => `${root}/${file}`))
  .filter((file) => file.endsWith('.ts'))
  .map(read)
  .join('\n');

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

test("the flags that are written out are WebGPU's", () => {
  for (const [name, flags] of Object.entries(FLAGS))
    for (const [flag, value] of Object.entries(flags)) expect(globalThis[name][flag], flag).toBe(value);
});

test('each shortened member is still in use, and is never named by a string', () => {
  expect(namedIn(sources, (name) => `\\b${name}\\b`)).toEqual(INNER_MEMBERS);
  // A string in a type, such as that of a Pick, is not in the built code.
  const withoutTypes = sources.replaceAll(/\b(Pick|Omit)<[^;]*?>|\b[A-Z][a-z]\w*\['\w+'\]/g, '');
  expect(namedIn(withoutTypes, (name) => `['"]${name}['"]`)).toEqual([]);
});

test('no shortened member is public, or belongs to WebGPU or to a Program', () => {
  const declared = ['test/api/released.d.ts', 'node_modules/@webgpu/types/dist/index.d.ts', 'src/program/program.ts'];
  expect(namedIn(declared.map(read).join('\n'), (name) => `^ +(readonly )?${name}\\??[:(<]`)).toEqual([]);
  expect(namedIn(read('test/api/names.txt'), (name) => `\\b${name}\\b`)).toEqual([]);
  const programs = Object.values(effects).map(({ name, props, simulation }) =>
    simulation.compile(name, { getCpuValue: PropValues.defaults(name, props).get, tier: 'desktop' }),
  );
  expect(namedIn(JSON.stringify(programs.map((each) => each?.program)), (name) => `[".]${name}"`)).toEqual([]);
});
