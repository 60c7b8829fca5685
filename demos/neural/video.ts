import type { Rollout, Sim } from 'flockwork';
import { openVideo } from '../common/video.ts';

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
  const video = await openVideo(...sim.size, framesPerSecond);
  try {
    for (const [index, state] of frames.entries()) {
      await sim.load(state);
      await sim.draw();
      video.add((await sim.pixels()).data, index);
      onProgress((index + 1) / frames.length);
    }
    return await video.finish();
  } finally {
    video.close();
  }
}
