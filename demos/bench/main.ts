import { requestDevice } from 'flockwork';
import { copyOnClick, figures, find, grouped, make, on, showProblem } from '../common/page.ts';
import { climb, SLOW_TICK_MS } from './measure.ts';
import { chooseCases, emptyReport, fillReport, kindOfAdapter, namesIn, type Bench, type Report } from './report.ts';
import { noteSizes } from './traffic.ts';

const [start, full] = [find<HTMLButtonElement>('#start'), find<HTMLButtonElement>('#full')];
let report: Report = emptyReport('', false);
let cancel: (() => void) | undefined;

/** A device for each run, so that one that ran out of memory does not spoil the next. */
async function openBench(): Promise<Bench> {
  const device = await requestDevice();
  const { vendor, architecture, description, isFallbackAdapter }: Partial<GPUAdapterInfo> = device.adapterInfo ?? {};
  const name = description || [vendor, architecture].filter(Boolean).join(' ') || 'unnamed';
  const quick = isFallbackAdapter;
  find('#adapter').textContent = `Your adapter: ${name}${quick ? ' (software, not a GPU)' : ''}`;
  const { rows } = (report = emptyReport(name, quick));
  noteSizes(device);
  return {
    device,
    quick,
    adapter: kindOfAdapter(name, quick),
    now: () => performance.now(),
    add: (row) => (rows.push(row), row),
  };
}

function show(status: string): void {
  const lines = report.rows.flatMap(({ name, library, tickMs, frameMs }) => {
    if (library !== 'flockwork') return [];
    const beside = report.rows.find((row) => row.name === name && row.library === 'baseline')?.frameMs;
    const bar = make('meter', { max: SLOW_TICK_MS, high: SLOW_TICK_MS * 0.999, optimum: 0, value: frameMs ?? tickMs });
    bar.ariaLabel = 'Share of a 60 Hz frame';
    const cells = [tickMs, frameMs, beside].map((ms) => make('td', {}, ms === undefined ? '' : figures(ms)));
    return make('tr', {}, make('th', { scope: 'row' }, name), ...cells, make('td', {}, bar));
  });
  find('tbody').replaceChildren(...lines);
  find('#status').textContent = status;
  find<HTMLButtonElement>('#copy').disabled = report.rows.length + report.checks.length === 0;
}

/** Each of these gives its verdict. */
async function findLimit(bench: Bench): Promise<string> {
  let smooth = 0;
  for await (const [count, { frameMs }] of climb(bench)) {
    if (frameMs! <= SLOW_TICK_MS) smooth = count;
    show('Measuring… Keep this tab in front.');
  }
  report.complete = true;
  return smooth ? `It flies ${grouped(smooth)} boids at 60 frames a second.` : 'No count reached 60 frames a second.';
}

async function runEverything(bench: Bench, signal: AbortSignal): Promise<string> {
  // The cases bring the libraries that flockwork is timed beside, which are several megabytes.
  const [{ CASES }, { flockChecks }] = await Promise.all([import('./cases/index.ts'), import('./checks.ts')]);
  const only = namesIn(new URLSearchParams(location.search).get('only'));
  const checks = !only || only.includes('checks') ? flockChecks(bench) : {};
  await fillReport(
    report,
    bench,
    checks,
    chooseCases(
      CASES,
      only?.filter((name) => name !== 'checks'),
    ),
    (name) => {
      signal.throwIfAborted();
      show(`Running "${name}"… Keep this tab in front.`);
    },
  );
  const faults = report.checks.filter(({ fault }) => fault).map(({ name }) => name);
  const missed = report.targets.filter(({ verdict }) => verdict === 'MISSED').length;
  return `${faults.length > 0 ? `These checks failed: ${faults.join('; ')}` : `Checks passed: ${report.checks.length}`}. Targets missed: ${missed}.`;
}

async function benchmark(measure: (bench: Bench, signal: AbortSignal) => Promise<string>): Promise<void> {
  const run = new AbortController();
  cancel = () => run.abort();
  [start.textContent, full.disabled] = ['Cancel', true];
  find('#status').textContent = 'Measuring… Keep this tab in front.';
  let bench: Bench | undefined;
  let nudge: ReturnType<typeof setInterval> | undefined;
  try {
    const { device, now } = (bench = await openBench());
    // Firefox notices finished work only on a submit, or else ten times a second.
    if (navigator.userAgent.includes('Firefox')) nudge = setInterval(() => device.queue.submit([]));
    bench.now = () => (run.signal.throwIfAborted(), now());
    show('Measuring… Keep this tab in front.');
    show(`Done. ${await measure(bench, run.signal)}`);
  } catch (error) {
    show(run.signal.aborted ? 'Cancelled.' : 'It stopped early. The rows so far stand.');
    if (!run.signal.aborted) throw error;
  } finally {
    clearInterval(nudge);
    bench?.device.destroy();
    [cancel, start.textContent, full.disabled] = [undefined, 'Run again', false];
  }
}

on(start, 'click', () => {
  if (!cancel) return benchmark(findLimit);
  find('#status').textContent = 'Cancelling…';
  return cancel();
});
on(full, 'click', () => benchmark(runEverything));
copyOnClick('#copy', () => JSON.stringify({ ...report, browser: navigator.userAgent }, null, 2));
openBench().then(({ device }) => {
  device.destroy();
  start.disabled = full.disabled = false;
}, showProblem);
