import { mount } from 'flockwork';
import { Boids } from 'flockwork/shaders';

let view;
addEventListener('message', async ({ data: { canvas, size } }) => {
  view ??= mount(canvas, Boids, { props: { count: 120, size: 12 } });
  view.resize(...size);
  await view.ready;
  postMessage({ size: view.sim.size, tick: (await view.sim.stats()).tick }, {});
});
