import { readFileSync } from 'node:fs';
import { d } from 'typegpu';
import { expect, test } from 'vitest';
import { layoutWith } from '../support/rig.ts';
import { HIDDEN } from './opaque.ts';
import { lossesFrom } from './records.ts';

// Declarations cannot show what exists at run time: the exports, the options that pass a function's check, and props.
const FILES = { released: 'test/api/released-names.txt', accepted: 'test/api/accepted-names.txt' };
const PACKAGE = `${process.env['FLOCKWORK_BUILD'] ?? '.'}/package.json`;
const ENTRIES = Object.keys(JSON.parse(readFileSync(PACKAGE, 'utf8')).exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => `flockwork${path.slice(1)}`);
/** TypeGPU's own, which are only passed on. */
const BORROWED = ['d', 'std', 'tgpu'];

/** A function that refuses an unknown option lists the ones that it has. */
async function optionsOf(call: (...args: unknown[]) => unknown) {
  const probe = { notAnyOption: 1 };
  for (const leading of [[], ['any'], [{ x: 0, y: 0 }], [layoutWith(d.struct({ dt: d.f32 }))]]) {
    const message = await Promise.resolve()
      .then(() => call(...leading, probe))
      .then(() => '', String);
    const listed = message.match(/has no option "notAnyOption"\. It has: (.*)\.$/)?.[1];
    if (listed) return listed.split(', ');
  }
  return [];
}

/** A line for each export, with its options or props. */
async function linesOf(entry: string, namespace: object, prefix = ''): Promise<string[]> {
  const lines: string[] = [];
  for (const [key, value] of Object.entries(namespace).toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const name = prefix + key;
    const isProbed = typeof value === 'function' && !/^(node|chromium|find|request|Flockwork)/.test(key);
    const items = entry === 'flockwork/shaders' ? Object.keys(value.props) : isProbed ? await optionsOf(value) : [];
    const listed = items.filter((item) => !HIDDEN.has(`*.${item}`)).toSorted();
    lines.push([entry, name, listed.join(' ')].filter(Boolean).join(': '));
    const isNamespace = name === 'presets' || value?.[Symbol.toStringTag] === 'Module';
    if (isNamespace && !prefix && !BORROWED.includes(name)) lines.push(...(await linesOf(entry, value, `${name}.`)));
  }
  return lines;
}

const promises = (lines: string[]) =>
  lines.flatMap((line) => {
    const [entry, name, items] = line.split(': ');
    return [`${entry}: ${name}`, ...(items?.split(' ').map((item) => `${entry}: ${name}: ${item}`) ?? [])];
  });

test('every released export, option and prop is there at run time', async () => {
  const lines: string[] = [];
  for (const entry of ENTRIES) lines.push(...(await linesOf(entry, await import(/* @vite-ignore */ entry))));
  const present = new Set(promises(lines));
  const missing = (recorded: string) => promises(recorded.trim().split('\n')).filter((name) => !present.has(name));
  expect(lossesFrom(FILES, `${lines.join('\n')}\n`, missing)).toEqual({ released: [], accepted: [] });
});
