import type { Recorder } from './recorder.ts';

/** Submits what is recorded, then copies `bytes` of a buffer to the CPU. */
export async function readBuffer(
  recorder: Recorder,
  source: GPUBuffer,
  bytes: number,
  offset = 0,
): Promise<ArrayBuffer> {
  if (bytes === 0) return new ArrayBuffer(0);
  return readThrough(recorder, bytes, (staging) =>
    recorder.commands.copyBufferToBuffer(source, offset, staging, 0, bytes),
  );
}

/** Submits what is recorded, then gives what `copy` has put in a buffer of `size` bytes. */
export async function readThrough(
  recorder: Recorder,
  size: number,
  copy: (staging: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const staging = recorder.device.createBuffer({ label: 'readback', size, usage });
  try {
    copy(staging);
    recorder.submit();
    await recorder.wait(staging.mapAsync(GPUMapMode.READ));
    return staging.getMappedRange().slice(0);
  } finally {
    staging.destroy();
  }
}
