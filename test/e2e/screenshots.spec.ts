import { expect } from 'playwright/test';
import { PNG } from 'pngjs';
import { captureCanvas, DARK, expectPicture, LIGHT, openStage, test } from './stage.ts';

test('the browser captures what WebGPU draws', async ({ page }) => {
  await openStage(page, [32, 32]);
  await page.evaluate(async () => {
    const device = await requestDevice();
    const context = canvas.getContext('webgpu');
    context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    encoder
      .beginRenderPass({ colorAttachments: [{ view, clearValue: [1, 0, 0, 1], loadOp: 'clear', storeOp: 'store' }] })
      .end();
    device.queue.submit([encoder.finish()]);
    await device.queue.onSubmittedWorkDone();
  });
  const { data } = PNG.sync.read(await captureCanvas(page));
  expect(new Set(new Uint32Array(Uint8Array.from(data).buffer))).toEqual(new Set([0xff0000ff]));
});

const [WIDE, TALL] = [
  [640, 360],
  [300, 520],
];

interface Scene {
  effect: string;
  size: number[];
  page: string;
  props?: object;
  /** Kept short where agents interact, since rounding differences between CPUs grow with each tick. */
  ticks: number;
  /** Where the pointer is at the first and the last tick. */
  pointer?: number[];
  /** How many of the last ticks are drawn, for trails. */
  drawn?: number;
}

const SCENES: Record<string, Scene> = {
  'boids-wide-dark': { effect: 'Boids', size: WIDE, page: DARK, ticks: 30, props: { size: 2.5 } },
  'boids-tall-light': {
    effect: 'Boids',
    size: TALL,
    page: LIGHT,
    ticks: 30,
    props: { count: 800, seed: 2, colorA: '#27408b', colorB: '#e0245e' },
  },
  'boids-scattering': {
    effect: 'Boids',
    size: WIDE,
    page: DARK,
    ticks: 30,
    drawn: 20,
    pointer: [0.5, 0.4, 0.6, 0.4],
    props: { trails: 1, size: 2, agentShape: 'glow' },
  },
  'boids-crowd': { effect: 'Boids', size: WIDE, page: DARK, ticks: 12, props: { count: 100_000 } },
};

for (const [name, scene] of Object.entries(SCENES)) {
  test(name, async ({ page }) => {
    await openStage(page, scene.size, scene.page);
    await page.evaluate(async ({ effect, props, ticks, pointer, drawn = 1 }) => {
      const view = mount(canvas, shaders[effect], { props, autoplay: false });
      await view.ready;
      for (let tick = 1; tick <= ticks; tick++) {
        const along = (axis: number) => pointer[axis] + ((pointer[axis + 2] - pointer[axis]) * tick) / ticks;
        if (pointer) view.sim.setPointer({ x: along(0), y: along(1) });
        await view.sim.step();
        if (tick > ticks - drawn) await view.sim.draw();
      }
    }, scene);
    await expectPicture(page, name);
  });
}
