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
