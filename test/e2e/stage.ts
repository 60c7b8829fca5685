import { test as base, expect, type Page } from 'playwright/test';
import { PNG } from 'pngjs';

export const DARK = '#0a0c16';
export const LIGHT = '#f6f4ef';

/** Fails on any error or GPU warning in the page, and on any request that leaves the test server. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => {
      if (['error', 'warning'].includes(message.type()) && !/Failed to load resource|CORS policy/.test(message.text()))
        problems.push(message.text());
    });
    page.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith('http') && hostname !== new URL(baseURL!).hostname) problems.push(request.url());
    });
    await use(page);
    expect(problems).toEqual([]);
  },
});

export async function openStage(page: Page, size?: number[], background = DARK) {
  await page.goto('/test/e2e/stage.html');
  await page.waitForFunction(() => 'mount' in window);
  await dressStage(page, size, background);
}

export async function dressStage(page: Page, size: number[] | undefined, background: string) {
  await page.evaluate(
    ([css, color]) => {
      document.body.style.background = color;
      if (css) Object.assign(canvas.style, { width: `${css[0]}px`, height: `${css[1]}px` });
    },
    [size, background] as const,
  );
}

export async function captureCanvas(page: Page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  return page.screenshot({ clip: (await page.locator('canvas').first().boundingBox())! });
}

/** The share of pixels that clearly differ from the most common colour. */
export function inkOf(screenshot: Buffer) {
  const { data } = PNG.sync.read(screenshot);
  const counts = new Map<number, number>();
  for (let at = 0; at < data.length; at += 4)
    counts.set(data.readUInt32LE(at), (counts.get(data.readUInt32LE(at)) ?? 0) + 1);
  const [paper] = [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
  let inked = 0;
  for (let at = 0; at < data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(data[at + channel]! - ((paper >>> (channel * 8)) & 255)) > 24)) inked++;
  }
  return inked / (data.length / 4);
}

/** Has far more ink than the comparison forgives, so that a blank capture can never pass. */
export async function expectPicture(page: Page, name: string) {
  const screenshot = await captureCanvas(page);
  expect.soft(inkOf(screenshot), name).toBeGreaterThan(0.012);
  expect.soft(screenshot).toMatchSnapshot(`${name}.png`);
}
