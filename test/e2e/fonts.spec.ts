import { readdirSync, readFileSync } from 'node:fs';
import { expect, type Page } from 'playwright/test';
import { errorsOf, tickOf } from './spy.ts';
import { openStage, test } from './stage.ts';

// Playwright ships an icon font, whose glyphs no system font has. This one is a wide dash.
const FOLDER = 'node_modules/playwright-core/lib/vite/traceViewer';
const FONT = readFileSync(`${FOLDER}/${readdirSync(FOLDER).find((name) => name.endsWith('.ttf'))}`);
const DASH = '\ueaba';
const face = (family: string, file: string) => `@font-face { font-family: ${family}; src: url(/${file}.ttf) }`;

test.beforeEach(async ({ page }) => {
  await page.route('**/icons.ttf', (route) => route.fulfill({ body: FONT }));
  await page.route('**/missing.ttf', (route) => route.fulfill({ status: 404 }));
  await page.route('**/endless.ttf', () => {});
  await openStage(page, [64, 32]);
  await page.evaluate(() => {
    window.isDash = ({ halfSize: [x, y] }) => x > y * 5;
    window.areaOf = ({ distances }) => distances.filter((distance) => distance < 0).length;
  });
});

const drawsDash = (page: Page, font: string) =>
  page.evaluate(async ([text, font]) => isDash(await textOutline(text, { font, size: 64 })), [DASH, font]);

test('the browser parses the font, with or without a size', async ({ page }) => {
  const same = [
    ['650 serif', '650 100px serif'],
    ['oblique serif', 'oblique 100px serif'],
    ['oblique 20deg bolder Times New Roman, serif', 'oblique 20deg bolder 100px "Times New Roman", serif'],
    ['small-caps condensed "No 12px Such", monospace', 'small-caps condensed 100px monospace'],
    [' BOLD\tserif ', 'bold 100px serif'],
    ['bold 1px/2 serif', 'bold 100px serif'],
    ['var(--weight) var(--family, monospace)', 'bold 100px monospace'],
  ];
  const { areas, upright, large } = await page.evaluate(async (pairs) => {
    document.body.style.setProperty('--weight', 'bold');
    const area = async (font) => areaOf(await textOutline('Hill', { font, size: 64 }));
    return {
      areas: await Promise.all(pairs.map((fonts) => Promise.all(fonts.map(area)))),
      upright: await area('serif'),
      large: await Promise.all(['150% serif', 'large serif', '2vw serif'].map(area)),
    };
  }, same);
  areas.forEach(([bare, sized], at) => expect.soft(bare, same[at]![0]).toBe(sized));
  expect([areas[0][0], areas[1][0]]).not.toContain(upright);
  for (const area of large) expect(area / upright).toBeCloseTo(1, 0.5);
  for (const [text, font, message] of [
    ['a', '12px', /"12px" is not a font/],
    ['a', 7, /The font is 7/],
    ['a'.repeat(1e5), 'serif', /length is 100,000.*at most 10,000/],
  ])
    await expect(page.evaluate(([text, font]) => textOutline(text, { font }), [text, font])).rejects.toThrow(message);
});

test('a font that fails or never arrives leaves the text to the next in the list', async ({ page }) => {
  await page.addStyleTag({ content: face('Gone', 'missing') + face('Slow', 'endless') + face('Icons', 'icons') });
  expect(await drawsDash(page, 'serif')).toBe(false);
  expect(await drawsDash(page, 'Gone, Icons')).toBe(true);
  expect(await drawsDash(page, 'Slow, Icons')).toBe(true);
});

test('an outline follows a font that a script adds, and the direction of the page', async ({ page }) => {
  await page.evaluate(async (text) => {
    window.outline = await textOutline(text, { font: 'Added, serif', size: 64 });
    window.asked = await textOutline('I.', { size: 64 });
    window.before = asked.distances.join();
    document.fonts.add(await new FontFace('Added', 'url(/icons.ttf)').load());
  }, DASH);
  await expect.poll(() => page.evaluate(() => isDash(outline))).toBe(true);
  expect(await page.evaluate(() => asked.distances.join() === before)).toBe(true);
  await page.evaluate(() => (document.dir = 'rtl'));
  await expect.poll(() => page.evaluate(() => asked.distances.join() === before)).toBe(false);
});

for (const form of ['Particles', 'a formation'])
  test(`a still of text in ${form} is made again when its @font-face arrives late`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.addStyleTag({ content: face('Gone', 'missing') });
    await page.evaluate(
      ([text, form]) => {
        window.errors = [];
        const words = { text, font: 'Gone, Late, serif' };
        const [definition, props] =
          form === 'Particles'
            ? [shaders.Particles, { count: 500, shape: { type: 'text', ...words } }]
            : [swarm({ count: 500, maxSpeed: 3, steer: [formation(words)] }), {}];
        return (window.view = mount(canvas, definition, { props, onError: ({ message }) => errors.push(message) }))
          .ready;
      },
      [DASH, form],
    );
    const height = () =>
      page.evaluate(async () => {
        const { pos, count } = await view.sim.read();
        const ys = pos.filter((_, at) => at % (pos.length / count) === 1);
        return Math.max(...ys) - Math.min(...ys);
      });
    expect([await tickOf(page), (await height()) > 0.5]).toEqual([120, true]);
    await page.addStyleTag({ content: face('Late', 'icons') });
    await expect.poll(height).toBeLessThan(0.3);
    expect(await errorsOf(page)).toEqual([]);
  });

const inFrame = (css: string) => `<!doctype html><html dir="rtl"><style>${css}</style><body style="--face: Inner">`;

/** Adds a frame that has the page's origin, and names its document `inner`. */
const addFrame = (page: Page, css: string) =>
  page.evaluate(async (srcdoc) => {
    const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { srcdoc }));
    await new Promise((resolve) => frame.addEventListener('load', resolve));
    window.inner = frame.contentDocument;
  }, inFrame(css));

for (const form of ['Particles', 'a formation', 'a prop of a formation'])
  test(`text in ${form} starts in the font of the frame that its canvas is in`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await addFrame(page, face('Inner', 'icons'));
    const [height, tick] = await page.evaluate(
      async ([text, form]) => {
        const words = { text, font: 'var(--face, serif)' };
        const formed = (shape, props) => swarm({ count: 500, maxSpeed: 3, props, steer: [formation(shape)] });
        const [definition, props] = {
          Particles: [shaders.Particles, { count: 500, shape: { type: 'text', ...words } }],
          'a formation': [formed(words, {}), {}],
          'a prop of a formation': [formed(prop('words'), { words: shapesProp(words) }), {}],
        }[form];
        const view = mount(inner.body.appendChild(canvas), definition, { props });
        await view.ready;
        const [{ pos, count }, { tick }] = await Promise.all([view.sim.read(), view.sim.stats()]);
        const ys = pos.filter((_, at) => at % (pos.length / count) === 1);
        return [Math.max(...ys) - Math.min(...ys), tick];
      },
      [DASH, form],
    );
    expect(tick).toBeGreaterThanOrEqual(120);
    expect(height).toBeLessThan(0.3);
  });

test('an outline follows its canvas into a frame, with its direction and late fonts, and out again', async ({
  page,
}) => {
  await addFrame(page, '');
  await page.evaluate(async (text) => {
    window.outline = await textOutline(text, { font: 'Late, serif', size: 64, canvas });
    window.asked = await textOutline('I.', { size: 64, canvas });
    window.before = asked.distances.join();
    inner.body.append(canvas);
  }, DASH);
  const looks = () => page.evaluate(() => ({ dash: isDash(outline), turned: asked.distances.join() !== before }));
  await expect.poll(looks).toEqual({ dash: false, turned: true });
  await page.frames()[1]!.addStyleTag({ content: face('Late', 'icons') });
  await expect.poll(looks).toEqual({ dash: true, turned: true });
  await page.evaluate(() => document.querySelector('iframe').remove());
  await expect.poll(looks).toEqual({ dash: false, turned: false });
});
