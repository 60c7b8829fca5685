import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { expect } from 'playwright/test';
import { PNG } from 'pngjs';
import { publint } from 'publint';
import { freezeAt } from '../../src/hosts/testing/freeze.ts';
import { commitCopy, createApp, pack, PROJECT, serve } from '../package/app.ts';
import { run } from '../support/programs.ts';
import { captureCanvas, inkOf, test } from './stage.ts';

const PEERS = ['react', 'react-dom', 'three'];

/** The bytes that a row of the manual's table of sizes allows. */
function statedSize(row: string) {
  const lines = readFileSync(join(PROJECT, 'docs/embedding.md'), 'utf8').split('\n');
  return (
    1000 *
    Number(
      /(\d+) kB/.exec(lines.find((line) => line.startsWith('| ') && line.includes(row) && line.includes('kB'))!)![1],
    )
  );
}
const inPackage = (path: string) => join(app, 'node_modules/flockwork', path);

// Outside the project, so that nothing is found in its node_modules.
let folder: string, app: string, tarball: Uint8Array, vite, plugin;

test.describe.configure({ timeout: 600_000 });
test.beforeAll(async () => {
  test.setTimeout(600_000);
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'flockwork-')));
  const packed = pack(folder);
  tarball = new Uint8Array(readFileSync(packed));
  app = join(folder, 'from-tarball');
  vite = await createApp(app, packed, [...PEERS, '@types/react']);
  plugin = (await import(pathToFileURL(inPackage('dist/src/hosts/vite/index.js')).href)).flockwork;
});
test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function buildPage(name: string, minify = true) {
  const build = { write: false, minify, rolldownOptions: { input: join(app, `${name}.html`) } };
  const plugins = name === 'compiled' ? [plugin({ checkWgsl: false })] : [];
  return (await vite.build({ root: app, configFile: false, logLevel: 'error', build, plugins })).output;
}

/** The files that a page's scripts are made of, and the gzipped size of those that it loads at the start. */
async function bundleOf(name: string) {
  const chunks = (await buildPage(name)).filter(({ type }) => type === 'chunk');
  const modules: string[] = chunks.flatMap((chunk) =>
    Object.keys(chunk.modules).flatMap((id) => (chunk.modules[id].renderedLength > 0 ? id.replaceAll('\\', '/') : [])),
  );
  const bytes = chunks.reduce((sum, { code, isDynamicEntry }) => sum + (isDynamicEntry ? 0 : gzipSync(code).length), 0);
  console.log(`${name}: ${bytes} bytes gzipped`);
  const later = chunks.flatMap(({ name: chunk, code, isDynamicEntry }) =>
    isDynamicEntry ? [[chunk, gzipSync(code).length]] : [],
  );
  return { modules, bytes, scripts: chunks.length, later: Object.fromEntries(later) };
}

/** Opens a page that must break no rule of the policy, and gives `use` the paths that it asks for. */
async function visit(page, files, name: string, use: (asked: string[]) => Promise<unknown>) {
  const { origin, close } = await serve(files);
  const asked: string[] = [];
  const note = (request) =>
    request.url().endsWith('favicon.ico') || asked.push(request.url().replace(`${origin}/`, ''));
  try {
    page.on('request', note);
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', ({ blockedURI }) => console.error(blockedURI)),
    );
    await page.goto(`${origin}/${name}.html`);
    await use(asked);
  } finally {
    page.off('request', note);
    close();
  }
}

async function frozenPicture(page, tick: number) {
  await freezeAt(page.locator('canvas'), tick);
  const picture = await captureCanvas(page);
  expect(inkOf(picture)).toBeGreaterThan(0.02);
  return picture;
}

/** A built page's picture at a tick. It must ask for its own files, except posters and later scripts, and for nothing else. */
async function pictureOf(page, name: string, tick: number, minify = true) {
  const files = await buildPage(name, minify);
  let picture!: Buffer;
  await visit(page, files, name, async (asked) => {
    picture = await frozenPicture(page, tick);
    const needed = files.filter(({ fileName, isDynamicEntry }) => !isDynamicEntry && !fileName.endsWith('.webp'));
    expect(new Set(asked)).toEqual(new Set(needed.map(({ fileName }) => fileName)));
  });
  return picture;
}

/** The custom part is a gale, so the agents must have left the left of the canvas. */
function expectBlownRight(picture: Buffer) {
  const inkFrom = (left: number) => {
    const quarter = new PNG({ width: 40, height: 100 });
    PNG.bitblt(PNG.sync.read(picture), quarter, left, 0, 40, 100, 0, 0);
    return inkOf(PNG.sync.write(quarter));
  };
  expect(inkFrom(0)).toBe(0);
  expect(inkFrom(160)).toBeGreaterThan(0.05);
}

test('the tarball is clean under publint and are-the-types-wrong', async () => {
  expect((await publint({ pack: { tarball: tarball.buffer }, strict: true })).messages).toEqual([]);
  const { types, problems } = await checkPackage(createPackageFromTarballData(tarball));
  expect(types).toEqual({ kind: 'included' });
  // It is ESM only, with an exports map.
  expect(problems.filter(({ resolutionKind }) => !['node10', 'node16-cjs'].includes(resolutionKind))).toEqual([]);
  expect(readFileSync(inPackage('dist/src/hosts/web/react.js'), 'utf8')).toMatch(/^.use client/);
  expect(readdirSync(inPackage('docs'))).toEqual(readdirSync(join(PROJECT, 'docs')));
});

test("a site's own type check sees whole types, under either module resolution", () => {
  const tsc = [
    join(PROJECT, 'node_modules/typescript/bin/tsc'),
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--allowImportingTsExtensions',
    '--jsx',
    'react-jsx',
  ];
  for (const module of ['preserve', 'nodenext'])
    expect(
      run(
        app,
        process.execPath,
        ...tsc,
        '--module',
        module,
        'types.tsx',
        'custom.ts',
        'element.ts',
        'lite.ts',
        'compiled.ts',
        'compiled-types.d.ts',
      ),
    ).toBe('');
});

test('a server imports every entry and renders the component, with or without `self`', () => {
  for (const globals of ['none', 'self'])
    expect(JSON.parse(run(app, process.execPath, 'server.mjs', globals))).toEqual({
      html: '<canvas class="hero"></canvas>',
      newGlobals: [],
    });
});

test('a site with Boids alone has its stated size, and holds no other effect', async () => {
  for (const name of ['boids', 'element']) {
    const { modules, bytes, scripts } = await bundleOf(name);
    // Up to version 7, Vite cannot build a worker that has an import().
    expect(scripts).toBe(1);
    const effects = modules.flatMap((id) => /flockwork\/dist\/shaders\/(?!common|index)(.+)/.exec(id)?.[1] ?? []);
    expect(effects).toEqual(['boids.js', 'explicit/explicit-form.js', 'explicit/boids.js']);
    expect(modules.some((id) => id.includes('/typegpu/'))).toBe(true);
    expect(bytes).toBeLessThanOrEqual(statedSize('Boids from `flockwork/shaders`'));
  }
});

test('a plain swarm() brings no life, trees, fields, policies, emitters, events, measures or navigation', async () => {
  const { modules } = await bundleOf('custom');
  const found = modules.flatMap(
    (id) =>
      /\/((features\/(life|trees|fields|policies|emitters|events|measures)|parts\/navigation)\/.+)/.exec(id)?.[1] ?? [],
  );
  // The plain options `brain`, `measures` and `ground` need their checks, and a height map with its lattice.
  expect(found.filter((file) => !/\/(tree-node|height-map|lattice|clearance|reduction)\.js$/.test(file))).toEqual([]);
  expect(modules.some((id) => id.includes('/features/search/'))).toBe(true);
});

test('a precompiled site holds the runtime, and neither TypeGPU, the compiler nor a parser of colours', async () => {
  for (const name of ['lite', 'compiled']) {
    const { modules, bytes, later } = await bundleOf(name);
    expect(modules.some((id) => id.endsWith('/runtime/engine.js'))).toBe(true);
    expect(modules.filter((id) => /\/(typegpu|compiler|shaders)\/|culori.*parse/.test(id))).toEqual([]);
    expect(modules.flatMap((id) => /dist\/lite\/(.+)/.exec(id)?.[1] ?? [])).toEqual(
      name === 'lite' ? ['Boids.js', 'Boids.rest.js'] : [],
    );
    expect(bytes).toBeLessThanOrEqual(statedSize('Boids from `flockwork/lite`'));
    if (name !== 'lite') continue;
    console.log('later:', later);
    expect(Object.keys(later).toSorted()).toEqual(['Boids.rest', 'extras']);
    expect(later['Boids.rest']).toBeLessThanOrEqual(statedSize('the rest of Boids'));
    expect(later.extras).toBeLessThanOrEqual(statedSize('the extras'));
  }
});

test('each precompiled effect adds no more than its stated size', async () => {
  const input = join(app, 'one-more.js');
  async function sizeWith(name: string) {
    writeFileSync(input, `import * as lite from 'flockwork/lite'; console.log(lite.mount, lite.Boids, lite.${name});`);
    const build = { write: false, rolldownOptions: { input } };
    const [entry] = (await vite.build({ root: app, configFile: false, logLevel: 'error', build })).output;
    expect(entry.imports).toEqual([]);
    return gzipSync(entry.code).length;
  }
  const base = await sizeWith('Boids');
  for (const name of readdirSync(inPackage('dist/lite')).flatMap((file) => /^[A-Z]\w+(?=\.js)/.exec(file) ?? [])) {
    const added = (await sizeWith(name)) - base;
    console.log(`${name}: ${added} bytes more`);
    expect.soft(added, name).toBeLessThanOrEqual(statedSize('One more'));
  }
});

test('under a strict policy, Boids is the same picture by every way in', async ({ page }) => {
  const minified = await pictureOf(page, 'boids', 5);
  expect((await pictureOf(page, 'boids', 5, false)).equals(minified)).toBe(true);
  expect((await pictureOf(page, 'element', 5)).equals(minified)).toBe(true);
  expect((await pictureOf(page, 'lite', 5)).equals(minified)).toBe(true);
  expect((await pictureOf(page, 'react', 5)).equals(minified)).toBe(true);
  await visit(page, app, 'tag', async (asked) => {
    expect((await frozenPicture(page, 5)).equals(minified)).toBe(true);
    expect(asked.flatMap((path) => /cdn\/([A-Z]\w+)-.*(\.\w+)$/.exec(path)?.slice(1).join('') ?? [])).toEqual([
      'Boids.js',
    ]);
    const scripts = asked.filter((path) => path.endsWith('.js'));
    const bytes = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(join(app, path))).length, 0);
    console.log(`tag: ${bytes} bytes gzipped, in ${scripts.length} files`);
    expect(bytes).toBeLessThanOrEqual(statedSize('Boids from the script tag'));
  });
});

test('without WebGPU a poster shows, and what lies over it stays where it was', async ({ page }) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.gpu;
    console.error = (error) => String(error).includes('WebGPU is not available') || console.warn(error);
  });
  const showsPoster = () => expect.poll(async () => inkOf(await captureCanvas(page))).toBeGreaterThan(0.02);
  await visit(page, await buildPage('lite'), 'lite', showsPoster);
  await visit(page, app, 'over', async (asked) => {
    const boxes = () => Promise.all(['.hero', 'h1', 'button', 'p'].map((each) => page.locator(each).boundingBox()));
    const before = await boxes();
    await page.evaluate(`import('/node_modules/flockwork/dist/cdn/flockwork.js')`);
    await expect.poll(() => asked.filter((path) => path.endsWith('.webp'))).toEqual([expect.stringMatching(/Boids/)]);
    expect([await page.locator('canvas').boundingBox(), ...(await boxes())]).toEqual([before[0], ...before]);
    // Playwright refuses to click what is covered.
    await page.locator('button').click({ timeout: 5000 });
    await page.evaluate(() => document.querySelectorAll('[slot]').forEach((each) => each.remove()));
    await showsPoster();
  });
});

test('a WGSL part of its own works from the tarball, minified, and from a git URL on the dev server', async ({
  page,
}) => {
  const minified = await pictureOf(page, 'custom', 150);
  expectBlownRight(minified);
  expect((await pictureOf(page, 'compiled', 150)).equals(minified)).toBe(true);
  await visit(page, app, 'whole', async () => expect((await frozenPicture(page, 150)).equals(minified)).toBe(true));

  const root = join(folder, 'from-git');
  const { createServer } = await createApp(root, commitCopy(join(folder, 'repository')), PEERS);
  expect(JSON.parse(run(root, process.execPath, 'server.mjs')).html).toContain('<canvas');
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  try {
    await page.goto(`${(await server.listen()).resolvedUrls.local[0]}custom.html`);
    await freezeAt(page.locator('canvas'), 150);
    expect((await captureCanvas(page)).equals(minified)).toBe(true);
  } finally {
    await page.goto('about:blank');
    await server.close();
  }
});

test('an edit to a precompiled swarm reaches the page, and the agents carry on', async ({ page }) => {
  const options = { root: app, configFile: false, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } };
  const server = await vite.createServer({ ...options, plugins: [plugin({ checkWgsl: false })] });
  const [file, sim] = [join(app, 'blown.ts'), `document.querySelector('canvas')[Symbol.for('flockwork.view')].sim`];
  const source = readFileSync(file, 'utf8');
  const places = () => page.evaluate<number[]>(`${sim}.read().then(({ pos }) => [...pos])`);
  try {
    await page.goto(`${(await server.listen()).resolvedUrls.local[0]}compiled.html`);
    await freezeAt(page.locator('canvas'), 150);
    const before = await places();
    writeFileSync(file, source.replace('vec2f(input.wind', 'vec2f(-input.wind').replace('wind: 50', 'wind: 60'));
    await expect.poll(() => page.evaluate(`${sim}.props.wind`)).toBe(60);
    expect(await places()).toEqual(before);
    await page.evaluate(`${sim}.step(600)`);
    expect(Math.max(...(await places()).filter((_, at) => at % 2 === 0))).toBeLessThan(1);
  } finally {
    writeFileSync(file, source);
    await page.goto('about:blank');
    await server.close();
  }
});
