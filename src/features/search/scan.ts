import { d } from 'typegpu';
import { LANES } from '../../common/gpu-layout.ts';
import { DispatchSource, entryPoint, groupsFor, type PassSource } from '../../compiler/passes.ts';
import { bindArray, bindUniform, ResourceSource, scratch, uniform } from '../../compiler/resources.ts';
import type { Formula } from '../../program/formula.ts';

/** The fewest vec4u that one lane sums. */
const MIN_SHARE = 8;
/** Each workgroup adds up the totals of those before it, so their number is bounded. */
const MAX_BLOCKS = 1024;

/** WGSL for `sumBefore(value, lane)`: an exclusive prefix sum over a workgroup, in two barriers. */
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
 * A table of u32, and passes that replace its first `length` words by their exclusive prefix sums. The first pass sums
 * each block, and the second adds the blocks before. No workgroup waits for another, which would hang some GPUs.
 */
export function prefixSums(
  name: string,
  length: Formula,
  maxLength: Formula,
  when?: Formula,
): { readonly table: ResourceSource; readonly passes: readonly PassSource[] } {
  const Job = d.struct({ rows: d.u32, share: d.u32, totalsOnly: d.u32 }).$name('ScanJob');
  const table = scratch(name, ['*', groupsFor(maxLength, 4), 16]);
  const rows = groupsFor(length, 4);
  const share: Formula = ['max', MIN_SHARE, groupsFor(rows, LANES * MAX_BLOCKS)];
  const blocks = groupsFor(rows, ['*', share, LANES]);
  const jobFor = (totalsOnly: number): ResourceSource => uniform('scan job', Job, { rows, share, totalsOnly });
  const source = {
    name: 'sort scan',
    bindings: {
      job: bindUniform(jobFor(0)),
      table: bindArray(table, d.vec4u, 'mutable'),
      totals: bindArray(scratch('scan totals', MAX_BLOCKS * 4), d.u32, 'mutable'),
    },
    code: `${laneScan('u32')}
${entryPoint(`
  let first = (group * ${LANES}u + lane) * $.job.share;
  let end = min(first + $.job.share, $.job.rows);
  var own = 0u;
  for (var row = first; row < end; row++) { own += dot($.table[row], vec4u(1u)); }
  var earlier = 0u;
  for (var other = lane; other < group * (1u - $.job.totalsOnly); other += ${LANES}u) { earlier += $.totals[other]; }
  if (earlier > 0u) { atomicAdd(&inEarlierBlocks, earlier); }
  var sum = sumBefore(own, lane);
  sum += atomicLoad(&inEarlierBlocks);
  if ($.job.totalsOnly == 1u) {
    if (lane == ${LANES - 1}u) { $.totals[group] = sum + own; }
    return;
  }
  for (var row = first; row < end; row++) {
    let four = $.table[row];
    $.table[row] = sum + vec4u(0u, four.x, four.x + four.y, four.x + four.y + four.z);
    sum += dot(four, vec4u(1u));
  }`)}
var<workgroup> inEarlierBlocks: atomic<u32>;`,
  };
  const totals = new DispatchSource(source, [['-', blocks, 1]], { when, resources: { job: jobFor(1) } });
  return { table, passes: [totals, new DispatchSource(source, [blocks], { when })] };
}
