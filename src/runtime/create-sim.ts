import { checkDevice, checkKeys } from '../common/check.ts';
import { copyData } from '../common/json.ts';
import type { Controls } from './controls.ts';
import { checkDefinition, type Definition } from './definition.ts';
import { openSim } from './running-sim.ts';
import { checkPixelRatio, checkSize, settingsOf, SIM_OPTIONS } from './settings.ts';
import type { Sim, SimOptions } from './sim.ts';
import { withExtras } from './with-extras.ts';

/**
 * Runs a definition on a device. It touches no DOM, so it works in a page, a worker and Node.
 *
 * @example
 * const sim = await createSim(device, Boids, { props: { count: 100_000 }, size: [1920, 1080] });
 * await sim.step(60);
 * const { pos } = await sim.read();
 */
export async function createSim<Props>(
  device: GPUDevice,
  definition: Definition<Props>,
  options: SimOptions<NoInfer<Props>> = {},
): Promise<Sim<Props>> {
  checkDevice('createSim', device);
  const checked = checkDefinition(definition);
  checkKeys('createSim', 'option', options, SIM_OPTIONS);
  const settings = { ...settingsOf(options), canvas: options.target?.canvas };
  const size = checkSize(device, options.size ?? [1280, 720]) ?? [1, 1];

  const { props = {}, child = null, target } = options;
  const pixelRatio = checkPixelRatio(options.pixelRatio ?? 1);
  // The caller may change raw pixels while the extras are fetched.
  const isRaw = typeof child === 'object' && child !== null && 'data' in child;
  const source = isRaw ? { width: child.width, height: child.height, data: copyData(child.data) } : child;
  // With the extras at hand from the start, no call has to wait for them while `advance` runs ahead.
  const meanwhile = (controls: Controls): unknown =>
    withExtras(checked.simulation, (extras) => extras.giveFirstChild(controls, source));
  return openSim(device, checked, props, { settings, size, pixelRatio }, target, meanwhile) as Promise<Sim<Props>>;
}
