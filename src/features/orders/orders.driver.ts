import type { Pair } from '../../parts/navigation/clearance.ts';
import type { NavGrid } from '../../parts/navigation/grid.ts';
import type { Formula } from '../../program/formula.ts';
import type { Pass, Resource } from '../../program/program.ts';
import type { OrderOptions } from '../../runtime/commands.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import { readBuffer } from '../../runtime/gpu/readback.ts';
import { checkIds, findRows } from '../../runtime/query.ts';
import { checkOrder, OrderBook, type Assignment } from './order-book.ts';
import { UNIT_SIZE } from './order-state.ts';
import { external } from '../../runtime/externals.ts';

export interface PostsConfig {
  /** A `Posting` for each unit, and the pass that copies them into the rows. */
  readonly postings: Resource;
  readonly post: readonly Pass[];
}

interface OrdersConfig extends PostsConfig {
  /** A `NEED` for each order, and the passes that fill them in. */
  readonly needs: Resource;
  readonly survey: readonly Pass[];
  readonly grid: NavGrid | undefined;
  /** The radius of units that have yet to give their own. */
  readonly largestBody: Formula;
}

/** Writes an assignment to units. One whose slot now holds another id has died, and is left out. */
export type PostUnits = (slots: ArrayLike<number>, ids: ArrayLike<number>, assignment: Assignment) => void;

const POSTING_WORDS = 10;
const NONE: readonly number[] = [];

export const tablesIn = <Tables>(tables: Tables): Tables => tables;

export function postsDriver(context: DriverContext, config: PostsConfig): Driver & { commands: { post: PostUnits } } {
  const run = context.passes(config.post);
  const post: PostUnits = (slots, ids, { order, posts, lag, facing, turn }) => {
    if (posts.length === 0) return;
    const words = new Uint32Array(posts.length * POSTING_WORDS);
    const floats = new Float32Array(words.buffer);
    posts.forEach((place, unit) => {
      floats.set([...place, ...lag, ...facing, turn, order], unit * POSTING_WORDS);
      words.set([slots[unit]!, ids[unit]!], unit * POSTING_WORDS + 8);
    });
    external(context, config.postings.key).write(words);
    context.inputs.set('orders.count', posts.length);
    run();
    context.recorder.submit();
  };
  return { commands: { post } };
}

/** Answers `sim.order`, and sets the input `orders.tables`. The orders last in the note `orders`. */
export function ordersDriver(context: DriverContext, config: OrdersConfig): Driver {
  const { dims = 2 } = context.program.agents;
  const [book, survey, { post }] = [
    new OrderBook(),
    context.passes(config.survey),
    postsDriver(context, config).commands,
  ];
  let saved = NONE;

  /** A restore or a respawn replaces the notes. */
  function followNotes(): void {
    const noted = context.notes['orders'] ?? NONE;
    if (noted !== saved) book.restore((saved = noted), () => config.grid);
  }

  /** `check` throws if the simulation has gone. */
  async function order(given: ArrayLike<number>, options: OrderOptions, check: () => void): Promise<void> {
    const [ids, checked] = [checkIds('order', given), checkOrder(options, dims)];
    followNotes();
    survey();
    const needs = context.buffer(config.needs.key);
    const [found, needed] = await Promise.all([
      findRows(context, { ids }, ['pos', ...Object.values(UNIT_SIZE)]),
      readBuffer(context.recorder, needs, Math.min(book.size * 4, needs.size)),
    ]);
    check();
    const rows = found.slots.map((_, row) => row).toSorted((a, b) => found.ids[a]! - found.ids[b]!);
    const pos = found.read('pos', rows);
    // These are 0 until a unit has obeyed for a tick.
    const known = (key: string): number[] => Array.from(found.read(key, rows)).filter((value) => value > 0);
    const [radii, speeds] = [known(UNIT_SIZE.radius), known(UNIT_SIZE.speed)];
    book.sweep(new Uint32Array(needed));
    try {
      const assignment = book.add(checked, {
        places: Array.from(rows, (_, unit): Pair => [pos[unit * dims]!, pos[unit * dims + dims - 1]!]),
        radius: radii.reduce((a, b) => Math.max(a, b), 0) || context.inputs.get(config.largestBody),
        topSpeed: speeds.reduce((a, b) => Math.min(a, b), speeds[0] ?? 0),
        grid: config.grid,
      });
      post(
        rows.map((row) => found.slots[row]!),
        rows.map((row) => found.ids[row]!),
        assignment,
      );
    } finally {
      saved = context.notes['orders'] = book.save();
    }
  }

  return {
    commands: { order },
    run() {
      followNotes();
      context.inputs.set('orders.tables', book.tables);
    },
  };
}
