import { requestDevice } from 'flockwork';
import { copyOnClick, figures, find, grouped, make, on, showProblem } from '../common/page.ts';
import { NEIGHBORS, SIZE } from './load.ts';
import { measure, SLOW_TICK_MS, type Row } from './measure.ts';

const start = find<HTMLButtonElement>('#start');
let adapter = '';
let rows: Row[] = [];
let complete = false;
let run: AbortController | undefined;

/** A device for each run, so that one that ran out of memory does not spoil the next. */
async function openDevice(): Promise<GPUDevice> {
  const device = await requestDevice();
  const { vendor, architecture, description, isFallbackAdapter }: Partial<GPUAdapterInfo> = device.adapterInfo ?? {};
  adapter = description || [vendor, architecture].filter(Boolean).join(' ') || 'unnamed';
  if (isFallbackAdapter) adapter += ' (software, not a GPU)';
  find('#adapter').textContent = `Your adapter: ${adapter}`;
  return device;
}

function showRows(status: string): void {
  const lines = rows.map(({ count, tickMs, frameMs }) => {
    const bar = make('meter', { max: SLOW_TICK_MS, high: SLOW_TICK_MS * 0.999, optimum: 0, value: frameMs });
    bar.ariaLabel = 'Share of a 60 Hz frame';
    const cells = [figures(tickMs), figures(frameMs), bar].map((content) => make('td', {}, content));
    return make('tr', {}, make('th', { scope: 'row' }, grouped(count)), ...cells);
  });
  find('tbody').replaceChildren(...lines);
  find('#status').textContent = status;
  find<HTMLButtonElement>('#copy').disabled = rows.length === 0;
}

function verdict(): string {
  const smooth = rows.findLast(({ frameMs }) => frameMs <= SLOW_TICK_MS);
  return smooth
    ? `Done. It flies ${grouped(smooth.count)} boids at 60 frames a second.`
    : 'Done. No count reached 60 frames a second.';
}

async function benchmark(): Promise<void> {
  const { signal } = (run = new AbortController());
  [rows, complete, start.textContent] = [[], false, 'Cancel'];
  showRows('Measuring… Keep this tab in front.');
  let device: GPUDevice | undefined;
  try {
    for await (const row of measure((device = await openDevice()), signal)) {
      rows.push(row);
      showRows('Measuring… Keep this tab in front.');
    }
    complete = true;
    showRows(verdict());
  } catch (error) {
    showRows(signal.aborted ? 'Cancelled.' : 'It stopped early. The rows so far stand.');
    if (!signal.aborted) throw error;
  } finally {
    device?.destroy();
    [run, start.textContent] = [undefined, 'Run again'];
  }
}

function report(): string {
  const rounded = (ms: number): number => Number(ms.toPrecision(3));
  const results = rows.map(({ count, tickMs, frameMs }) => ({
    count,
    tickMs: rounded(tickMs),
    frameMs: rounded(frameMs),
  }));
  const load = { size: SIZE, neighbors: NEIGHBORS, search: 'exact' };
  return JSON.stringify({ version: 1, adapter, browser: navigator.userAgent, load, complete, results }, null, 2);
}

on(start, 'click', () => {
  if (!run) return benchmark();
  find('#status').textContent = 'Cancelling…';
  return run.abort();
});
copyOnClick('#copy', report);
openDevice().then((device) => {
  device.destroy();
  start.disabled = false;
}, showProblem);
