import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { swarm } from 'flockwork';
import { Marked, type Tokens } from 'marked';
import { expect, test } from 'vitest';
import { start } from './support/gpu.ts';
import { writeFiles } from './support/manual.ts';
import { expectClose } from './support/numbers.ts';

const PAGES = ['README.md', 'CONTRIBUTING.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);

function tokensOf(page: string, ...types: string[]) {
  const [marked, found] = [new Marked(), [] as Tokens.Generic[]];
  void marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

const anchorsOf = (page: string) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link and picture in the manual leads somewhere', () => {
  const broken = PAGES.flatMap((page) =>
    tokensOf(page, 'link', 'image').flatMap(({ href }) => {
      const [file, anchor] = href.split('#');
      const target = file ? join(dirname(page), file) : page;
      const found = /^https?:/.test(href) || (existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)));
      return found ? [] : [`${page}: ${href}`];
    }),
  );
  expect(broken).toEqual([]);
});

test("the package holds the manual's pictures", () => {
  const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
  const pictures = PAGES.flatMap((page) => tokensOf(page, 'image').map(({ href }) => join(dirname(page), href)));
  expect(pictures.length).toBeGreaterThan(20);
  expect(pictures.filter((path) => !files.some((folder) => path.startsWith(join(folder, '/'))))).toEqual([]);
});

test('the README lists every page', () => {
  expect(tokensOf('README.md', 'link').map(({ href }) => href)).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

test("CONTRIBUTING.md's force and feature work as they are printed", async () => {
  const [folder, added] = [resolve('.cache/contributing'), {}];
  for (const { lang, text } of tokensOf('CONTRIBUTING.md', 'code')) {
    const path = lang.split(' ')[1];
    const code = text.replaceAll(/'(\.[^']+)'/g, (_, from) => JSON.stringify(resolve(dirname(path), from)));
    writeFiles(folder, { [path]: code });
    Object.assign(added, await import(/* @vite-ignore */ join(folder, path)));
  }
  const { brake, travelled } = added;
  const sim = await start(swarm({ steer: [brake({ rate: 6 })], columns: { earlier: travelled() } }));
  await sim.load({ pos: [1, 0.5], vel: [0.12, 0] });
  await sim.step(2);
  const agents = await sim.read();
  expectClose([agents.vel[0], agents.travelled[0]], [0.0972, (0.108 + 0.0972) / 60], 1e-7);
});
