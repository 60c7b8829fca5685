import { expect, type Page } from 'playwright/test';

/** Counts what the page does with the real WebGPU, as `window.spy`. Call it before the page opens. */
export async function spyOnGpu(page: Page) {
  await page.addInitScript(() => {
    const spy = (window.spy = { submits: 0, adapters: 0, devices: [], live: 0 });
    const after = (type, name, note) => {
      const real = type.prototype[name];
      type.prototype[name] = function (...args) {
        const result = real.apply(this, args);
        note(result, this);
        return result;
      };
    };
    const live = new WeakSet();
    after(GPUQueue, 'submit', () => spy.submits++);
    after(GPU, 'requestAdapter', () => spy.adapters++);
    after(GPUAdapter, 'requestDevice', (asked) => asked.then((device) => spy.devices.push(device)));
    for (const name of ['createBuffer', 'createTexture'])
      after(GPUDevice, name, (made) => (live.add(made), spy.live++));
    for (const type of [GPUBuffer, GPUTexture]) after(type, 'destroy', (_, gone) => live.delete(gone) && spy.live--);
  });
}

export const frames = (page: Page, count: number) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

export const submits = (page: Page) => page.evaluate(() => spy.submits);

/** No submit in 20 screen refreshes, once observers have had a few to notice a change. */
export async function expectIdle(page: Page) {
  await frames(page, 5);
  await page.evaluate(() => Promise.all(spy.devices.map(({ queue }) => queue.onSubmittedWorkDone())));
  const before = await submits(page);
  await frames(page, 20);
  expect(await submits(page)).toBe(before);
}

export const tickOf = (page: Page) => page.evaluate(async () => (await view.sim.stats()).tick);

export async function expectPlaying(page: Page) {
  const before = await tickOf(page);
  await expect.poll(() => tickOf(page), { intervals: [50] }).toBeGreaterThan(before + 2);
}

/** Mounts an effect as `window.view`, with whatever goes wrong in `window.errors`. */
async function mountEffect(page: Page, effect: string, options: object) {
  await page.evaluate(
    ([name, given]) => {
      window.errors = [];
      window.readies = 0;
      const heard = { onError: ({ message }) => errors.push(message), onReady: () => readies++ };
      return (window.view = mount(canvas, shaders[name], { ...heard, ...given })).ready.catch(() => {});
    },
    [effect, options],
  );
}

/** A few large agents. */
export const mountBoids = (page: Page, options = {}) =>
  mountEffect(page, 'Boids', { ...options, props: { count: 120, size: 12, ...options.props } });

/** These compile ten times faster than Boids, having no neighbours to sort. */
export const mountMotes = (page: Page, options = {}) =>
  mountEffect(page, 'FloatingParticles', { ...options, props: { count: 120, particleSize: 20, ...options.props } });

export const errorsOf = (page: Page) => page.evaluate(() => errors);
