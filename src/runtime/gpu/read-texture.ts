import { readThrough } from './readback.ts';
import type { Recorder } from './recorder.ts';

/** The texels of a texture with four bytes each, row after row with no padding. */
export async function readTexture(recorder: Recorder, texture: GPUTexture): Promise<Uint8ClampedArray<ArrayBuffer>> {
  const { width, height } = texture;
  const rowBytes = width * 4;
  const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
  const padded = await readThrough(recorder, bytesPerRow * height, (buffer) =>
    recorder.commands.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]),
  );
  const texels = new Uint8ClampedArray(rowBytes * height);
  for (let row = 0; row < height; row++)
    texels.set(new Uint8Array(padded, row * bytesPerRow, rowBytes), row * rowBytes);
  return texels;
}
