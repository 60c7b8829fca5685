import { mapItems } from './json.ts';

/** A copy of a call's argument: its lists and typed arrays, and those in an object. Anything else is left to be refused. */
export function copyArgument<Given>(given: Given, nested = false): Given {
  if (typeof given !== 'object' || given === null) return given;
  // A Buffer's own `slice` does not copy.
  if (ArrayBuffer.isView(given))
    return 'length' in given ? ((given.constructor as typeof Array).from(given as never) as Given) : given;
  if (Array.isArray(given)) return [...given] as Given;
  if ('length' in given) return (Symbol.iterator in given ? [...(given as Iterable<unknown>)] : { ...given }) as Given;
  return nested ? given : (mapItems(given, (item) => copyArgument(item, true)) as Given);
}

/** A copy of a call's options, some of which may be points that the caller goes on to move. */
export function copyOptions<Given>(given: Given): Given {
  if (typeof given !== 'object' || given === null) return given;
  return mapItems(given, (item) => {
    if (typeof item !== 'object' || item === null || !('x' in item)) return copyArgument(item, true);
    const { x, y, z } = item as Record<string, unknown>;
    return { x, y, z };
  }) as Given;
}
