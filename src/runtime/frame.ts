import type { FrameParams, Point } from '../common/frame.ts';

type Writable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

/** The coming tick, as drivers of the `frame` phase see it and change it. */
export interface Frame extends Writable<FrameParams> {
  /** The clicks since the last tick, from 0 to 1 across the canvas. They are set for the `tick` phase. */
  clicks: readonly Point[];
  /** A driver may set it to the names of the steps to run, or to null to skip the tick. Undefined runs them all. */
  steps?: readonly string[] | null | undefined;
  /** The `frame` phase can run twice for one tick, so it works on this copy of the memory. */
  draft: Record<string, object>;
  /** An object that lasts from tick to tick and is kept in snapshots. It starts as a copy of `initial` at each spawn. */
  remember<Memory extends object>(key: string, initial: Memory): Memory;
}

export function createFrame(dt: number): Frame {
  const frame: Frame = {
    dt,
    tick: 0,
    size: [1, 1],
    pointer: null,
    previousPointer: null,
    clicks: [],
    draft: {},
    remember: (key, initial) => (frame.draft[key] ??= structuredClone(initial)) as never,
  };
  return frame;
}
