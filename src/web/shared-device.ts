import { requestDevice } from '../gpu/device.ts';

let shared: Promise<GPUDevice> | undefined;

/** One device for every canvas on the page, so that they share compiled pipelines. A lost one is replaced. */
export function sharedDevice(): Promise<GPUDevice> {
  if (shared) return shared;
  const forget = (): void => void (shared = undefined);
  shared = requestDevice();
  shared.then((device) => device.lost).then(forget, forget);
  return shared;
}

/** Reports a lost device until `signal` aborts. The device outlives its views, so it must then let go of `report`. */
export function watchLoss(
  device: GPUDevice,
  signal: AbortSignal,
  report: ((message: string) => void) | undefined,
): void {
  signal.addEventListener('abort', () => (report = undefined));
  void device.lost.then(({ message }) => report?.(message));
}
