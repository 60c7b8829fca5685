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
  let fullRange = false;
  let failure: Error | undefined;
  const encoder = new VideoEncoder({
    output(chunk, metadata) {
      chunks.push(chunk);
      fullRange = metadata?.decoderConfig?.colorSpace?.fullRange ?? fullRange;
    },
    error: (error) => (failure = error),
  });
  try {
    encoder.configure(config);
    for (const [index, state] of frames.entries()) {
      await sim.load(state);
      await sim.draw();
      const { data } = await sim.pixels();
      if (failure) throw failure;
      const timestamp = (index * 1e6) / framesPerSecond;
      const frame = new VideoFrame(data, { format: 'RGBX', codedWidth: width, codedHeight: height, timestamp });
      encoder.encode(frame, { keyFrame: index % framesPerSecond === 0 });
      frame.close();
      onProgress((index + 1) / frames.length);
    }
    await encoder.flush();
  } finally {
    if (encoder.state !== 'closed') encoder.close();
  }
  return webm(chunks, { width, height, framesPerSecond, fullRange });
}
