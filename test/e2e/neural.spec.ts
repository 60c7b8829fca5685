import { readFileSync } from 'node:fs';
import { expect } from 'playwright/test';
import { captureCanvas, inkOf, test } from './stage.ts';

// With reduced motion the flock holds still, which leaves a software adapter to the training.
test.use({ viewport: { width: 360, height: 700 }, contextOptions: { reducedMotion: 'reduce' } });

test('the neural page trains, saves and opens weights, and renders a video', async ({ page }) => {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const save = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), button('Save').click()]);
    return JSON.parse(readFileSync(await download.path(), 'utf8'));
  };
  await page.goto('/demos/neural/');
  await expect.poll(async () => inkOf(await captureCanvas(page))).toBeGreaterThan(0.01);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const untrained = await save();

  await button('Train').click();
  await button('Pause').click();
  await expect(page.getByRole('status')).toHaveText(/^Generation \d: mean 0\.\d\d/);
  await expect(page.locator('polyline.mean')).toHaveAttribute('points', /^46\.5,1\d\d/);
  expect((await save()).head).not.toEqual(untrained.head);

  await page.locator('#open').setInputFiles('test/policy/samples/pytorch.safetensors');
  await expect(page.getByRole('alert')).toContainText('no layer "dense1"');
  await page.locator('#open').setInputFiles('test/policy/samples/flax.safetensors');
  await expect(page.getByRole('status')).toContainText('flax.safetensors');

  await button('Use the trained ones').click();
  await page.getByLabel('Length of the video').selectOption('1 second');
  await button('Render a video').click();
  await expect(page.getByRole('link', { name: 'Download it' })).toBeVisible();
  const { duration, inks, moved, ground } = await page.locator('video').evaluate(async (video: HTMLVideoElement) => {
    await video.play();
    video.pause();
    const context = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext('2d', {
      willReadFrequently: true,
    })!;
    const lit = [];
    for (const seconds of [0.1, 0.9]) {
      video.currentTime = seconds;
      await new Promise((resolve) => video.addEventListener('seeked', resolve, { once: true }));
      context.drawImage(video, 0, 0);
      const { data } = context.getImageData(0, 0, video.videoWidth, video.videoHeight);
      lit.push(Array.from({ length: data.length / 4 }, (_, pixel) => data[pixel * 4 + 1]! > 80));
    }
    const share = (flags: boolean[]) => flags.filter(Boolean).length / flags.length;
    return {
      duration: video.duration,
      ground: context
        .getImageData(0, 0, video.videoWidth, 64)
        .data.filter((_, at) => at % 4 === 1)
        .toSorted()[video.videoWidth * 32],
      inks: lit.map(share),
      moved: share(lit[0]!.map((flag, at) => flag !== lit[1]![at])),
    };
  });
  expect(duration).toBeCloseTo(31 / 30, 1);
  expect(Math.abs(ground! - 18)).toBeLessThan(5);
  for (const share of [...inks, moved]) expect(share > 0.005 && share < 0.3, `${share}`).toBe(true);
  await expect(page.getByRole('alert')).toBeHidden();
});

test('without WebGPU the neural page says so', async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'gpu', { value: undefined }));
  await page.goto('/demos/neural/');
  await expect(page.getByRole('alert')).toContainText('WebGPU is not available');
  await expect(page.getByRole('button', { name: 'Train', exact: true })).toBeDisabled();
});
