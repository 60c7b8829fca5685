import { checkCallback, checkDevice, checkKeys, checkNumber, show } from '../../common/check.ts';
import { copyArgument } from '../../common/copy-argument.ts';
import { PropValues, type AnyProps } from '../../common/props.ts';
import type { Value } from '../../compiler/graph.ts';
import { widthOf } from '../../features/measures/reduce.ts';
import { isReducer } from '../../features/measures/reduction.ts';
import type { Series } from '../../runtime/commands.ts';
import { createSim } from '../../runtime/create-sim.ts';
import { checkDefinition, type Definition } from '../../runtime/definition.ts';
import type { SimOptions } from '../../runtime/sim.ts';
import { swarmOptions } from '../swarm/swarm.ts';
import { WORLD_PROPS } from '../swarm/worlds.ts';
import { toCsv } from './csv.ts';
import { planSweep, type Run } from './plan.ts';

export interface SweepOptions<Props> extends Pick<SimOptions<Props>, 'size' | 'tickRate' | 'maxNeighbors'> {
  /** For some props, the values to try. Every combination is run. */
  readonly props?: { readonly [Key in keyof Props]?: readonly Props[Key][] };
  /** How many seeds each combination is run with, counting from 0; or a list of them. Default 1. */
  readonly seeds?: number | readonly number[];
  /** The length of each run. */
  readonly ticks: number;
  /** Gives a row for tick 0 and every nth tick after it. By default a run has one row, for its last tick. */
  readonly every?: number;
  /** Called several times a second with the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
  /** Stops the sweep, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** A row for each run and sample. Its columns are the props that were given, `seed`, `tick`, then the measures. */
export interface SweepTable<Props = AnyProps> {
  /** A vector has a column for each axis, such as `centre.x`, and a histogram one for each bin, such as `spread.0`. */
  readonly columns: readonly string[];
  readonly rows: readonly (Readonly<Props> & Readonly<Record<string, number>>)[];
  toCsv(): string;
}

const OPTIONS = ['props', 'seeds', 'ticks', 'every', 'onProgress', 'signal', 'size', 'tickRate', 'maxNeighbors'];
/** The most numbers in a table, which is a few hundred megabytes as objects. */
const MAX_CELLS = 2 ** 23;
/** Ticks run in bursts of about this many milliseconds, between which progress is reported and the signal is heard. */
const BURST_MS = 100;

/**
 * Runs a swarm with every combination of some props and seeds, many at once, and gives its measures as a table.
 *
 * @example
 * const { rows } = await sweep(device, Vicsek, { props: { noise: [0, 1, 2] }, seeds: 16, ticks: 2000 });
 */
export async function sweep<Props>(
  device: GPUDevice,
  swept: Definition<Props>,
  options: SweepOptions<NoInfer<Props>>,
): Promise<SweepTable<Props>> {
  checkDevice('sweep', device);
  const { name, simulation } = checkDefinition(swept);
  const { worlds: _, events: _events, ...base } = swarmOptions.get(simulation) ?? {};
  if (Object.keys(base.measures ?? {}).length === 0)
    throw new TypeError(`sweep needs a swarm() with measures, and ${name} is not one. extend() can add some.`);
  checkKeys('sweep', 'option', options, OPTIONS);
  const { props = {}, seeds = 1, ticks, every = ticks, onProgress, signal, ...settings } = options;
  checkCallback("sweep's onProgress", onProgress);
  if (signal && typeof signal.throwIfAborted !== 'function')
    throw new TypeError(`sweep's signal is ${show(signal)}. Give an AbortSignal, such as a controller's \`signal\`.`);
  checkNumber("sweep's ticks", ticks, { min: 1, max: 2 ** 31, integer: true });
  if (ticks % checkNumber("sweep's every", every, { min: 1, integer: true }))
    throw new RangeError(
      `sweep's ticks are ${show(ticks)}, so the last would have no row. Give a multiple of ${show(every)}.`,
    );

  const grid = checkGrid(checkDefinition(swept), props);
  const measures = Object.entries(base.measures!).map(([key, value]) => ({
    key,
    columns: columnsOf(key, value, base.dims ?? base.world?.length ?? 2),
  }));
  const columns = [...Object.keys(grid), 'seed', 'tick', ...measures.flatMap((each) => each.columns)];
  const twice = columns.find((key, index) => columns.indexOf(key) < index);
  if (twice) throw new TypeError(`The sweep's table would have two columns named ${show(twice)}. Rename the measure.`);
  const samples = options.every === undefined ? 1 : ticks / every + 1;
  const runs = listRuns(grid, seeds, Math.floor(MAX_CELLS / columns.length / samples));
  const { size = [1280, 720] } = settings;
  if (size?.length !== 2) throw new TypeError(`sweep's size is ${show(size)}. Give [width, height].`);
  const [width, height] = size;
  const { definition, batches } = planSweep(
    device,
    { ...base, series: { every, length: samples } },
    grid,
    runs,
    width / height,
  );

  const rows = Array<AnyProps>(runs.length * samples);
  function addRows({ index, props: given, seed }: Run, series: Series): void {
    for (let sample = 0; sample < samples; sample++) {
      const tick = series.tick[sample];
      const values = measures.flatMap(({ key, columns: names }) =>
        names.map((column, axis) => [column, series[key]![sample * names.length + axis]]),
      );
      rows[index * samples + sample] = { ...given, seed, tick, ...Object.fromEntries(values) };
    }
  }

  signal?.throwIfAborted();
  const sim = await createSim(device, definition, { ...settings, props: batches[0]!.props });
  try {
    let burst = 1;
    for (const [done, batch] of batches.entries()) {
      if (done > 0) await sim.restart(batch.props);
      for (let tick = 0; tick < ticks;) {
        signal?.throwIfAborted();
        const [some, started] = [Math.min(burst, ticks - tick), performance.now()];
        await sim.step(some);
        burst = Math.max(Math.min(Math.floor((some * BURST_MS) / (performance.now() - started)), burst * 4), 1);
        tick += some;
        onProgress?.((done + tick / ticks) / batches.length);
      }
      const series = await sim.series({ world: 'all' });
      batch.runs.forEach((run, world) => addRows(run, series[world]!));
    }
  } finally {
    sim.destroy();
  }
  return { columns, rows: rows as never, toCsv: () => toCsv(columns, rows) };
}

function checkGrid({ name, props: specs }: Definition, given: object): Record<string, readonly unknown[]> {
  checkKeys(name, 'prop', given, Object.keys(specs));
  const defaults = PropValues.defaults(name, specs);
  const lists = Object.entries(given).map(([key, values]) => {
    if (key === 'seed' || ('byWorld' in specs && WORLD_PROPS.includes(key)))
      throw new TypeError(`sweep sets the prop "${key}" itself. Give the option \`seeds\` instead.`);
    if (typeof values !== 'object' || !(values?.length > 0))
      throw new TypeError(
        `sweep's prop "${key}" is ${show(values)}. Give a list of values to try, even if it has only one.`,
      );
    // A count would be rounded, and its rows would then carry a number that was not run.
    if (key === 'count') for (const count of values) checkNumber("One of sweep's counts", count, { integer: true });
    return [key, Array.from(values as unknown[], (value) => defaults.with({ [key]: value }).given[key])] as const;
  });
  return Object.fromEntries(lists);
}

function columnsOf(key: string, value: Value, dims: 2 | 3): string[] {
  const bins = isReducer(value) ? value.reduction.range?.bins : undefined;
  if (bins) return Array.from({ length: bins }, (_, bin) => `${key}.${bin}`);
  const width = widthOf(value, dims);
  return width === 1 ? [key] : ['x', 'y', 'z', 'w'].slice(0, width).map((axis) => `${key}.${axis}`);
}

/** The first prop changes slowest, and the seed fastest. */
function listRuns(grid: Record<string, readonly unknown[]>, given: number | readonly number[], most: number): Run[] {
  const listed = typeof given === 'object' && given !== null ? copyArgument(given) : undefined;
  const each = checkNumber("The number of sweep's seeds", listed?.length ?? given, { min: 1, integer: true });
  const count = Object.values(grid).reduce((product, { length }) => product * length, each);
  if (count > most) {
    throw new RangeError(
      `This sweep has ${show(count)} runs, and the limit with these measures and samples is ${show(most)}. Try fewer values or seeds, or raise \`every\`.`,
    );
  }
  const seeds = Array.from({ length: each }, (_, index) =>
    checkNumber("One of sweep's seeds", listed ? listed[index] : index, { integer: true }),
  );
  const seen = new Set<number>();
  const twice = seeds.find((seed) => seen.has(seed) || !seen.add(seed));
  if (twice !== undefined)
    throw new RangeError(`sweep's seeds have ${twice} twice, which would repeat a run exactly. Give different seeds.`);
  const combinations = Object.entries(grid).reduce(
    (earlier: AnyProps[], [key, values]) =>
      earlier.flatMap((props) => values.map((value) => ({ ...props, [key]: value }))),
    [{}],
  );
  return combinations.flatMap((props, index) => seeds.map((seed, nth) => ({ index: index * each + nth, props, seed })));
}
