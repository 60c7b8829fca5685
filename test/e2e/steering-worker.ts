import { requestDevice } from 'flockwork/game';
import { scene } from '../game/scene.ts';

/** The bytes of a level after 90 ticks, on whichever thread loads this. */
export async function playScene(seed: number) {
  const { steering } = await scene(await requestDevice(), seed);
  await steering.step(90);
  return [...(await steering.snapshot())];
}

// oxlint-disable unicorn/require-post-message-target-origin
if (typeof document === 'undefined')
  void playScene(5).then(
    (bytes) => self.postMessage(bytes),
    (error) => self.postMessage(String(error)),
  );
