import type * as extras from './extras.ts';
import type { Simulation } from './simulation.ts';

export type Extras = typeof extras;

/** Calls `use` at once, unless the extras have yet to be fetched. */
export async function withExtras<Result>(
  simulation: Simulation,
  use: (extras: Extras) => Result | Promise<Result>,
): Promise<Result> {
  const found = simulation.extras() as Extras | Promise<Extras>;
  return use(found instanceof Promise ? await found : found);
}
