import type { Engine } from './engine.ts';

/** Where one column lies on the GPU. The buffer has STORAGE, VERTEX and COPY_SRC usage; only read it. */
export interface ColumnBuffer {
  readonly buffer: GPUBuffer;
  /** Bytes from the start of a row to this column. */
  readonly offset: number;
  /** Bytes from one row to the next. */
  readonly stride: number;
  readonly format: GPUVertexFormat;
}

/** The agents in place on the GPU, one row each. */
export interface AgentBuffers {
  /** How many rows to draw. Where agents can die, skip those whose column `alive` is 0. */
  readonly rows: number;
  /** Seconds by which the moment last drawn lies before these rows: draw at `pos - vel * lag` to match it. */
  readonly lag: number;
  /** By the names that `read` uses: `pos`, `vel` and the layout's columns. Empty while there are no agents to spawn. */
  readonly columns: Readonly<Record<string, ColumnBuffer>>;
}

const VERTEX_FORMATS = { f32: 'float32', u32: 'uint32', i32: 'sint32' };

/** `lag` is in ticks. */
export function agentBuffers({ program, count, frame, store, recorder }: Engine, lag: number): AgentBuffers {
  store.rows.fixed = true;
  store.rows.restore?.();
  recorder.submit();
  const columns: Record<string, ColumnBuffer> = {};
  for (const [name, { buffer, offset, width, stride, type }] of Object.entries(program?.program.agents.columns ?? {})) {
    if (name.startsWith('_') && name !== '_alive') continue;
    columns[name.replace(/^_/, '')] = {
      buffer: program!.buffer(buffer),
      offset: offset * 4,
      stride: stride * 4,
      format: (VERTEX_FORMATS[type] + (width > 1 ? `x${width}` : '')) as GPUVertexFormat,
    };
  }
  return { rows: count, lag: lag * frame.dt, columns };
}
