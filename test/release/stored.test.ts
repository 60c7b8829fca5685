import { readFileSync } from 'node:fs';
import * as effects from 'flockwork/shaders';
import { expect, test } from 'vitest';
import { readLink } from '../../demos/effect/link.ts';
import { device, start } from '../support/gpu.ts';
import { sum } from '../support/numbers.ts';
import { describeEffects } from './definitions.ts';
import { CASES, FOLDER, readStored, snapshotOf } from './stored-cases.ts';

/**
 * How far a float may be off after two ticks, as a share of the largest in its column. SwiftShader and lavapipe are
 * up to 3e-4 apart, and 3e-3 in `agit`, which follows the sum of forces that nearly cancel.
 */
const roundingOf = (key: string) => (key === 'agit' ? 1e-2 : 1e-3);

/** This one reads `col` from the 8-bit picture of another swarm, where quads and the splat can be one level apart. */
const levelOf = (name: string, key: string) => (name === 'swarm-child' && key === 'col' ? 1.001 / 255 : 0);

const columnsOf = (stored: object) =>
  Object.entries(stored).map(([key, values]) => [key, values.map(Number)] as [string, number[]]);

const premultiplied = (pixels: ArrayLike<number>) =>
  Array.from(pixels, (level, at) => (at % 4 === 3 ? level : (level * pixels[at | 3]!) / 255));

test('every ready-made effect has a stored snapshot', () => {
  expect(Object.keys(CASES)).toEqual(expect.arrayContaining(Object.keys(effects)));
});

test.each(Object.keys(CASES))('the stored snapshot %s opens whole, and carries on as it did', async (name) => {
  const stored = JSON.parse(readStored(`${name}.json`).toString());
  const { facts, restored, later, pixels } = await CASES[name]!.open(device, snapshotOf(name));
  expect(facts).toMatchObject(stored.facts);
  for (const [key, values] of columnsOf(stored.restored)) expect(Array.from(restored[key] ?? []), key).toEqual(values);

  for (const [key, values] of columnsOf(stored.later)) {
    const now = later[key] ?? [];
    expect(now.length, key).toBe(values.length);
    const largest = values.reduce(
      (most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most),
      0,
    );
    const isFloat = now instanceof Float32Array || now instanceof Float64Array;
    const slack = isFloat ? Math.max(largest * roundingOf(key), levelOf(name, key)) : 0;
    const at = values.findIndex((value, index) => value !== now[index] && !(Math.abs(value - now[index]!) <= slack));
    expect(at, `two ticks on, ${key}[${at}] is ${now[at]}, not ${values[at]}`).toBe(-1);
  }

  // A camera's place, and a child's agents, show only in the picture.
  if (!stored.pixels) return;
  const [now, then] = [premultiplied(pixels!), premultiplied(stored.pixels)];
  expect(sum(then.map((level, at) => Math.abs(level - now[at]!))) / sum(then), 'the picture').toBeLessThan(0.01);
});

const definitions = JSON.parse(readStored('definitions.json').toString());

test.each(Object.keys(definitions))("%s has the release's fields, prop specs and simulation", (name) => {
  const [then, now] = [definitions[name], describeEffects([name])[name]!];
  const released = new Set(then.props.map(([key]) => key));
  expect({ ...now, props: now.props.filter(([key]) => released.has(key)) }).toEqual(then);
});

const links = readFileSync(`${FOLDER}/links.jsonl`, 'utf8').trim().split('\n');

test.each(links.map((line) => JSON.parse(line)))(
  'the stored link to $effect opens whole',
  ({ effect, link, scene }) => {
    expect(readLink(link)).toMatchObject({ exhibit: { definition: { name: effect } }, scene, problems: [] });
  },
);

test('the stored link to SlimeMould starts scattered and has no halo, as it did', async () => {
  const { scene } = readLink(links.map((line) => JSON.parse(line)).find(({ effect }) => effect === 'SlimeMould').link);
  expect(scene.props.glow).toBe(0);
  // For cells placed at random, the variance of the number in a square equals its mean.
  async function clumping(props: object) {
    const { pos } = await (await start(effects.SlimeMould, { props: { ...props, count: 8000 } })).read();
    const squares = Array<number>(800).fill(0);
    for (let at = 0; at < pos.length; at += 2)
      squares[Math.floor(pos[at + 1]! * 20) * 40 + Math.floor(pos[at]! * 20)]++;
    return sum(squares.slice(0, 800).map((count) => (count - 10) ** 2)) / 8000;
  }
  expect(await clumping(scene.props)).toBeCloseTo(1, 0.5);
  expect(await clumping(readLink('?effect=SlimeMould&count=8000').scene.props)).toBeGreaterThan(2);
});
