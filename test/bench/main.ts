import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { getHeapStatistics } from 'node:v8';
import { nodeDevice } from 'flockwork/testing';
import { CASES } from '../../demos/bench/cases/index.ts';
import {
  chooseCases,
  emptyReport,
  fillReport,
  kindOfAdapter,
  namesIn,
  type Bench,
  type Row,
} from '../../demos/bench/report.ts';
import { noteSizes } from '../../demos/bench/traffic.ts';
import { adapterName, isSoftware } from '../../src/common/device.ts';
import { slowPolling } from '../support/slow-polling.ts';
import { everyCheck } from './verify.ts';

const { values: flags } = parseArgs({
  options: {
    quick: { type: 'boolean' },
    full: { type: 'boolean' },
    check: { type: 'boolean' },
    verify: { type: 'boolean' },
    json: { type: 'boolean' },
    only: { type: 'string' },
    report: { type: 'string' },
  },
});
const cases = chooseCases(CASES, namesIn(flags.only) ?? (flags.verify ? [] : undefined));

// A driver's cache on disk would hide the time to compile.
process.env['MESA_SHADER_CACHE_DISABLE'] = 'true';
const device = await nodeDevice({ stock: true });
device.addEventListener('uncapturederror', ({ error }) => {
  console.error(error.message);
  process.exit(2);
});
noteSizes(device);
const [adapter, software] = [adapterName(device.adapterInfo), isSoftware(device.adapterInfo)];
if (software) slowPolling();
const report = emptyReport(adapter, !!flags.quick || (software && !flags.full));

/** With --json, only the result goes to standard output. */
const say = flags.json ? console.error : console.log;
const figure = (value: number) => (value >= 100 ? Math.round(value).toLocaleString('en-US') : value.toPrecision(3));
const save = () => flags.report && writeFileSync(flags.report, `${JSON.stringify(report, null, 2)}\n`);

function add(row: Row) {
  const facts = [
    `tick ${figure(row.tickMs)} ms`,
    row.frameMs && `frame ${figure(row.frameMs)} ms`,
    row.neighbors && `${figure(row.neighbors)} neighbours`,
    row.capped !== undefined && (row.capped ? `${figure(row.capped)} sampled` : 'exact'),
    row.bytesPerAgent && `${figure(row.bytesPerAgent)} B/agent`,
    row.dispatches && `${figure(row.dispatches)} dispatches`,
    row.bytesMoved && `${figure(row.bytesMoved / 1e6)} MB moved`,
    row.cpuMs && `CPU ${figure(row.cpuMs)} ms`,
    row.garbage && `${figure(row.garbage)} B of garbage`,
    row.firstFrameMs && `first frame ${figure(row.firstFrameMs)} ms`,
  ];
  say(`${row.name.padEnd(30)} ${row.library.padEnd(10)} ${facts.filter(Boolean).join(', ')}`);
  const passes = Object.entries(row.passMs ?? {}).map(([pass, ms]) => `${pass} ${figure(ms)}`);
  if (passes.length > 0) say(' '.repeat(42) + passes.join(', '));
  report.rows.push(row);
  return row;
}

/** A software adapter runs in this process, whose CPU time other programs disturb far less than the wall clock. */
function cpuNow() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const now = software ? cpuNow : () => performance.now();
const heap = () => getHeapStatistics().used_heap_size;
const bench: Bench = { device, quick: report.quick, adapter: kindOfAdapter(adapter, software), now, heap, add };

// All that three.js needs of a page.
const page = { requestAnimationFrame: () => 0, cancelAnimationFrame() {} };
for (const [key, value] of Object.entries({
  self: page,
  navigator: { gpu: { getPreferredCanvasFormat: () => 'rgba8unorm' } },
}))
  Object.defineProperty(globalThis, key, { value, configurable: true });

say(`${adapter}${report.quick ? ' (quick)' : ''}\n`);
const checks = flags.verify || flags.report ? everyCheck(bench) : {};
await fillReport(report, bench, checks, cases, save);
save();

say();
for (const { name, fault } of report.checks) say(`${name.padEnd(44)} ${fault ? `FAILED: ${fault}` : 'ok'}`);
for (const { name, value, bound, limit, verdict } of report.targets)
  say(`${name.padEnd(60)} ${figure(value).padStart(7)}  ${bound} ${figure(limit)}: ${verdict}`);
if (flags.json) console.log(JSON.stringify(report, null, 2));
device.destroy();
const missed = flags.check && report.targets.some(({ verdict }) => verdict === 'MISSED');
process.exitCode = missed || report.checks.some(({ fault }) => fault) ? 1 : 0;
