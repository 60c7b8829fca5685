import type { Traffic } from './traffic.ts';

export interface Row extends Partial<Traffic> {
  name: string;
  /** `flockwork`, or what it is timed beside. */
  library: string;
  tickMs: number;
  frameMs?: number;
  passMs?: Record<string, number>;
  neighbors?: number;
  /** Agents that sampled their neighbours; 0 is an exact search. */
  capped?: number;
  /** GPU memory that grows with the count. */
  bytesPerAgent?: number;
  /** The main thread's time to record and submit a frame, and the bytes of garbage that it leaves. */
  cpuMs?: number;
  garbage?: number;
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
  /** The clock for contenders who take turns, in milliseconds. */
  now: () => number;
  /** The bytes of the JavaScript heap that are in use, where the host tells. */
  heap?: () => number;
  add(row: Row): Row;
}

export type Case = (bench: Bench) => Promise<Target[]>;
/** Each rejects if it finds a fault. */
export type Checks = Record<string, () => Promise<unknown>>;

/** What `npm run bench -- --json` prints, and the gallery's page copies. */
export interface Report {
  readonly version: 2;
  readonly adapter: string;
  readonly quick: boolean;
  complete: boolean;
  readonly checks: { name: string; fault: string | null }[];
  readonly rows: Row[];
  readonly targets: (Target & { verdict: 'met' | 'MISSED' | 'not for this adapter' })[];
}

export const grouped = (count: number): string => count.toLocaleString('en-US');

const bounded =
  (bound: Target['bound']) =>
  (name: string, value: number, limit: number, applies = true): Target => ({ name, value, bound, limit, applies });
export const atMost = bounded('at most');
export const atLeast = bounded('at least');

export const emptyReport = (adapter: string, quick: boolean): Report => ({
  version: 2,
  adapter,
  quick,
  complete: false,
  checks: [],
  rows: [],
  targets: [],
});

export function kindOfAdapter(name: string, software: boolean): Bench['adapter'] {
  return software ? 'software' : /h[12]00|hopper/i.test(name) ? 'H100' : 'gpu';
}

/** The names in a list such as `small, Medium`. */
export const namesIn = (list: string | null | undefined): string[] | undefined =>
  list?.toLowerCase().match(/[^\s,;]+/g) ?? undefined;

/** The cases of these names, or all of them. They keep their own order. */
export function chooseCases(cases: Readonly<Record<string, Case>>, names = Object.keys(cases)): Record<string, Case> {
  const unknown = names.find((name) => !Object.hasOwn(cases, name));
  if (unknown !== undefined)
    throw new Error(`There is no case "${unknown}". Choose from: ${Object.keys(cases).join(', ')}.`);
  return Object.fromEntries(Object.entries(cases).filter(([name]) => names.includes(name)));
}

/**
 * Runs the cases and then the checks into a report. `onStep` is told the name of each before it starts. The checks come
 * last, so that a first frame finds nothing compiled.
 */
export async function fillReport(
  report: Report,
  bench: Bench,
  checks: Checks,
  cases: Readonly<Record<string, Case>>,
  onStep: (name: string) => void,
): Promise<void> {
  report.complete = false;
  for (const [name, measure] of Object.entries(cases)) {
    onStep(name);
    for (const target of await measure(bench)) {
      const met = target.bound === 'at least' ? target.value >= target.limit : target.value <= target.limit;
      report.targets.push({ ...target, verdict: target.applies ? (met ? 'met' : 'MISSED') : 'not for this adapter' });
    }
  }
  for (const [name, check] of Object.entries(checks)) {
    onStep(name);
    report.checks.push({ name, fault: await check().then(() => null, String) });
  }
  report.complete = true;
}
