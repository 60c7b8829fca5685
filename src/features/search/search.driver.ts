import type { Dims } from '../../common/frame.ts';
import type { Formula } from '../../program/formula.ts';
import type { Resource } from '../../program/program.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import type { SortedRows } from '../../runtime/store.ts';
import { keysFor, NOT_SOUGHT, planGrids, product } from './grid.ts';

interface PlanConfig {
  /** The uniform `SearchPlan`. */
  readonly plan: Resource;
  readonly dims: Dims;
  /** Empty if the world has no end. */
  readonly size: readonly Formula[];
  readonly repeats: boolean;
  /** The longest radius in which each kind is looked for, or −1 for one that nobody looks for. */
  readonly radii: readonly Formula[];
  readonly sliced: boolean;
  /** Whether each of many worlds has as many keys as a swarm of its size. */
  readonly asIfAlone: boolean;
}

/** Words of `SearchPlan` before its grids, and in each grid. */
const [GRIDS_AT, GRID_WORDS] = [12, 12];
const [KEYS_PER_WORLD_AT, QUERIED_AT] = [8, 10];

/** Sizes the grids when the count, the world or a radius changes, and sets the input `search.keys`. */
export function searchPlanDriver(context: DriverContext, config: PlanConfig): Driver {
  const { inputs, rows } = context;
  const uniform = context.uniform(config.plan.key);
  const watch = inputs.watchAll(['count', ['??', 'worlds', 0], ...config.radii, ...config.size]);
  let keys = 0;

  function plan([count = 0, worlds = 0, ...rest]: readonly number[]): void {
    const [radii, size] = [rest.slice(0, config.radii.length), rest.slice(config.radii.length)];

    const reaches = radii.map((radius) => (radius < 0 ? NOT_SOUGHT : radius));
    const grids = planGrids(
      config.dims,
      size.length > 0 ? size : undefined,
      reaches,
      config.repeats,
      config.asIfAlone ? keysFor(count / worlds, undefined) : keysFor(count, worlds || undefined),
      config.sliced,
    );
    let keysPerWorld = 0;
    grids.forEach(({ size: sides, cells, slices }, kind) => {
      const axes = [0, 1, 2];
      uniform.f32.set(
        [...axes.map((axis) => (cells[axis] ?? 1) / (sides[axis] ?? 1)), radii[kind]!],
        GRIDS_AT + kind * GRID_WORDS,
      );
      const perCell = slices ** (config.dims - 1);
      uniform.i32.set(
        [...axes.map((axis) => cells[axis] ?? 1), keysPerWorld, 1, slices, perCell / slices, perCell],
        GRIDS_AT + kind * GRID_WORDS + 4,
      );
      keysPerWorld += product(cells) * perCell;
    });
    uniform.u32[KEYS_PER_WORLD_AT] = keysPerWorld;
    if (rows.queried) uniform.u32[QUERIED_AT] = 1;
    uniform.changed();
    keys = keysPerWorld * (worlds || 1);
  }

  return {
    run() {
      if (watch.update() || (rows.queried && !uniform.u32[QUERIED_AT])) plan(watch.value);
      inputs.set('search.keys', keys);
    },
  };
}

/** Tells queries where the sorted copy is. Given no grids, it tells them that the copy no longer lists every agent. */
export function sortedRowsDriver({ rows }: DriverContext, { grids }: { readonly grids?: SortedRows }): Driver {
  return { run: () => void (rows.sorted = rows.queried ? grids : undefined) };
}
