import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Definition } from 'flockwork';
import { chromiumLaunchOptions, freezeAt } from 'flockwork/testing';
import { chromium, type Browser, type Page } from 'playwright';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { shownKeys } from '../../demos/effect/link.ts';
import { EXHIBITS, NIGHT, type Props, type Scene } from '../../demos/effect/presets.ts';
import { snippetsFor, type Picture, type Snippets } from '../../demos/effect/snippets.ts';
import { defaultChild } from '../../demos/effect/state.ts';
import { createApp, pack, serve } from './app.ts';

type Form = keyof Snippets;
const FORMS: readonly Form[] = ['js', 'element', 'react', 'tag'];
/** Both are green, which nothing else is in the examples that use them. */
const [PHOTO, POSTER] = ["Jo's photo #1.png", 'saved-poster.png'];

interface Example {
  readonly name: string;
  readonly definition: Definition;
  readonly scene: Scene;
  /** The forms that are played. All of them are opened without WebGPU, which needs no compile. */
  readonly played: readonly Form[];
  readonly picture?: Picture;
  readonly poster?: string;
}

/** Each control at a value that is not its default. */
function allMoved(definition: Definition): Props {
  const moved = shownKeys(definition).map((key) => {
    const { ui, default: usual } = definition.props[key]!;
    const { type, min, max, options } = ui!;
    if (type === 'select') return [key, options!.findLast(({ value }) => value !== usual)!.value];
    if (type === 'range') return [key, usual === max ? min : max];
    return [key, { color: 'rgb(255 128 0 / 90%)', toggle: !usual, text: '12', matrix: [[0.5]] }[type!]];
  });
  return Object.fromEntries(moved);
}

function special(effect: string, kind: string, more: Partial<Example>, props: Props = {}): Example {
  const { definition } = EXHIBITS.find((each) => each.definition.name === effect)!;
  return { name: `${effect} with ${kind}`, definition, scene: { props, background: NIGHT }, played: FORMS, ...more };
}

const EXAMPLES: Example[] = [
  ...EXHIBITS.flatMap(({ definition, presets }, first) => {
    const svg = defaultChild(definition);
    const shared = { definition, ...(svg && { picture: { svg } }) };
    const scenes = Object.entries(presets);
    return [
      // The presets share out the forms, so that each preset is played, and each effect in every form.
      ...scenes.map(([preset, scene], at) => ({
        ...shared,
        name: `${definition.name} as ${preset}`,
        scene,
        played: FORMS.filter(
          (_, form) => (first + form) % 4 === at % 4 || (at === 0 && (first + form) % 4 >= scenes.length),
        ),
      })),
      {
        ...shared,
        name: `${definition.name} with every control moved`,
        scene: { props: allMoved(definition), background: NIGHT },
        played: [],
      },
    ];
  }),
  ...['Boids', 'ParticleField', 'Particles', 'Morph'].map((name) =>
    special(name, 'a file', { picture: { file: PHOTO } }),
  ),
  special('Boids', 'a saved poster', { poster: POSTER, played: [] }),
  special('Particles', 'awkward words', {}, { text: `a'"\\</script>\n<!--&amp;\${x}` }),
];

/** Software draws only a few agents in good time. */
function propsOf({ definition, scene: { props } }: Example): Props {
  return Number(props['count'] ?? definition.props['count']?.default) > 500 ? { ...props, count: 500 } : props;
}

let folder: string, browser: Browser, server: Awaited<ReturnType<typeof serve>>;

/** Writes a page for each form, and gives those that need a bundler. */
function paste(site: string, example: Example, id: number): string[] {
  const { definition, scene, picture, poster } = example;
  const code = snippetsFor(definition, { ...scene, props: propsOf(example) }, picture, poster);
  writeFileSync(join(site, `${id}.jsx`), code.react);
  const bodies = {
    ...code,
    js: `<script type="module">${code.js}</script>`,
    react: `<main></main><script type="module">
      import { createElement } from 'react';
      import { createRoot } from 'react-dom/client';
      import Hero from './${id}.jsx';
      createRoot(document.querySelector('main')).render(createElement(Hero));
    </script>`,
  };
  const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="margin:0">';
  for (const form of FORMS) writeFileSync(join(site, `${id}-${form}.html`), `${head}${bodies[form]}</body>`);
  return FORMS.filter((form) => form !== 'tag').map((form) => join(site, `${id}-${form}.html`));
}

beforeAll(async () => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'flockwork-')));
  const site = join(folder, 'site');
  const { build } = await createApp(site, pack(folder), ['react', 'react-dom']);
  // The copied code does not ask for it.
  rmSync(join(site, 'node_modules/typegpu'), { recursive: true });
  const green = new PNG({ width: 32, height: 32 });
  for (let y = 4; y < 28; y++) green.data.fill(Buffer.of(0, 255, 0, 255), (y * 32 + 4) * 4, (y * 32 + 28) * 4);
  for (const file of [PHOTO, POSTER]) writeFileSync(join(site, file), PNG.sync.write(green));
  const input = EXAMPLES.flatMap((example, id) => paste(site, example, id));
  await build({ root: site, base: './', configFile: false, logLevel: 'error', build: { rolldownOptions: { input } } });
  [browser, server] = await Promise.all([chromium.launch(chromiumLaunchOptions()), serve(site)]);
}, 900_000);
afterAll(async () => {
  await browser?.close();
  server?.close();
  rmSync(folder, { recursive: true, force: true });
});

async function pixelsOf(page: Page): Promise<number[]> {
  const { data } = PNG.sync.read(await page.screenshot());
  return Array.from({ length: data.length / 4 }, (_, at) => data.readUIntBE(at * 4, 3));
}
const isGreen = (color: number): boolean => ((color >> 8) & 255) > 60 + Math.max(color >> 16, color & 255);

async function expectToShow(example: Example, forms: readonly Form[], hasGpu: boolean): Promise<void> {
  // The copied code has a style attribute.
  const page = await browser.newPage({ viewport: { width: 240, height: 136 }, bypassCSP: true });
  const problems: string[] = [];
  page.on('pageerror', ({ message }) => problems.push(message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
  if (!hasGpu) await page.addInitScript(() => delete Navigator.prototype.gpu);
  const { picture, poster, definition } = example;
  // A picture that is a shape needs the GPU. A child stands in for the poster.
  const showsGreen = poster || (picture && 'file' in picture && (hasGpu || !('picture' in definition.props)));

  for (const form of forms) {
    await page.goto(`${server.origin}/${form === 'tag' ? '' : 'dist/'}${EXAMPLES.indexOf(example)}-${form}.html`);
    const canvas = page.locator('canvas');
    const viewed = () =>
      canvas.evaluate((each) => {
        const { status, props } = each[Symbol.for('flockwork.view')] ?? {};
        return JSON.stringify({ status, props });
      });
    if (hasGpu) {
      await freezeAt(canvas, 0);
      await canvas.evaluate(async (each) => {
        const { sim } = each[Symbol.for('flockwork.view')];
        sim.click({ x: 0.5, y: 0.5 });
        await sim.step(10);
        await sim.draw();
      });
    }
    const patience = { timeout: 20_000, message: form };
    await expect
      .poll(async () => JSON.parse(await viewed()), patience)
      .toMatchObject({ status: hasGpu ? 'ready' : 'fallback', props: propsOf(example) });
    const detail = (pixels: number[]): number => (showsGreen ? pixels.filter(isGreen).length : new Set(pixels).size);
    await expect.poll(async () => detail(await pixelsOf(page)), patience).toBeGreaterThan(20);
    expect(problems.splice(0), form).toEqual(hasGpu ? [] : [expect.stringContaining('WebGPU is not available')]);
  }
  await page.close();
}

test.each(EXAMPLES.map((example) => [example.name, example] as const))(
  'the code copied from %s runs as pasted, in a site that installed the tarball',
  async (_, example) => {
    await expectToShow(example, FORMS, false);
    if (example.played.length > 0) await expectToShow(example, example.played, true);
  },
  300_000,
);
