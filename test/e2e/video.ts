import type { Page } from 'playwright/test';

/** Plays a WebM file in the browser, and gives its length in seconds and its first and last frames as RGBA. */
export const endsOfVideo = (page: Page, bytes: Buffer) =>
  page.evaluate(async (base64) => {
    const src = `data:video/webm;base64,${base64}`;
    const player = Object.assign(document.createElement('video'), { preload: 'auto', src });
    function currentFrame() {
      if (player.seeking || player.readyState < player.HAVE_CURRENT_DATA) return undefined;
      try {
        return new VideoFrame(player);
      } catch (error) {
        // There is none yet, whatever readyState says.
        if ((error as Error).name === 'InvalidStateError') return undefined;
        throw error;
      }
    }
    // Polled, because "seeked" can come before the frame does, and requestVideoFrameCallback can miss a seek.
    async function frameAfter(microseconds: number) {
      for (const deadline = Date.now() + 30_000; Date.now() < deadline;) {
        if (player.error) throw new Error(`The video does not play: ${player.error.message}`);
        const frame = currentFrame();
        if (frame && frame.timestamp > microseconds) return frame;
        frame?.close();
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      throw new Error(`The video shows no frame after ${microseconds} µs.`);
    }
    function pixelsOf(frame: VideoFrame) {
      const [width, height] = [frame.displayWidth, frame.displayHeight];
      const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
      pen.drawImage(frame, 0, 0);
      frame.close();
      return pen.getImageData(0, 0, width, height).data;
    }
    const first = pixelsOf(await frameAfter(-1));
    player.currentTime = player.duration - 0.01;
    const last = pixelsOf(await frameAfter(0));
    return { duration: player.duration, width: player.videoWidth, first, last };
  }, bytes.toString('base64'));

/** The shares of pixels that are ink, judged by their green, in each frame, and the share that differs between them. */
export function inkAndMotion(first: Uint8ClampedArray, last: Uint8ClampedArray, isInk: (green: number) => boolean) {
  const counts = { first: 0, last: 0, moved: 0 };
  for (let at = 1; at < first.length; at += 4) {
    const [before, after] = [isInk(first[at]!), isInk(last[at]!)];
    counts.first += Number(before);
    counts.last += Number(after);
    counts.moved += Number(before !== after);
  }
  return Object.entries(counts).map(([name, count]) => ({ name, share: count / (first.length / 4) }));
}
