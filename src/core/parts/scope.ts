import { tgpu, type d } from 'typegpu';
import { checkNeeds, type Layout, type Need } from '../authoring/needs.ts';
import { stateIn, type StateFormat } from '../motion/state.ts';
import type { Space } from '../motion/world.ts';
import type { Live } from './live.ts';
import { agentSchema, neighborSchema } from './agent.ts';
import { schemaOf, toValue, type Dims, type Input, type OnCpu, type Value } from './value.ts';

/** A sense's share of the neighbour loop. */
export interface SenseVisit {
  readonly name: string;
  readonly radius: OnCpu;
  /** The statement to run for each candidate. */
  readonly visit: string;
}

/**
 * Turns a graph of values into the statements of one kernel. Each value is worked out once: before
 * the neighbour loop, or after it if it depends on a sense.
 */
export class Scope {
  readonly owner: string;
  readonly layout: Layout;
  readonly dims: Dims;
  readonly Agent: d.WgslStruct;
  readonly Neighbor: d.WgslStruct;
  readonly needs: Need[] = [];
  readonly senses: SenseVisit[] = [];
  readonly beforeSearch: string[] = [];
  readonly afterSearch: string[] = [];
  readonly uses: Record<string, unknown> = {};
  readonly lives: Live[] = [];
  /** The world, in a kernel that moves agents. */
  space: Space | undefined;
  /** Whether any value looks up another agent by id. */
  readsPrevious = false;
  readonly #made = new Map<string, unknown>();
  readonly #routines = new Map<unknown, string>();
  /** By value, and by expression, so that equal values are merged. */
  readonly #names = new Map<Value | string, string>();
  readonly #sensed = new Set<string>();

  constructor(owner: string, layout: Layout, dims: Dims) {
    this.owner = owner;
    this.layout = layout;
    this.dims = dims;
    this.Agent = agentSchema(dims);
    this.Neighbor = neighborSchema(dims);
  }

  /** The WGSL name of an input's value. `what` names it if it is refused. */
  read(input: Input, what = 'input'): string {
    return this.#evaluate(toValue(`${this.owner}'s ${what}`, input), undefined);
  }

  /** The WGSL name of a TypeGPU function or schema. `label` says whose code it is. */
  use(thing: unknown, label?: string): string {
    const names = Object.keys(this.uses);
    const name = names.find((key) => this.uses[key] === thing) ?? `used${names.length}`;
    this.uses[name] = thing;
    if (label) this.#routines.set(thing, label);
    return name;
  }

  require(needs: readonly Need[], owner = this.owner): void {
    checkNeeds(owner, this.layout, needs);
    this.needs.push(...needs);
  }

  /** Declares a variable ahead of the neighbour loop. */
  variable(start: string): string {
    const name = `total${this.beforeSearch.length}`;
    this.beforeSearch.push(`var ${name} = ${start};`);
    return name;
  }

  /** Names an expression ahead of the neighbour loop. */
  early(expression: string): string {
    return this.#evaluate({ type: 'vec', emit: () => expression }, undefined);
  }

  /** What `make` gave the first time that this key was asked for. */
  once<Made>(key: string, make: () => Made): Made {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key) as Made;
  }

  /** WGSL for one of a live value's rows. */
  live(live: Live, row = 0): string {
    if (!this.lives.includes(live)) this.lives.push(live);
    const before = this.lives.slice(0, this.lives.indexOf(live));
    return `$.live[${before.reduce((total, { rows }) => total + rows, row)}]`;
  }

  /** Asks for `$.previous`, a copy of every agent's row from before the kernel, and gives its format. */
  previous(): StateFormat {
    this.readsPrevious = true;
    return stateIn(this.dims);
  }

  addSense(sense: SenseVisit): void {
    this.senses.push(sense);
  }

  /** After TypeGPU has refused a kernel: the same error, laid at the door of the part that caused it. */
  blame(error: unknown): unknown {
    for (const [routine, label] of this.#routines) {
      try {
        tgpu.resolve([routine as d.WgslStruct]);
      } catch (cause) {
        return new Error(`${label} cannot be turned into WGSL. ${(cause as Error).message}`, { cause });
      }
    }
    return error;
  }

  #evaluate(value: Value, enclosing: string | undefined): string {
    const known = this.#names.get(value);
    if (known) return known;
    const owner = enclosing ?? (value.name && `The part "${value.name}"`);
    if (value.dims && value.dims !== this.dims) {
      throw new TypeError(`${owner} works in ${value.dims}D, but ${this.owner} is ${this.dims}D.`);
    }
    this.require(value.needs ?? [], owner);
    if (value.store)
      this.require([{ kind: 'column', key: value.store, type: schemaOf(value.type, this.dims), writes: true }], owner);
    const inputs = (value.inputs ?? []).map((input) => this.#evaluate(input, owner));
    const afterSense = inputs.some((input) => this.#sensed.has(input));
    if (value.searches && afterSense) {
      throw new TypeError(
        `The sense "${value.name}" takes another sense as an input, but a tick has one search. Combine them in a part.`,
      );
    }
    const expression = value.emit(inputs, this);
    const sensed = afterSense || value.searches === true;
    const name = this.#names.get(expression) ?? this.#declare(value, expression, sensed);
    this.#names.set(value, name).set(expression, name);
    return name;
  }

  #declare(value: Value, expression: string, sensed: boolean): string {
    if (/^[\d.]+f$/.test(expression)) return expression;
    const hint = (value.name ?? value.needs?.[0]?.key)?.replaceAll(/[^a-z\d]+/gi, '_').replace(/^[_\d]+/, '');
    const name = `${hint || 'value'}_v${this.beforeSearch.length + this.afterSearch.length}`;
    if (sensed) this.#sensed.add(name);
    const statements = sensed ? this.afterSearch : this.beforeSearch;
    statements.push(`let ${name} = ${expression};`);
    if (value.store) statements.push(`$.${value.store}[slot] = ${name};`);
    return name;
  }
}
