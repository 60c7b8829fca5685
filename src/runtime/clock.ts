/** A frame catches up by this many seconds at most. Below 15 frames a second, the simulation slows down. */
const MAX_CATCH_UP = 1 / 15;

/** A long `step` is submitted in batches of about eight million agent-ticks, to stay clear of GPU watchdogs. */
export function ticksPerBatch(agents: number): number {
  return Math.min(Math.max(Math.ceil(2 ** 23 / agents), 1), 32);
}

/** Turns the uneven time between frames into whole ticks, and the fraction left over. */
export interface FixedStep {
  /** Ticks still to be shown of the latest one that ran: from 0 up to 1. */
  lag: number;
  /** The ticks to run so that the state is just past the moment `seconds` later. */
  advance(seconds: number): number;
}

export function fixedStep(tickRate: number): FixedStep {
  const clock: FixedStep = {
    lag: 0,
    advance(seconds) {
      const due = Math.min(seconds, Math.max(MAX_CATCH_UP, 1 / tickRate)) * tickRate - clock.lag;
      // Rounding must not add a tick when frames and ticks are in step.
      const ticks = Math.max(Math.ceil(due - 1e-6), 0);
      clock.lag = Math.max(ticks - due, 0);
      return ticks;
    },
  };
  return clock;
}
