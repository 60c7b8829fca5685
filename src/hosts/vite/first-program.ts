import { isPlain, mapItems } from '../../common/json.ts';
import type { ScriptRef } from '../../program/formula.ts';
import type { Program } from '../../program/program.ts';
import { isBound, itemsIn } from './minify-program.ts';

type Plain = Program<ScriptRef>;

const isDriverPass = (item: unknown): item is { driver: number } =>
  isPlain(item) && 'driver' in item && Object.keys(item).length === 1;
const isChild = (item: unknown): item is object => isPlain(item) && 'kind' in item && item.kind === 'child';

/**
 * Parts a Program that starts with `count` agents. `first` lacks the drivers that only answer calls, those that only
 * speed up a larger count, and their shaders. `whole` has those shaders last, so the two number the others alike.
 */
export function partProgram(program: Plain, count: number): { readonly first: object; readonly whole: Plain } {
  const { drivers, shaders, steps, picture } = program;
  const inFrames = steps.filter(({ phase }) => phase !== 'request');
  // Whether a Program reads the child is settled when it is loaded.
  const kept = new Set(drivers.flatMap(({ config }, at) => (itemsIn(config, isChild).length > 0 ? at : [])));
  const keepFrom = (user: unknown): void => {
    for (const { driver } of itemsIn(user, isDriverPass))
      if ((drivers[driver]!.fromCount ?? 0) <= count) kept.add(driver);
  };
  keepFrom(inFrames);
  for (const at of kept) keepFrom(drivers[at]!.config);

  const users = [steps, picture, [...kept].map((at) => drivers[at])];
  const needed = new Set(itemsIn(users, isBound).map(({ shader }) => shader));
  const order = [...shaders.keys()].toSorted((a, b) => Number(needed.has(b)) - Number(needed.has(a)));
  const renumber = (value: unknown): unknown => {
    if (isBound(value)) return { ...value, shader: order.indexOf(value.shader) };
    return isPlain(value) ? mapItems(value, renumber) : value;
  };
  const whole = { ...(renumber(program) as Plain), shaders: order.map((at) => shaders[at]!) };
  const standIns = whole.drivers.map((driver, at) =>
    kept.has(at) ? driver : { config: driver.fromCount ? [at, driver.fromCount] : [at] },
  );
  return { whole, first: { ...whole, shaders: whole.shaders.slice(0, needed.size), drivers: standIns } };
}
