export interface Row {
  name: string;
  library: 'flockwork' | 'shaders' | 'yuka';
  tickMs: number;
  frameMs?: number;
  passMs?: Record<string, number>;
  neighbors?: number;
  /** Agents that sampled their neighbours; 0 is an exact search. */
  capped?: number;
  /** GPU memory that grows with the count. */
  bytesPerAgent?: number;
  /** The main thread's time to record and submit a frame. */
  cpuMs?: number;
  dispatches?: number;
  /** From a definition to its first finished frame, compiles included. */
  firstFrameMs?: number;
}

export interface Target {
  name: string;
  value: number;
  bound: 'at least' | 'at most';
  limit: number;
  /** Whether it is set for this kind of adapter. */
  applies: boolean;
}

export interface Bench {
  device: GPUDevice;
  quick: boolean;
  adapter: 'software' | 'gpu' | 'H100';
  add(row: Row): Row;
}

export const atMost = (name: string, value: number, limit: number, applies = true): Target => ({
  name,
  value,
  bound: 'at most',
  limit,
  applies,
});
export const atLeast = (name: string, value: number, limit: number, applies = true): Target => ({
  name,
  value,
  bound: 'at least',
  limit,
  applies,
});
