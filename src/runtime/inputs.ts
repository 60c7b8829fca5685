import type { Formula, InputName } from '../program/formula.ts';
import type { Program } from '../program/program.ts';
import { evaluate, POLL } from './formula.ts';

export type ReadInput = (input: InputName) => unknown;

/** The value of a formula, which is evaluated again only when an input that it read has changed. */
export interface Watch<Result = number> {
  /** Brings `value` up to date, and gives whether it changed. The first call always gives true. */
  update(): boolean;
  readonly value: Result;
}

/** The inputs as one Program sees them: those that are set, and those that it defines by formulas. */
export interface Inputs {
  set(input: InputName, value: unknown): void;
  /** Evaluates a formula now. `assumed` replaces inputs, in order to ask about a state that is not in force. */
  get<Result = number>(formula: Formula, assumed?: ReadInput): Result;
  watch<Result = number>(formula: Formula): Watch<Result>;
  /** Several formulas, whose values are in one array that is reused. */
  watchAll(formulas: readonly Formula[]): Watch<readonly number[]>;
}

/** The values that the runtime and drivers set. They outlive a recompile. */
export interface InputStore {
  readonly values: ReadonlyMap<InputName, unknown>;
  /** Counts the changes. */
  revision: number;
  set(input: InputName, value: unknown): void;
}

export function createInputStore(): InputStore {
  // NaN differs from itself, so whatever has read it is always out of date.
  const values = new Map<InputName, unknown>([[POLL, NaN]]);
  const store: InputStore = {
    values,
    revision: 0,
    set(input, value) {
      if (value !== values.get(input)) store.revision++;
      values.set(input, value);
    },
  };
  return store;
}

export function createInputs(store: InputStore, defined: Program['inputs']): Inputs {
  const { values, set } = store;

  function reader(stored: ReadInput): ReadInput {
    const read: ReadInput = (input) => (defined[input] === undefined ? stored(input) : evaluate(defined[input], read));
    return read;
  }
  const readValues = reader((input) => values.get(input));

  function watch<Result>(formula: Formula): Watch<Result> {
    // The inputs that it has ever read, each with its value at the latest evaluation.
    const names: InputName[] = [];
    const seen: unknown[] = [];
    const read = reader((input) => {
      if (!names.includes(input)) names.push(input);
      if (input === POLL) store.revision++;
      return values.get(input);
    });
    let first = true;
    const watched = {
      value: undefined as Result,
      update(): boolean {
        let stale = first;
        for (let index = 0; index < names.length; index++) stale ||= values.get(names[index]!) !== seen[index];
        if (!stale) return false;
        const value = evaluate(formula, read) as Result;
        for (let index = 0; index < names.length; index++) seen[index] = values.get(names[index]!);
        const changed = first || value !== watched.value;
        first = false;
        watched.value = value;
        return changed;
      },
    };
    return watched;
  }

  return {
    set,
    get: (formula, assumed) => evaluate(formula, assumed ? reader(assumed) : readValues) as never,
    watch,
    watchAll(formulas) {
      const watches = formulas.map(watch<number>);
      const value = formulas.map(() => NaN);
      // It stays set if a formula throws, so that the change of an earlier one is not lost.
      let changed = true;
      let seen = -1;
      return {
        value,
        update() {
          const { revision } = store;
          if (revision === seen) return false;
          for (let index = 0; index < watches.length; index++) {
            if (!watches[index]!.update()) continue;
            value[index] = watches[index]!.value;
            changed = true;
          }
          seen = revision;
          const result = changed;
          changed = false;
          return result;
        },
      };
    },
  };
}
