import type { Rollout, Sim } from 'flockwork';
import { webm } from './webm.ts';

/**
 * Draws each frame of a rollout with `sim`, and encodes them. However long that takes, the video plays
 * at `framesPerSecond`. A video has no alpha, so give the simulation a child for a background.
 */
export async function renderVideo<Props>(
  sim: Sim<Props>,
  { frames }: Rollout,
  framesPerSecond: number,
  onProgress: (share: number) => void,
): Promise<Blob> {
  const [width, height] = sim.size;
  const config = { codec: 'vp8', width, height, framerate: framesPerSecond, bitrate: 4e6 };
  if (typeof VideoEncoder === 'undefined' || !(await VideoEncoder.isConfigSupported(config)).supported)
    throw new Error('This browser cannot encode VP8 video. Try Chrome, Edge or Firefox.');

  const chunks: EncodedVideoChunk[] = [];
  let failure: Error | undefined;
  const encoder = new VideoEncoder({ output: (chunk) => chunks.push(chunk), error: (error) => (failure = error) });
  try {
    encoder.configure(config);
    for (const [index, state] of frames.entries()) {
      await sim.load(state);
      await sim.draw();
      const { data } = await sim.pixels();
      if (failure) throw failure;
      const timestamp = (index * 1e6) / framesPerSecond;
      const frame = new VideoFrame(toI420(data, width), {
        format: 'I420',
        codedWidth: width,
        codedHeight: height,
        timestamp,
      });
      encoder.encode(frame, { keyFrame: index % framesPerSecond === 0 });
      frame.close();
      onProgress((index + 1) / frames.length);
    }
    await encoder.flush();
  } finally {
    if (encoder.state !== 'closed') encoder.close();
  }
  return webm(chunks, { width, height, framesPerSecond });
}

/**
 * RGBA of even sides as BT.601 planes with levels from 16 to 235, which is all that VP8 can hold. Left to
 * convert it themselves, browsers may use the full range, and dark colours then play as black.
 */
function toI420(rgba: Uint8ClampedArray, width: number): Uint8ClampedArray<ArrayBuffer> {
  const pixels = rgba.length / 4;
  const planes = new Float32Array(pixels * 1.5).fill(128);
  for (let pixel = 0; pixel < pixels; pixel++) {
    const [red, green, blue] = [rgba[pixel * 4]!, rgba[pixel * 4 + 1]!, rgba[pixel * 4 + 2]!];
    const luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    const block = Math.floor(pixel / width / 2) * (width / 2) + ((pixel % width) >> 1);
    planes[pixel] = 16 + (219 / 255) * luma;
    planes[pixels + block]! += ((224 / 255) * (blue - luma)) / 1.772 / 4;
    planes[pixels * 1.25 + block]! += ((224 / 255) * (red - luma)) / 1.402 / 4;
  }
  return new Uint8ClampedArray(planes);
}
