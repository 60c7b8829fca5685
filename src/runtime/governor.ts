/** A decision needs at least this many seconds and frames, so that one hitch changes nothing. */
const WINDOW_SECONDS = 0.5;
const WINDOW_FRAMES = 5;
const RAISE = 1.25;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

export type Goal = Partial<Readonly<Record<'fps' | 'min', number | undefined>>>;

/** Finds the quality, from `min` to 1, at which the GPU holds a frame rate. */
export class Governor {
  quality = 1;
  readonly #budget: number;
  readonly #min: number;
  /** The frames since the last decision, in seconds. */
  readonly #intervals: number[] = [];
  readonly #busyTimes: number[] = [];
  #elapsed = 0;
  /** The windows in a row in which the GPU had time to spare. */
  #easyWindows = 0;
  /** It doubles whenever a raise is taken back, so that the quality settles. */
  #easyWindowsToRaise = 4;
  #raised = false;

  constructor({ fps, min }: Goal) {
    this.#budget = 1 / (fps ?? 45);
    this.#min = min ?? 0.1;
  }

  /** Takes a frame's seconds since the one before, and its seconds on the GPU. Returns whether the quality changed. */
  observe(frameInterval: number, frameBusy: number): boolean {
    this.#intervals.push(frameInterval);
    this.#busyTimes.push(frameBusy);
    this.#elapsed += frameInterval;
    if (this.#intervals.length < WINDOW_FRAMES || this.#elapsed < WINDOW_SECONDS) return false;
    const [interval, busy] = [median(this.#intervals), median(this.#busyTimes)];
    this.#intervals.length = this.#busyTimes.length = this.#elapsed = 0;
    // Slow frames with an idle GPU, as under a battery saver, would be no faster at a lower quality.
    const load = Math.min(interval, busy) / this.#budget;
    const before = this.quality;
    this.#easyWindows = busy * RAISE < this.#budget * 0.9 ? this.#easyWindows + 1 : 0;
    if (load > 1) {
      this.quality = Math.max(before * Math.min(Math.max(1 / load, 0.4), 0.85), this.#min);
      if (this.#raised) this.#easyWindowsToRaise *= 2;
      this.#raised = false;
    } else if (this.#easyWindows >= this.#easyWindowsToRaise && before < 1) {
      this.quality = Math.min(before * RAISE, 1);
      this.#easyWindows = 0;
      this.#raised = true;
    }
    return this.quality !== before;
  }
}
