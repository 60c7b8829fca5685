import { expect } from 'playwright/test';
import { tickOf } from './spy.ts';
import { captureCanvas, inkOf, openStage, test } from './stage.ts';

test('plays by itself, pauses, redraws a paused change, and plays again', async ({ page }) => {
  await openStage(page, [160, 90]);
  await page.evaluate(() => (window.view = mount(canvas, shaders.Boids, { props: { count: 200, size: 6 } })).ready);
  await expect.poll(() => tickOf(page)).toBeGreaterThan(5);

  await page.evaluate(() => view.pause());
  const [tick, before] = [await tickOf(page), await captureCanvas(page)];
  await page.evaluate(() => view.set({ colorA: 'gold' }));
  await expect.poll(async () => (await captureCanvas(page)).equals(before)).toBe(false);
  expect(await tickOf(page)).toBe(tick);

  await page.evaluate(() => view.play());
  await expect.poll(() => tickOf(page)).toBeGreaterThan(tick);
});

test('the flock scatters from a real pointer', async ({ page }) => {
  await openStage(page, [160, 80]);
  await page.evaluate(async () => {
    canvas.style.margin = '100px';
    await (window.view = mount(canvas, shaders.Boids, { props: { count: 400 }, autoplay: false })).ready;
    await view.sim.load({
      pos: Array.from({ length: 400 }, (_, i) => [0.4 + (i % 20) / 100, 0.4 + Math.floor(i / 20) / 100]).flat(),
    });
  });
  await page.mouse.move(140, 140);
  await page.evaluate(() => view.play());
  await expect.poll(() => tickOf(page), { intervals: [50] }).toBeGreaterThan(70);
  const { nearest, excited } = await page.evaluate(async () => {
    const { pos, agit } = await view.sim.read();
    const distances = Array.from(agit, (_, i) => Math.hypot(pos[2 * i] - 0.5, pos[2 * i + 1] - 0.5));
    return { nearest: Math.min(...distances), excited: Math.max(...agit) };
  });
  expect(nearest).toBeGreaterThan(0.08);
  expect(excited).toBeGreaterThan(0.1);
});

test.describe('at a pixel ratio of 2', () => {
  test.use({ deviceScaleFactor: 2 });

  test('it draws device pixels, follows CSS, and survives being hidden', async ({ page }) => {
    await openStage(page, [100, 50]);
    await page.evaluate(() => {
      canvas.style.display = 'none';
      return (window.view = mount(canvas, shaders.Boids, { props: { count: 300, size: 6 }, autoplay: false })).ready;
    });
    const sizes = () => page.evaluate(() => [canvas.width, canvas.height, view.sim.texture.width]);
    await page.evaluate(() => (canvas.style.display = 'block'));
    await expect.poll(sizes).toEqual([200, 100, 200]);
    await page.evaluate(() => (canvas.style.width = '70px'));
    await expect.poll(sizes).toEqual([140, 100, 140]);
    await expect.poll(async () => inkOf(await captureCanvas(page))).toBeGreaterThan(0.05);
  });

  test('a canvas with no CSS size keeps the size it had', async ({ page }) => {
    await openStage(page);
    await page.evaluate(() => (window.view = mount(canvas, shaders.Boids, { props: { count: 10 } })).ready);
    await expect.poll(() => tickOf(page)).toBeGreaterThan(5);
    expect(await page.evaluate(() => [canvas.clientWidth, canvas.clientHeight, canvas.width])).toEqual([300, 150, 600]);
  });
});

test('a view destroyed while it starts leaves the canvas to the next', async ({ page }) => {
  await openStage(page, [160, 90]);
  const first = await page.evaluate(async () => {
    const early = mount(canvas, shaders.Boids);
    early.destroy();
    early.destroy();
    const view = mount(canvas, shaders.Boids, { autoplay: false });
    view.set({ count: 150, size: 6 });
    await Promise.all([early.ready, view.ready]);
    return { sim: early.sim, count: (await view.sim.read()).count };
  });
  expect(first).toEqual({ sim: undefined, count: 150 });
  expect(inkOf(await captureCanvas(page))).toBeGreaterThan(0.02);
});

test('what cannot start is reported once, and bad arguments throw', async ({ page }) => {
  await openStage(page, [16, 16]);
  const heard = await page.evaluate(async () => {
    const errors = [];
    const hear = (error) => errors.push(error.message);
    await (window.view = mount(canvas, shaders.Boids, { props: { count: 1e10 }, onError: hear })).ready.catch(() => {});
    for (const args of [
      [null, shaders.Boids],
      [canvas, {}],
      [canvas, shaders.Boids, { props: { size: NaN } }],
      [canvas, shaders.Boids, { autoPlay: true }],
      [canvas, shaders.Boids, { fallback: true }],
      [canvas, shaders.Boids, { onError: 'log' }],
      [canvas, shaders.Boids, { device: requestDevice() }],
      [canvas, shaders.Boids, { adaptive: { min: 2 } }],
    ]) {
      try {
        mount(...args);
      } catch (error) {
        hear(error);
      }
    }
    return errors;
  });
  const expected = [
    /cannot hold 10,000,000,000 agents.*limit/,
    /<canvas>/,
    /defineShader/,
    /"size" is NaN/,
    /Did you mean "autoplay"/,
    /fallback is true. Give a URL/,
    /onError is "log"/,
    /device is a Promise/,
    /adaptive's min is 2/,
  ];
  expect(heard).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));

  // None of those took the canvas from the first view, which other props can still start.
  expect(await page.evaluate(() => view.status)).toBe('fallback');
  expect(await page.evaluate(() => (view.set({ count: 5 }), view.ready.then(() => view.sim.props.count)))).toBe(5);
});
