import { d, type TgpuLayoutEntry } from 'typegpu';
import type { Pass, Slot } from '../../gpu/pass.ts';
import { readBuffer } from '../../gpu/readback.ts';
import { entryPoint, LANES } from '../../gpu/shader.ts';
import { stableSort } from '../../gpu/sort.ts';
import { Uniform } from '../../gpu/uniform.ts';
import type { Census, Host, Moment } from '../authoring/kernel.ts';
import type { SenseVisit } from '../parts/scope.ts';
import { planGrid, product } from './grid.ts';
import { candidateSearch, cellKey } from './search-kernels.ts';
import type { StateFormat } from './state.ts';
import type { Space } from './world.ts';

/** What an update kernel needs in order to run the neighbour loop. */
export interface Search {
  readonly code: string;
  readonly bindings: Readonly<Record<string, TgpuLayoutEntry>>;
  readonly resources: Readonly<Record<string, Slot | Uniform>>;
  /** Sorts a copy of the agents by cell. They keep their slots. */
  sort(moment: Moment): void;
  census(moment: Moment): Promise<Census>;
}

export function neighborSearch(host: Host, state: StateFormat, space: Space, senses: readonly SenseVisit[]): Search {
  const Grid = d
    .struct({ origin: d.vec4f, size: d.vec4f, cellsPerUnit: d.vec4f, cells: d.vec4i, radiusSq: d.f32, budget: d.u32 })
    .$name('Grid');
  const grid = new Uniform(Grid);
  const sorted = host.scratch('sorted agents', (capacity) => capacity * d.sizeOf(state.Row));
  const slots = host.scratch('sorted slots', (capacity) => capacity * 4);
  const copyBindings = (access: 'mutable' | 'readonly'): Record<string, TgpuLayoutEntry> => ({
    grid: { uniform: Grid },
    sorted: { storage: d.arrayOf(state.Row), access },
    slots: { storage: d.arrayOf(d.u32), access },
  });
  const sorter = stableSort(host, {
    layout: host.layout,
    keyOf: cellKey(state, space.torus),
    place: `\nfn place(rank: u32, slot: u32) { $.sorted[rank] = ${state.load('slot')}; $.slots[rank] = slot; }`,
    bindings: copyBindings('mutable'),
    resources: { grid, sorted, slots },
  });

  const code = candidateSearch(state.dims, space.torus);
  const bindings = { ...copyBindings('readonly'), starts: { storage: d.arrayOf(d.u32) } };
  const resources = { grid, sorted, slots, starts: sorter.starts };

  function sort(moment: Moment): void {
    const { recorder, count } = moment;
    const { min, size } = space.bounds(moment);
    const radius = Math.max(...senses.map((sense) => Math.abs(sense.radius(moment))));
    const cells = planGrid(size, radius, count, space.torus);
    const padded = (axes: readonly number[], rest: number): [number, number, number, number] => [
      axes[0]!,
      axes[1]!,
      axes[2] ?? rest,
      rest,
    ];
    grid.write({
      origin: padded(min, 0),
      size: padded(size, 1),
      cellsPerUnit: padded(
        cells.map((along, axis) => along / size[axis]!),
        1,
      ),
      cells: padded(cells, 1),
      radiusSq: Math.min(radius * radius * 1.0001, 1e30),
      budget: Math.min(host.neighborBudget(count), 2 ** 31),
    });
    sorter.run(recorder, count, product(cells));
  }

  // Counted on request by a kernel of its own, so that ticks pay nothing for it.
  const tally = host.scratch('census', () => 8);
  const counter: Pass = host.pass(
    {
      name: 'census',
      bindings: { ...bindings, tally: { storage: d.arrayOf(d.atomic(d.u32)), access: 'mutable' } },
      code: `${code}${entryPoint(`
  let index = group * ${LANES}u + lane;
  if (index >= $.clock.count) { return; }
  let row = $.sorted[index];
  let found = findCandidates(${state.position('row')});
  if (found.stride > 1u) { atomicAdd(&$.tally[0], 1u); }
  atomicMax(&$.tally[1], (found.total + found.stride - 1u) / found.stride);`)}`,
    },
    { ...resources, tally },
  );

  async function census(moment: Moment): Promise<Census> {
    sort(moment);
    moment.recorder.commands.clearBuffer(tally.current);
    moment.recorder.dispatchItems(counter, moment.count);
    const [capped = 0, mostCandidates = 0] = new Uint32Array(await readBuffer(moment.recorder, tally.current, 8));
    return { capped, mostCandidates };
  }

  return { code, bindings, resources, sort, census };
}
