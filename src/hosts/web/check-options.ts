import { checkCallback, checkChoice, checkKeys, checkNumber, show } from '../../common/check.ts';
import { settingsOf, SIM_OPTIONS } from '../../runtime/settings.ts';
import type { MountOptions } from './view.ts';

const MOUNT_OPTIONS = ['autoplay', 'adaptive', 'fallback', 'device', 'onReady', 'onError'];

/** Checks all of `mount`'s options but the props and the child. */
export function checkMountOptions<Props>(options: MountOptions<Props>): void {
  const simOptions = SIM_OPTIONS.filter((key) => key !== 'size' && key !== 'target');
  checkKeys('mount', 'option', options, [...simOptions, ...MOUNT_OPTIONS]);
  settingsOf(options);
  const { autoplay = true, adaptive = false, device, fallback = null, onReady, onError } = options;
  checkChoice('autoplay', autoplay, [true, false]);
  if (typeof adaptive !== 'boolean') {
    checkKeys('adaptive', 'option', adaptive, ['fps', 'min']);
    checkNumber("adaptive's fps", adaptive.fps ?? 1, { min: 1, max: 240 });
    checkNumber("adaptive's min", adaptive.min ?? 1, { min: 0.001, max: 1 });
  }
  checkCallback('onReady', onReady);
  checkCallback('onError', onError);
  // It is checked now, since otherwise only a visitor without WebGPU would see the mistake.
  if (fallback !== null && !isPicture(fallback))
    throw new TypeError(`fallback is ${show(fallback)}. Give a URL or an image, or null for none.`);
  if (device !== undefined && typeof device?.createBuffer !== 'function')
    throw new TypeError(`device is ${show(device)}. Give a GPUDevice, or leave it out.`);
}

function isPicture(value: unknown): boolean {
  const isSized = ['width', 'displayWidth'].some((key) => key in Object(value));
  return typeof value === 'string' || value instanceof Blob || value instanceof URL || isSized;
}
