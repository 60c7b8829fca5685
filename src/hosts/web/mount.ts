import { checkDefinition, type Definition } from '../../runtime/definition.ts';
import { show } from '../../common/check.ts';
import { copyData, mapItems } from '../../common/json.ts';
import { checkMountOptions } from './check-options.ts';
import { mountedView } from './mounted-view.ts';
import type { MountOptions, View } from './view.ts';

/**
 * Plays a definition on a canvas, following its CSS size and the pointer. It returns at once. A view that was
 * on the canvas before is destroyed.
 *
 * @example
 * const view = mount(document.querySelector('canvas')!, Boids, { props: { count: 3000 } });
 * view.set({ speed: 3 });
 */
export function mount<Props>(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  definition: Definition<Props>,
  options: MountOptions<NoInfer<Props>> = {},
): View<Props> {
  if (typeof canvas?.getContext !== 'function') {
    throw new TypeError(`mount needs a <canvas> element or an OffscreenCanvas first, but got ${show(canvas)}.`);
  }
  checkMountOptions(options);
  const own = mapItems(options, copyData) as MountOptions;
  return mountedView(canvas, checkDefinition(definition), own) as unknown as View<Props>;
}
