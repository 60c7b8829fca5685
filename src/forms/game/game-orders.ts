import { show } from '../../common/check.ts';
import type { Dims } from '../../common/frame.ts';
import { checkOrder, type Order, type OrderBook } from '../../features/orders/order-book.ts';
import { NEED, UNIT_STATE } from '../../features/orders/order-state.ts';
import type { PostUnits } from '../../features/orders/orders.driver.ts';
import type { Pair } from '../../parts/navigation/clearance.ts';
import type { OrderOptions } from '../../runtime/commands.ts';
import type { Engine } from '../../runtime/engine.ts';
import { GameAgent } from './game-agent.ts';
import { ROW, unitStateIn } from './pose-readback.ts';
import { findCommand } from '../../runtime/find-command.ts';

/** An order is planned this many ticks after its units' positions are read, so it does not depend on the frame rate. */
const ORDER_DELAY = 6;

/** An order that has been given, and that its units do not have yet. It is plain JSON, since snapshots store it. */
export interface PendingOrder {
  readonly order: Order;
  readonly ids: readonly number[];
  /** The tick at which the positions were asked for. */
  readAt?: number;
  places?: readonly Pair[];
  /** A `NEED` for each of the earlier orders. */
  needs?: readonly number[];
}

/** What orders need from the system that holds their units. */
export interface OrderHost {
  readonly agents: readonly (GameAgent | undefined)[];
  readonly readback: { readonly serial: number };
  readonly compiler: { readonly engine: Engine };
  readPoses(tick: number, onRows: (rows: Float32Array) => void): Promise<void>;
}

/** Carries one dimension's orders from the game's call to the GPU. */
export class GameOrders {
  /** Set while a reading of positions is on its way from the GPU. */
  awaited: Promise<unknown> | undefined;
  #pending: { readonly given: PendingOrder; readonly units: readonly (GameAgent | undefined)[] }[] = [];
  readonly #book: OrderBook;
  readonly #dims: Dims;

  constructor(book: OrderBook, dims: Dims) {
    [this.#book, this.#dims] = [book, dims];
  }

  give(given: Iterable<unknown>, options: OrderOptions, { agents }: OrderHost): void {
    const order = checkOrder(options, this.#dims);
    if (typeof given !== 'object' || !given || !(Symbol.iterator in given))
      throw new TypeError(`order's units are ${show(given)}. Give an array of agents.`);
    const units = [...new Set(given)].filter((unit): unit is GameAgent => {
      if (!(unit instanceof GameAgent)) throw new TypeError(`One of order's units is ${show(unit)}. Give agents.`);
      if (unit.slot < 0) return false;
      if (agents[unit.slot] !== unit)
        throw new TypeError(`Agent ${unit.id} is of another dimension or another steering.`);
      if (!unit.record.spec.obedience)
        throw new TypeError(`Agent ${unit.id} takes no orders. Add { kind: 'obey', radius } to its behaviors.`);
      return true;
    });
    if (new Set(units.map(({ record }) => record.spec.obedience!.grid)).size > 1)
      throw new TypeError("order's units obey on different grids. Give one order for each grid.");
    units.sort((a, b) => a.id - b.id);
    if (units.length > 0) this.#queue({ order, ids: units.map(({ id }) => id) }, units);
  }

  /** Whether a tick has to wait for a reading. */
  holds(tick: number): boolean {
    return (
      this.#pending.length > 0 &&
      this.#pending.some(({ given }) => !given.places && tick >= (given.readAt ?? Infinity) + ORDER_DELAY)
    );
  }

  /** Before a tick: hands out the orders that are due, and reads the positions for new ones. */
  plan(tick: number, host: OrderHost, report: (error: Error) => void): void {
    while (this.#pending[0]?.given.places && tick >= this.#pending[0].given.readAt! + ORDER_DELAY) {
      try {
        this.#land(tick, host);
      } catch (error) {
        report(error as Error);
      }
    }
    if (this.#pending.length > 0 && this.#pending.at(-1)!.given.readAt === undefined) this.#read(tick, host);
  }

  save(): { records: number[]; pending: PendingOrder[] } {
    return { records: this.#book.save(), pending: this.#pending.map(({ given }) => ({ ...given })) };
  }

  /** The agents' `order` numbers must have been restored. */
  restore(
    saved: ReturnType<GameOrders['save']> | undefined,
    { agents }: OrderHost,
    byId: ReadonlyMap<number, GameAgent>,
  ): void {
    const grids = new Map(
      agents.flatMap((agent) => (agent?.order ? [[agent.order, agent.record.spec.obedience?.grid] as const] : [])),
    );
    this.#book.restore(saved?.records ?? [], (order) => grids.get(order));
    this.#pending = [];
    for (const agent of agents) if (agent) agent.ordersPending = agent.orderSince = 0;
    for (const given of saved?.pending ?? [])
      this.#queue(
        { ...given },
        given.ids.map((id) => byId.get(id)),
      );
  }

  #queue(given: PendingOrder, units: readonly (GameAgent | undefined)[]): void {
    for (const unit of units) if (unit) unit.ordersPending++;
    this.#pending.push({ given, units });
  }

  #read(tick: number, host: OrderHost): void {
    const [dims, held] = [this.#dims, host.agents.map((agent) => agent?.order ?? 0)];
    const { size, flags } = ROW[dims];
    const fresh = this.#pending.filter(({ given }) => given.readAt === undefined);
    // A unit that a target function has just placed is not on the GPU yet.
    const sources = fresh.map(({ units }) =>
      units.map((unit) => (unit && unit.positionSince < Infinity ? unit.slot : (unit?.given.slice(0, 3) ?? [0, 0, 0]))),
    );
    for (const { given } of fresh) given.readAt = tick;
    const reading = host.readPoses(tick, (rows) => {
      const needs = Array<number>(this.#book.size).fill(NEED.nothing);
      held.forEach((order, slot) => {
        const need = unitStateIn(rows[slot * size + flags]!) === UNIT_STATE.arrived ? NEED.record : NEED.field;
        needs[order] = Math.max(needs[order] ?? 0, need);
      });
      const placeOf = (source: number | number[]): Pair =>
        typeof source === 'number'
          ? [rows[source * size]!, rows[source * size + dims - 1]!]
          : [source[0]!, source[dims - 1]!];
      fresh.forEach(({ given }, at) => Object.assign(given, { needs, places: sources[at]!.map(placeOf) }));
    });
    const awaited: Promise<unknown> = Promise.all([this.awaited, reading]).then(() => {
      if (this.awaited === awaited) this.awaited = undefined;
    });
    this.awaited = awaited;
  }

  #land(tick: number, { readback, compiler }: OrderHost): void {
    const post = findCommand(compiler.engine, 'post') as PostUnits;
    const { given, units: listed } = this.#pending.shift()!;
    for (const unit of listed) if (unit) unit.ordersPending--;
    const kept = [...listed.keys()].filter((at) => (listed[at]?.slot ?? -1) >= 0 && listed[at]!.record.spec.obedience);
    const units = kept.map((at) => listed[at]!);
    const specs = [...new Set(units.map(({ record }) => record.spec))];
    this.#book.sweep(given.needs!, given.readAt);
    const squad = {
      places: kept.map((at) => given.places![at]!),
      radius: specs.reduce((most, { obedience }) => Math.max(most, obedience!.radius), 0),
      topSpeed: specs.reduce((least, { maxSpeed }) => Math.min(least, maxSpeed || Infinity), 1e9),
      grid: specs[0]?.obedience!.grid,
    };
    const assignment = this.#book.add(given.order, squad, tick);
    post(
      units.map(({ slot }) => slot),
      units.map(({ id }) => id),
      assignment,
    );
    for (const unit of units) [unit.order, unit.orderSince] = [assignment.order, readback.serial];
  }
}
