import { webm } from './webm.ts';

export interface VideoWriter {
  /** Whether the encoder has fallen behind, so that a live recording should skip this frame. */
  readonly busy: boolean;
  /** Encodes RGBA pixels as the frame of that number. Numbers start at 0 and rise; one that is skipped repeats the last. */
  add(rgba: Uint8ClampedArray, index: number): void;
  /** The WebM file. */
  finish(): Promise<Blob>;
  /** Gives up. Safe after `finish`. */
  close(): void;
}

/** Fine detail that moves everywhere is the worst case for a codec. */
const BITS_PER_PIXEL = 0.3;
const MAX_QUEUED = 4;

/** A video plays at `framesPerSecond`, however long its frames took to draw. It has even sides, and no alpha. */
export async function openVideo(width: number, height: number, framesPerSecond: number): Promise<VideoWriter> {
  const bitrate = Math.max(4e6, Math.round(width * height * framesPerSecond * BITS_PER_PIXEL));
  const config = { codec: 'vp8', width, height, framerate: framesPerSecond, bitrate };
  if (typeof VideoEncoder === 'undefined' || !(await VideoEncoder.isConfigSupported(config)).supported)
    throw new Error('This browser cannot encode VP8 video. Try Chrome, Edge or Firefox.');

  const chunks: EncodedVideoChunk[] = [];
  const planes = new Uint8Array(width * height * 1.5);
  let added = 0;
  let failure: Error | undefined;
  const encoder = new VideoEncoder({ output: (chunk) => chunks.push(chunk), error: (error) => (failure = error) });
  encoder.configure(config);
  function close(): void {
    if (encoder.state !== 'closed') encoder.close();
  }

  return {
    get busy() {
      return encoder.encodeQueueSize > MAX_QUEUED;
    },
    add(rgba, index) {
      if (failure) throw failure;
      const timestamp = Math.round((index * 1e6) / framesPerSecond);
      toI420(rgba, width, planes);
      const frame = new VideoFrame(planes, { format: 'I420', codedWidth: width, codedHeight: height, timestamp });
      encoder.encode(frame, { keyFrame: added++ % framesPerSecond === 0 });
      frame.close();
    },
    async finish() {
      // After a failure, the frames before it are still worth having.
      if (!failure) await encoder.flush().finally(close);
      const last = chunks.at(-1);
      if (!last) throw failure ?? new Error('No frame was drawn, so there is no video. Record while it plays.');
      const seconds = last.timestamp / 1e6 + 1 / framesPerSecond;
      return webm(chunks, { width, height, framesPerSecond: chunks.length / seconds });
    },
    close,
  };
}

/**
 * RGBA as BT.601 planes with levels from 16 to 235, which is all that VP8 can hold. Left to convert it themselves,
 * browsers may use the full range, and dark colours then play as black. In integers, to keep up with a live recording.
 */
function toI420(rgba: Uint8ClampedArray, width: number, planes: Uint8Array): void {
  const pixels = rgba.length / 4;
  for (let pixel = 0, at = 0; pixel < pixels; pixel++, at += 4)
    planes[pixel] = 16 + ((66 * rgba[at]! + 129 * rgba[at + 1]! + 25 * rgba[at + 2]! + 128) >> 8);
  const row = width * 4;
  const sum = (at: number): number => rgba[at]! + rgba[at + 4]! + rgba[at + row]! + rgba[at + row + 4]!;
  for (let top = 0, block = pixels; top < rgba.length; top += 2 * row) {
    for (let at = top; at < top + row; at += 8, block++) {
      const red = sum(at);
      const green = sum(at + 1);
      const blue = sum(at + 2);
      planes[block] = 128 + ((112 * blue - 38 * red - 74 * green + 512) >> 10);
      planes[block + pixels / 4] = 128 + ((112 * red - 94 * green - 18 * blue + 512) >> 10);
    }
  }
}
