import { expect } from 'playwright/test';
import { captureCanvas, inkOf, test } from './stage.ts';

test.use({ viewport: { width: 420, height: 300 } });

test('the demo page flies Boids, and its count goes from nothing to millions', async ({ page }) => {
  await page.goto('/demos/?size=3');
  const ink = async () => {
    const hidden = await page.addStyleTag({
      content: 'header, #panel { visibility: hidden } body { background: black }',
    });
    const share = inkOf(await captureCanvas(page));
    await hidden.evaluate((style) => style.remove());
    return share;
  };
  await expect.poll(ink).toBeGreaterThan(0.02);

  await page.getByText('Props').click();
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByLabel('Count').press('Home');
  await expect.poll(ink).toBe(0);
  await page.getByLabel('Count').press('End');
  await expect(page.locator('#count + output')).toHaveText('4,000,000');
  await expect.poll(ink).toBeGreaterThan(0.2);
  await expect(page.getByRole('alert')).toBeHidden();
});

test('without WebGPU it says so', async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, 'gpu', { value: undefined }));
  await page.goto('/demos/');
  await expect(page.getByRole('alert')).toContainText('WebGPU is not available');
});

for (const name of [
  'FloatingParticles',
  'MagneticFilings',
  'Murmuration',
  'ParticleField',
  'ParticleFlow',
  'Particles',
]) {
  test(`${name} has a page with controls, on which it draws`, async ({ page }) => {
    await page.goto('/demos/?effect=Boids&count=0');
    await page.getByRole('link', { name, exact: true }).click();
    await expect(page).toHaveTitle(`${name} · flockwork`);
    await page.getByText('Props').click();
    await page.getByLabel('Seed').press('End');
    await page.getByRole('button', { name: 'Pause' }).click();
    await expect(page.getByRole('alert')).toBeHidden();
    await page.addStyleTag({ content: 'header, #panel { visibility: hidden } body { background: black }' });
    await expect.poll(async () => inkOf(await captureCanvas(page))).toBeGreaterThan(0.005);
  });
}

test('a bad value in the address is shown as text, and the effect still runs', async ({ page }) => {
  await page.goto('/demos/?count=50&colorA=<b>red</b>');
  await expect(page.getByRole('alert')).toContainText('"<b>red</b>" is not a colour');
  await expect(page.locator('#count + output')).toHaveText('50');
});
