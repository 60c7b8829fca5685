import type { Point } from '../common/frame.ts';

/** The state that is not in buffers. It is plain JSON, as snapshots store it. */
export interface Progress {
  tick: number;
  count: number;
  /** The count that the Program last asked for. After `load`, the agents may number otherwise. */
  asked: number;
  /** How many agents `load` gave. Those beyond the count keep their rows, for when it rises again. */
  loaded?: number;
  reseed: number;
  previousPointer: Point | null;
  /** What drivers of the `frame` phase remember, by key. */
  memory: Record<string, object>;
  /** Numbers that other drivers keep between ticks. */
  notes: Record<string, number[]>;
}

export function atStart(reseed: number): Progress {
  return { tick: 0, count: 0, asked: 0, reseed, previousPointer: null, memory: {}, notes: {} };
}
