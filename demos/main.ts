import { mount } from 'flockwork';
import { Murmuration } from 'flockwork/shaders';
import { find, showProblem } from './common/page.ts';
import { wirePause } from './common/transport.ts';

// Until it draws, and if it never can, the header's own picture shows through the canvas.
const view = mount(find<HTMLCanvasElement>('canvas'), Murmuration, {
  adaptive: true,
  maxPixels: 2560 * 1440,
  onError: ({ message }) => showProblem(`${message} The pictures below show what each page looks like when it runs.`),
  onReady: () => (find('#pause').hidden = false),
});
wirePause(() => view);
