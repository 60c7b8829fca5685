import { d } from 'typegpu';
import type { PassFactory, Slot } from './pass.ts';
import type { Recorder } from './recorder.ts';
import { entryPoint, LANES } from './shader.ts';
import { Uniform } from './uniform.ts';

/** Columns of a scanned table. Each lane of a workgroup holds four. */
export const COLUMNS = LANES * 4;

/** WGSL for `sumBefore(value, lane)`: an exclusive prefix sum across one workgroup, in two barriers. */
export function laneScan(type: 'u32' | 'vec4u'): string {
  return `
var<workgroup> laneValues: array<${type}, ${LANES}>;
var<workgroup> blockTotals: array<${type}, ${LANES / 8}>;

fn sumBefore(value: ${type}, lane: u32) -> ${type} {
  laneValues[lane] = value;
  workgroupBarrier();
  var sum = ${type}();
  for (var i = lane & ~7u; i < lane; i++) { sum += laneValues[i]; }
  if ((lane & 7u) == 7u) { blockTotals[lane >> 3u] = sum + value; }
  workgroupBarrier();
  for (var i = 0u; i < (lane >> 3u); i++) { sum += blockTotals[i]; }
  return sum;
}`;
}

/**
 * Replaces each column of a table of u32 by its exclusive prefix sums, and writes the totals as one
 * more row. A workgroup owns its columns outright, so none waits for another: some GPUs would hang.
 */
export function columnScan(gpu: PassFactory, table: Slot<GPUBuffer>): (recorder: Recorder, rows: number) => void {
  const rowCount = new Uniform(d.u32);
  const pass = gpu.pass(
    {
      name: 'scan',
      bindings: { rowCount: { uniform: d.u32 }, table: { storage: d.arrayOf(d.vec4u), access: 'mutable' } },
      code: `${laneScan('vec4u')}
${entryPoint(`
  let share = ($.rowCount + ${LANES - 1}u) / ${LANES}u;
  let first = lane * share;
  let end = min(first + share, $.rowCount);
  var total = vec4u();
  for (var row = first; row < end; row++) { total += $.table[row * ${LANES}u + group]; }
  var sum = sumBefore(total, lane);
  for (var row = first; row < end; row++) {
    let value = $.table[row * ${LANES}u + group];
    $.table[row * ${LANES}u + group] = sum;
    sum += value;
  }
  if (lane == ${LANES - 1}u) { $.table[$.rowCount * ${LANES}u + group] = sum; }`)}`,
    },
    { rowCount, table },
  );
  return (recorder, rows) => {
    rowCount.write(rows);
    recorder.dispatchGroups(pass, COLUMNS / 4);
  };
}
