import { checkChoice, checkKeys, checkNumber, show } from '../../common/check.ts';
import { warnOnce } from '../../common/warn.ts';
import type { Dims, Place } from '../../common/frame.ts';
import type { Pair } from '../../parts/navigation/clearance.ts';
import type { GoalField, NavGrid } from '../../parts/navigation/grid.ts';
import type { Table } from '../../parts/table.driver.ts';
import type { OrderOptions } from '../../runtime/commands.ts';
import { coordinatesOf } from '../../runtime/query.ts';
import { assignPosts } from './assign.ts';
import { firstTurn, gapBetween, meanOf, postsFor, SHAPES, turned, type Shape, type Site } from './formation.ts';
import { MARCH_SHARE, NEED, OVERFULL, WHEEL_MARGIN } from './order-state.ts';

/** A checked order, on the ground plane. It is plain JSON. */
export interface Order {
  readonly to: Pair | null;
  readonly shape: Shape;
  readonly spacing?: number | undefined;
  readonly facing?: Pair | undefined;
  readonly speed?: number | undefined;
}

/** The units that are given an order. A `topSpeed` of 0 is not known. */
export interface Squad {
  readonly places: readonly Pair[];
  readonly radius: number;
  readonly topSpeed: number;
  readonly grid: NavGrid | undefined;
}

/** What to write to the units. Their formation starts `lag` away from their posts, and at the angle `turn` from `facing`. */
export interface Assignment {
  readonly order: number;
  readonly posts: readonly Pair[];
  readonly lag: Pair;
  readonly facing: Pair;
  readonly turn: number;
}

/** An order that units hold. Kernels read the first five numbers. `since` is the tick at which it was given. */
type OrderRecord = [x: number, y: number, pace: number, spacing: number, extent: number, radius: number, since: number];
const SAVED_SIZE = 9;

const SPACING_IN_RADII = 2.6;
const BESIDE_WALL = 2;
/** The most numbers in the flow fields of all orders: half of what a kernel's tables can hold. */
const MAX_FIELD_NUMBERS = 2 ** 23;
const NO_MARCH = { lag: [0, 0], facing: [0, 0], turn: 0 } as const;
const EMPTY: Table = { data: /* @__PURE__ */ new Float32Array(8) };

export function checkOrder(options: OrderOptions, dims: Dims): Order {
  checkKeys('order', 'option', options, ['to', 'formation', 'spacing', 'facing', 'speed']);
  const level = (key: 'to' | 'facing'): Pair => {
    const axes = coordinatesOf(`order's ${key}`, options[key], dims);
    return [axes[0]!, axes.at(-1)!];
  };
  const positive = (key: 'spacing' | 'speed'): number | undefined =>
    options[key] === undefined ? undefined : checkNumber(`order's ${key}`, options[key], { min: 1e-9, max: 1e9 });
  const to = options.to as Partial<Place> | null | undefined;
  if (dims === 3 && to?.x !== undefined && to.z === undefined)
    warnOnce("order's to has no z. In 3D the ground is x and z, and y is ignored, so the units go to z = 0.");
  if (options.speed !== undefined && (options.formation ?? 'cluster') === 'cluster')
    warnOnce(
      "order's speed does nothing for a cluster, whose units run at their top speed. Give a formation, such as 'box'.",
    );
  return {
    to: options.to === null ? null : level('to'),
    shape: checkChoice("order's formation", options.formation ?? 'cluster', SHAPES),
    facing: options.facing === undefined ? undefined : level('facing'),
    spacing: positive('spacing'),
    speed: positive('speed'),
  };
}

/** The orders of one simulation, numbered from 1. Each is planned once, as one flow field and a post for each unit. */
export class OrderBook {
  #orders: ({ readonly record: OrderRecord; field: GoalField | undefined } | undefined)[] = [undefined];
  #tables: Table[] | undefined;

  get size(): number {
    return this.#orders.length;
  }

  /** Two tables for each number: the order's record, and its field. Fields follow changes to the walls. */
  get tables(): readonly Table[] {
    this.#tables ??= this.#orders.flatMap((each) => [each ? { data: Float32Array.from(each.record) } : EMPTY, EMPTY]);
    for (let order = 1; order < this.#orders.length; order++)
      this.#tables[2 * order + 1] = this.#orders[order]?.field?.table ?? EMPTY;
    return this.#tables;
  }

  /** Frees what is no longer needed. `needs` has a `NEED` for each number, as it was at a tick. */
  sweep(needs: ArrayLike<number>, tick = Infinity): void {
    this.#orders.forEach((each, order) => {
      if (!each || each.record[6] > tick) return;
      if (!needs[order]) this.#orders[order] = undefined;
      else if (needs[order] < NEED.field) each.field = undefined;
    });
    this.#tables = undefined;
  }

  add({ to, shape, facing, speed, spacing: asked }: Order, squad: Squad, tick = 0): Assignment {
    const { places, radius, grid } = squad;
    if (!to || places.length === 0) return { order: 0, posts: places, ...NO_MARCH };
    if (grid) this.#checkRoom(grid);
    const spacing = Math.max(asked ?? radius * SPACING_IN_RADII, radius * 2);
    const field = grid && fieldTo(grid, to, radius);
    // Asking for a distance solves the field. It leads to the nearest place where a unit fits, which becomes the middle.
    field?.distance(spotOf(to));
    const middle: Pair = field?.goal ? [field.goal.x, field.goal.y] : to;
    if (field) field.distance((field.target = spotOf(middle)));

    const ground = groundRound(middle, radius, field);
    const start = startOf(places, ground.distance);
    const [x, y] = facing?.some(Boolean) ? facing : [middle[0] - start[0], middle[1] - start[1]];
    const length = Math.hypot(x, y);
    const heading: Pair = length > 0 ? [x / length, y / length] : [1, 0];
    const posts = postsFor(shape, places.length, { middle, facing: heading, spacing, ...ground });
    const isOverfull = posts.length < places.length;
    const extent = isOverfull ? OVERFULL : posts.reduce((most, post) => Math.max(most, gapBetween(post, middle)), 0);
    while (posts.length < places.length) posts.push(middle);

    const free = this.#orders.indexOf(undefined, 1);
    const order = free < 0 ? this.#orders.length : free;
    const pace = speed ?? squad.topSpeed * MARCH_SHARE;
    this.#orders[order] = { record: [...middle, pace, spacing, extent, radius, tick], field };
    this.#tables = undefined;
    if (shape === 'cluster') return { order, posts: assignPosts(places, posts), ...NO_MARCH };
    const lag: Pair = [start[0] - middle[0], start[1] - middle[1]];
    if (isOverfull) return { order, posts: assignPosts(places, posts), ...NO_MARCH, lag };
    const way = field?.lastDirection(spotOf(start));
    const room = Math.hypot(...lag) / Math.max(extent, spacing) - WHEEL_MARGIN;
    const turn = firstTurn(heading, way?.some(Boolean) ? way : [-lag[0], -lag[1]], Math.max(room, 0));
    // The posts are given out as they will lie at the start.
    const turnedBack = places.map((place) => turned(place, -turn));
    return { order, posts: assignPosts(turnedBack, posts), lag, facing: heading, turn };
  }

  /** The numbers that a snapshot keeps. */
  save(): number[] {
    return this.#orders.flatMap((each, order) => (each ? [order, Number(!!each.field), ...each.record] : []));
  }

  restore(saved: readonly number[], gridOf: (order: number) => NavGrid | undefined): void {
    [this.#orders, this.#tables] = [[undefined], undefined];
    for (let at = 0; at < saved.length; at += SAVED_SIZE) {
      const [order, hasField, ...record] = saved.slice(at, at + SAVED_SIZE) as [number, number, ...OrderRecord];
      const grid = hasField ? gridOf(order) : undefined;
      while (this.#orders.length < order) this.#orders.push(undefined);
      this.#orders[order] = { record, field: grid && fieldTo(grid, [record[0], record[1]], record[5]) };
    }
  }

  #checkRoom({ cols, rows }: NavGrid): void {
    const most = Math.floor(MAX_FIELD_NUMBERS / (2 * cols * rows));
    if (this.#orders.filter((each) => each?.field).length < most) return;
    throw new RangeError(
      `On a grid of ${cols} by ${rows} cells, at most ${show(most)} orders can be under way at once. Order units in larger groups, or use fewer cells.`,
    );
  }
}

const spotOf = ([x, y]: Pair): { x: number; y: number } => ({ x, y });

/** Cells beside a wall cost more. The shortest way hugs each corner, and would take a crowd through a gate in single file. */
function fieldTo(grid: NavGrid, to: Pair, radius: number): GoalField {
  function cost(col: number, row: number): number {
    for (let at = 0; at < 9; at++)
      if (!grid.walkable(col + (at % 3) - 1, row + Math.floor(at / 3) - 1)) return BESIDE_WALL;
    return 1;
  }
  return grid.flowField(spotOf(to), { radius, cost });
}

function groundRound(middle: Pair, radius: number, field: GoalField | undefined): Pick<Site, 'distance' | 'fits'> {
  if (!field) return { distance: (point) => gapBetween(point, middle), fits: () => true };
  const { grid } = field;
  const fits = (point: Pair, body = radius): boolean => grid.sees(spotOf(point), spotOf(point), { radius: body });
  return {
    fits,
    // The field measures by whole cells, so the straight distance is used wherever that could be the same way.
    distance: (point) =>
      fits(point, 0)
        ? Math.max(gapBetween(point, middle), 0.9 * field.lastDistance(spotOf(point)) - 1.5 * grid.cell)
        : Infinity,
  };
}

/** Where a formation sets out from: the middle of the units that have a way, or the one of them nearest to that. */
function startOf(places: readonly Pair[], distance: Site['distance']): Pair {
  const able = places.filter((place) => distance(place) < Infinity);
  const mean = meanOf(able.length > 0 ? able : places);
  if (able.length === 0 || distance(mean) < Infinity) return mean;
  return able.reduce((best, place) => (gapBetween(place, mean) < gapBetween(best, mean) ? place : best));
}
