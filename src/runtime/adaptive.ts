import type { AnyProps } from '../common/props.ts';
import { Governor, type Goal } from './governor.ts';
import { internals } from './internals.ts';
import type { Sim } from './sim.ts';

/** Lowers a simulation's count while the GPU cannot keep up. */
export interface Adaptive {
  /** From the goal's `min` to 1. */
  quality(): number;
  /** Takes a frame's seconds since the one before, and its seconds on the GPU. */
  timed(interval: number, busy: number): void;
  /** Call it once the simulation has been given a new count. */
  countAsked(): void;
  /** The simulation's props, at their full count. */
  askedProps(): AnyProps;
}

/** `resize` is called when the quality has changed. */
export function adapt(sim: Sim, goal: Goal, resize: () => void): Adaptive {
  const governor = new Governor(goal);
  let share = 1;
  let lowered: { readonly asked: number; readonly count: number } | undefined;

  /** A count that was set on the simulation itself replaces the one that was asked for. */
  const askedProps = (): AnyProps =>
    lowered && lowered.count === sim.props['count'] ? { ...sim.props, count: lowered.asked } : sim.props;

  function scaleCount(): void {
    const { count: asked } = askedProps();
    if (typeof asked !== 'number') return;
    const count = share < 1 ? Math.ceil(asked * share) : asked;
    sim.set({ count });
    lowered = { asked, count };
  }

  return {
    quality: () => governor.quality,
    timed(interval, busy) {
      if (!governor.observe(interval, busy)) return;
      resize();
      // A population starts afresh at another count, so it only loses pixels.
      if (internals.get(sim)!.engine.requested.program?.program.agents.mortal) return;
      share = governor.quality;
      scaleCount();
    },
    countAsked() {
      lowered = undefined;
      if (share < 1) scaleCount();
    },
    askedProps,
  };
}
