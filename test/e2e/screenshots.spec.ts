import { readFileSync } from 'node:fs';
import { expect } from 'playwright/test';
import { PNG } from 'pngjs';
import { captureCanvas, DARK, dressStage, expectPicture, LIGHT, openStage, test } from './stage.ts';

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
  child?: string;
  /** Kept short where agents interact, since rounding differences between CPUs grow with each tick. */
  ticks: number;
  /** Where the pointer is at the first and the last tick. */
  pointer?: number[];
  /** How many of the last ticks are drawn, for trails. */
  drawn?: number;
  /** Whether it is the scene before it with another look, and so needs no ticks of its own. */
  restyles?: boolean;
}

const LANDSCAPE = readFileSync(new URL('../../demos/landscape.svg', import.meta.url), 'utf8');
/** Paths, since text would depend on the machine's fonts. */
const LOGO = `<svg viewBox="0 0 120 60" fill="none" stroke="black" stroke-linecap="round" stroke-linejoin="round">
  <path stroke-width="9" d="M8 40Q26 20 42 50Q52 18 78 22" /><path stroke-width="6" d="M72 46Q84 34 93 52Q99 34 114 36M80 9Q91 1 98 15Q104 3 115 6" /></svg>`;
const INK = { colorA: '#27408b', colorB: '#e0245e' };

/** Each effect, with the props for a light page and for its tall picture. */
const EFFECTS: Record<string, Omit<Scene, 'size' | 'page'> & { light?: object; tall?: object }> = {
  boids: { effect: 'Boids', ticks: 30, props: { size: 2.5 }, light: INK, tall: { count: 800, seed: 2, size: 1.8 } },
  floating: {
    effect: 'FloatingParticles',
    ticks: 20,
    props: { particleSize: 2.6, count: 2000 },
    light: { particleColor: '#3553a8' },
    tall: { count: 900, particleSize: 2 },
  },
  filings: { effect: 'MagneticFilings', ticks: 80, props: { size: 1.5 }, light: INK, tall: { size: 1, count: 5000 } },
  flow: {
    effect: 'ParticleFlow',
    ticks: 36,
    pointer: [0.2, 0.65, 0.62, 0.4],
    props: { size: 2 },
    light: INK,
    tall: { size: 1.4, count: 3000 },
  },
  field: {
    effect: 'ParticleField',
    ticks: 2,
    child: LANDSCAPE,
    props: { count: 8000 },
    light: { depthShading: 0.1, particleSize: 1.15 },
  },
  particles: {
    effect: 'Particles',
    ticks: 110,
    props: { count: 20_000, shape: { type: 'image', source: LOGO } },
    light: INK,
    tall: { shape: 'torus3D' },
  },
  ecosystem: {
    effect: 'Ecosystem',
    ticks: 45,
    props: { size: 1.4 },
    light: { minnowColor: '#27408b', boltColor: '#e0245e', huntColor: '#e8650a', mossColor: '#3fb97f80' },
    tall: { count: 900, size: 1.1 },
  },
  neural: { effect: 'NeuralBoids', ticks: 40, props: { size: 2 }, light: INK, tall: { count: 1200, size: 1.3 } },
  murmuration: { effect: 'Murmuration', ticks: 20, props: { count: 40_000 }, light: { sky: 0, seed: 1 } },
};

const SCENES: Record<string, Scene> = {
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
  'floating-over-child': {
    effect: 'FloatingParticles',
    size: WIDE,
    page: DARK,
    ticks: 5,
    child: LANDSCAPE,
    props: { particleSize: 3 },
  },
};
for (const [name, { light, tall, ...scene }] of Object.entries(EFFECTS)) {
  for (const [shape, size] of Object.entries({ wide: WIDE, tall: TALL })) {
    for (const [shade, page] of Object.entries({ dark: DARK, light: LIGHT })) {
      const props = { ...scene.props, ...(size === TALL && tall), ...(page === LIGHT && light) };
      SCENES[`${name}-${shape}-${shade}`] = {
        ...scene,
        size,
        page,
        props,
        restyles: page === LIGHT && !('seed' in light!),
      };
    }
  }
}

/** Scenes of one effect share a page, and so its compiled pipelines. */
const scenesOf = (effect: string) => Object.entries(SCENES).filter(([, scene]) => scene.effect === effect);

for (const { effect } of Object.values(EFFECTS)) {
  test(effect, async ({ page }) => {
    await openStage(page);
    for (const [name, scene] of scenesOf(effect)) {
      await dressStage(page, scene.size, scene.page);
      await page.evaluate(async ({ effect, props, child, ticks, pointer, drawn = 1, restyles }) => {
        if (restyles) {
          view.set(props);
          return view.sim.draw();
        }
        window.view?.destroy();
        await (window.view = mount(canvas, shaders[effect], { props, child, autoplay: false })).ready;
        for (let tick = 1; tick <= ticks; tick++) {
          const along = (axis: number) => pointer[axis] + ((pointer[axis + 2] - pointer[axis]) * tick) / ticks;
          if (pointer) view.sim.setPointer({ x: along(0), y: along(1) });
          await view.sim.step();
          if (tick > ticks - drawn) await view.sim.draw();
        }
      }, scene);
      await expectPicture(page, name);
    }
  });
}
