import type { Sim } from 'flockwork';

export const TICK_SECONDS = 1 / 60;
const PROFILE_EVERY_MS = 1000;

export interface FrameListener {
  /** Called in the task that drew the frame, while the canvas can still be copied. */
  drawn(seconds: number): void;
  /** The GPU time of one tick and one drawing. */
  timed(ms: number): void;
}

/**
 * Listens in on the frames that a view runs. Animation frames would overstate the rate, since a view skips those that
 * the GPU has no time for. Once a second a tick is timed, in place of one that was due, so the run is the same.
 */
export function watchFrames(sim: Sim, listener: FrameListener): void {
  const advance = sim.advance.bind(sim);
  let profileAtMs = sim.device.features.has('timestamp-query') ? 0 : Infinity;
  /** Seconds that the timed ticks have run ahead of the clock. */
  let ahead = 0;

  async function profile(): Promise<void> {
    [profileAtMs, ahead] = [Infinity, ahead + TICK_SECONDS];
    try {
      const passes = await sim.profile(1);
      // An effect that still waits for its picture runs none.
      if (passes.length > 0) listener.timed(passes.reduce((total, { ms }) => total + ms, 0));
    } finally {
      profileAtMs = performance.now() + PROFILE_EVERY_MS;
    }
  }

  sim.advance = (seconds) => {
    const repaid = Math.min(ahead, seconds);
    ahead -= repaid;
    const ticks = advance(seconds - repaid);
    listener.drawn(seconds);
    // Whatever makes this fail also fails the next frame, and the view reports that.
    if (ticks > 0 && performance.now() >= profileAtMs) profile().catch(() => {});
    return ticks;
  };
}
