import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { expect } from 'playwright/test';
import { build, loadConfigFromFile } from 'vite';
import { npm } from '../support/programs.ts';
import { button, clipboardOf, downloadFrom, expectNoSideScroll, openPaused, propsOf, serving } from './gallery.ts';
import { captureCanvas, inkOf, test } from './stage.ts';

test.use({ viewport: { width: 360, height: 560 }, permissions: ['clipboard-read', 'clipboard-write'] });

test('the built site has every page, each with a picture, and runs from a sub-path', async ({ page, request }) => {
  npm(process.cwd(), 'run', 'site', '--', '--outDir', '../.cache/e2e-site', '--logLevel', 'error');
  await serving('.cache/e2e-site', async (site) => {
    const missing: string[] = [];
    page.on('response', (response) => response.status() >= 400 && missing.push(response.url()));
    await openPaused(page, site);
    await page.addStyleTag({ content: 'header { background: black } header div { visibility: hidden }' });
    expect(inkOf(await captureCanvas(page))).toBeGreaterThan(0.3);
    await expectNoSideScroll(page);

    const cards = await page.locator('li a').evaluateAll((links) =>
      Promise.all(
        links.map(async (link) => {
          const image = Object.assign(link.querySelector('img')!, { loading: 'eager' });
          await image.decode();
          return { href: link.href, width: image.naturalWidth };
        }),
      ),
    );
    const folders = readdirSync('demos', { recursive: true, encoding: 'utf8' }).flatMap(
      (file) => /^(\w+).index\.html$/.exec(file)?.[1] ?? [],
    );
    expect(new Set(cards.map(({ href }) => new URL(href).pathname))).toEqual(
      // The docs have a button, and force/ only leads on to the playground.
      new Set(folders.filter((name) => !['docs', 'force'].includes(name)).map((name) => `/some/where/${name}/`)),
    );
    for (const { href, width } of cards) {
      expect(width).toBeGreaterThanOrEqual(960);
      const scripts = [...(await (await request.get(href)).text()).matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)];
      expect(scripts.length, href).toBeGreaterThan(1);
      for (const [, path] of scripts) await expect(await request.get(new URL(path!, href).href)).toBeOK();
    }

    await expect(page.locator('#use')).toContainText('npm pack');
    const source = await downloadFrom(page, () => page.getByRole('link', { name: 'Download the source' }).click());
    expect(Object.keys(unzipSync(source.bytes))).toEqual(
      expect.arrayContaining(['package-lock.json', 'src/index.ts', 'LICENSE'].map((path) => `flockwork/${path}`)),
    );
    await page.getByRole('link', { name: 'Docs', exact: true }).first().click();
    await expect(page.locator('main img').first()).not.toHaveJSProperty('naturalWidth', 0);
    await page.locator('main a[href*="?page="]').first().click();
    await expect(page).toHaveTitle(/^(?!Docs).+ · flockwork$/);
    await expectNoSideScroll(page);

    await page.goto(`${site}force/`);
    await expect(page).toHaveURL(`${site}playground/`);
    await expect(page.locator('#verdict')).toHaveText('Running.');
    await page.getByRole('link', { name: '← flockwork' }).click();

    await page.getByRole('link', { name: 'FloatingParticles' }).click();
    await button(page, 'Pause').click();
    await expect.poll(async () => inkOf(await captureCanvas(page))).toBeGreaterThan(0.01);
    await page.getByRole('link', { name: '← flockwork' }).click();
    await expect(page).toHaveURL(site);
    expect(missing).toEqual([]);
  });
});

test('copied code runs as pasted, in the three forms for a bundler, and its text stays text', async ({ page }) => {
  const text = `a'"\\</script><!--&amp;\${x}`;
  const cases = {
    word: `?effect=Particles&count=900&size=4&colorA=ff8000&text=${encodeURIComponent(text)}`,
    child: '?effect=ParticleField&count=800&particleShape=square',
  };
  const folder = resolve('.cache/e2e-pasted');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const write = (name: string, body: string) =>
    writeFileSync(
      `${folder}/${name}.html`,
      `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">${body}</body>`,
    );
  const expected = new Map<string, object>();
  for (const [name, query] of Object.entries(cases)) {
    await openPaused(page, `/demos/effect/${query}`);
    await button(page, 'Copy code').click();
    const copy = async (form: string) => {
      await page.getByRole('radio', { name: form }).check();
      await page.locator('#copy').click();
      expected.set(`${name}-${form}`, await propsOf(page));
      await expect.poll(() => clipboardOf(page)).toBe(await page.locator('#snippet').textContent());
      return clipboardOf(page);
    };
    write(`${name}-JavaScript`, `<script type="module">${await copy('JavaScript')}</script>`);
    write(`${name}-Element`, await copy('Element'));
    writeFileSync(`${folder}/${name}.jsx`, await copy('React'));
    write(
      `${name}-React`,
      `<main></main><script type="module">
        import { createElement } from 'react';
        import { createRoot } from 'react-dom/client';
        import Hero from './${name}.jsx';
        createRoot(document.querySelector('main')).render(createElement(Hero));
      </script>`,
    );
  }
  expect(expected.get('word-React')).toMatchObject({ text, count: 900 });
  await page.goto('about:blank');

  const input = [...expected.keys()].map((name) => `${folder}/${name}.html`);
  const { plugins, resolve: aliases } = (await loadConfigFromFile({ command: 'build', mode: 'production' }))!.config;
  await build({
    root: folder,
    configFile: false,
    plugins,
    resolve: aliases,
    logLevel: 'error',
    base: './',
    build: { rolldownOptions: { input } },
  });
  await page.setViewportSize({ width: 200, height: 120 });
  await serving(`${folder}/dist`, async (site) => {
    for (const [name, props] of expected) {
      await page.goto(`${site}${name}.html`);
      await page.waitForFunction(() => shown()?.sim);
      await expect.poll(async () => inkOf(await page.screenshot()), name).toBeGreaterThan(0.01);
      expect(await propsOf(page), name).toEqual(props);
    }
  });
});

test('the benchmark measures this adapter, can be cancelled, and gives JSON', async ({ page }) => {
  await page.goto('/demos/bench/');
  await expect(page.locator('#adapter')).toContainText(/swiftshader.*software/i);
  await button(page, 'Run').click();
  await button(page, 'Cancel').click();
  await expect(page.getByRole('status')).toHaveText('Cancelled.');

  await button(page, 'Run again').click();
  await expect(page.getByRole('status')).toHaveText(/^Done/, { timeout: 150_000 });
  await button(page, 'Copy as JSON').click();
  const { adapter, complete, rows } = JSON.parse(await clipboardOf(page));
  const results = rows.filter(({ library }) => library === 'flockwork');
  expect(rows.filter(({ library }) => library === 'baseline')).toHaveLength(results.length);
  expect([adapter, complete]).toEqual([expect.stringMatching(/swiftshader/i), true]);
  expect(results.map(({ name }) => name)).toEqual(['1,024', '4,096', '16,384', '65,536'].slice(0, results.length));
  await expect(page.locator('tbody tr')).toHaveCount(results.length);
  // It ends at the first slow tick, whichever that is.
  expect(results.at(-1).tickMs).toBeGreaterThan(16.6);
  for (const { tickMs } of results.slice(0, -1)) expect(tickMs).toBeLessThanOrEqual(16.7);
  for (const { frameMs } of results) expect(frameMs).toBeGreaterThan(0);
  await expectNoSideScroll(page);
});

test("the benchmark's full report times the peer too, and asks no other host for anything", async ({
  page,
  baseURL,
}) => {
  const elsewhere: string[] = [];
  await page.route(
    ({ origin }) => origin !== baseURL,
    (route) => (elsewhere.push(route.request().url()), route.abort()),
  );
  // The peer has a TypeGPU of its own, which notices ours.
  await page.addInitScript(() => {
    const { warn } = console;
    console.warn = (text) => String(text).includes('duplicate TypeGPU') || warn(text);
  });
  await page.goto('/demos/bench/?only=Boids, memory');
  await button(page, 'Full report').click();
  await expect(page.getByRole('status')).toHaveText(/^Done/, { timeout: 150_000 });
  await button(page, 'Copy as JSON').click();
  const { complete, rows, targets } = JSON.parse(await clipboardOf(page));
  expect([complete, elsewhere]).toEqual([true, []]);
  expect(rows.map(({ library, dispatches }) => [library, dispatches])).toEqual([
    ['flockwork', 5],
    ['shaders', 4],
  ]);
  expect(targets.filter(({ value }) => value > 0)).toHaveLength(6);
});
