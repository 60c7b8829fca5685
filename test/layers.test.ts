import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** What each folder of src may import, besides itself. */
const MAY_IMPORT = {
  gpu: [],
  image: [],
  core: ['gpu', 'image'],
  nav: ['core'],
  forces: ['gpu', 'core', 'nav'],
  render: ['gpu', 'core'],
  policy: ['gpu', 'core'],
  spawns: ['core'],
  fluid: ['gpu', 'core'],
  shapes: ['image', 'core'],
  integrators: ['core', 'fluid'],
  std: ['image', 'core', 'nav', 'forces', 'render', 'spawns', 'fluid', 'shapes', 'integrators'],
  life: ['gpu', 'core'],
  tree: ['gpu', 'core'],
  swarm: ['core', 'nav', 'forces', 'policy', 'render', 'life', 'tree'],
  game: ['gpu', 'core', 'nav', 'forces'],
  web: ['gpu', 'image', 'core'],
  testing: ['gpu', 'core', 'web'],
};

function importsIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  return files.flatMap((name) => {
    const file = posix.join(folder, name.replaceAll('\\', '/'));
    const specifiers = [...readFileSync(file, 'utf8').matchAll(/from '([^']+)'/g)].map((match) => match[1]!);
    return specifiers.map((specifier) => ({
      file,
      path: specifier.startsWith('.') ? posix.join(file, '..', specifier) : specifier,
    }));
  });
}

test('every folder of src has a place in the layers', () => {
  expect(readdirSync('src').toSorted()).toEqual([...Object.keys(MAY_IMPORT), 'index.ts'].toSorted());
});

test.each(Object.entries(MAY_IMPORT))('src/%s imports only from below', (layer, below) => {
  const inside = importsIn(`src/${layer}`).filter(({ path }) => /^(src|shaders|flockwork)\b/.test(path));
  expect(inside.length).toBeGreaterThan(0);
  expect(inside.filter(({ path }) => ![layer, ...below].some((allowed) => path.startsWith(`src/${allowed}/`)))).toEqual(
    [],
  );
});

test.each([
  ['shaders', /^flockwork(\/\w+)?$/],
  ['demos', /^(flockwork(\/\w+)?|three|tweakpane)$/],
])('%s use the public entry points alone', (folder, allowed) => {
  // Scripts run in Node, and may also use its modules and the dev tools.
  const isTool = ({ file, path }) =>
    file.startsWith('demos/scripts/') && /^(node:\w+|playwright|pngjs|vite)$/.test(path);
  expect(
    importsIn(folder).filter(
      (each) => !each.path.startsWith(`${folder}/`) && !allowed.test(each.path) && !isTool(each),
    ),
  ).toEqual([]);
});
