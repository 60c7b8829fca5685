import { requestDevice } from '../../common/device.ts';

let shared: Promise<GPUDevice> | undefined;

/** One device for every canvas on the page, so that they share compiled pipelines. A lost one is replaced. */
export function sharedDevice(): Promise<GPUDevice> {
  if (shared) return shared;
  const forget = (): void => void (shared = undefined);
  shared = requestDevice();
  shared.then((device) => device.lost).then(forget, forget);
  return shared;
}

/** Reports a lost device until `signal` aborts. The device outlives its views, so `report` is then released. */
export function watchLoss(
  device: GPUDevice,
  signal: AbortSignal,
  report: ((message: string) => void) | undefined,
): void {
  signal.addEventListener('abort', () => (report = undefined));
  void device.lost.then(({ message }) => report?.(message));
}

/** The waits before each new start, in milliseconds. They start over once a device has lasted a minute. */
const RETRY_WAITS = [50, 500, 2000];
const RESET_AFTER_MS = 60_000;

/**
 * Bounds the starts after a lost device, since the effect itself may be what loses it. The function that it returns gives
 * how long to wait before the next try, or undefined to give up.
 */
export function retries(): (nowMs: number) => number | undefined {
  let used = 0;
  let lastMs = 0;
  return (nowMs) => {
    if (nowMs - lastMs > RESET_AFTER_MS) used = 0;
    lastMs = nowMs;
    return RETRY_WAITS[used++];
  };
}
