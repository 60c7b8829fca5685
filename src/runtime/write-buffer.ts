import type { Resources } from './resources.ts';

/** Overwrites a buffer from `offset` bytes in, after the work recorded so far. */
export function writeBuffer(
  { recorder, store }: Resources,
  key: string,
  data: ArrayBuffer | ArrayBufferView<ArrayBuffer>,
  offset = 0,
): void {
  recorder.submit();
  if (data.byteLength > 0) recorder.device.queue.writeBuffer(store.buffer(key), offset, data);
}
