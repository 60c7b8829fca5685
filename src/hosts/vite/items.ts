import { isPlain, mapItems } from '../../common/json.ts';
import type { InputName, ScriptRef } from '../../program/formula.ts';
import type { BoundShader, Program, Resource } from '../../program/program.ts';

/** A Program as JSON. */
export type Plain = Program<ScriptRef>;

/** The user's own data, in a `constant`, is never taken for a piece of the Program. */
const isOpen = (value: unknown): value is object => isPlain(value) && !('constant' in value);

/** Everything in a piece of a Program that passes a test. */
export function itemsIn<Found>(value: unknown, test: (item: unknown) => item is Found, found: Found[] = []): Found[] {
  if (test(value)) found.push(value);
  if (isOpen(value)) for (const item of Object.values(value)) itemsIn(item, test, found);
  return found;
}

/** Changes each item of a piece of a Program, after its own items. */
export function rewriteItems<Value>(value: Value, change: (item: unknown) => unknown): Value {
  return change(isOpen(value) ? mapItems(value, (item) => rewriteItems(item, change)) : value) as Value;
}

export const isBound = (item: unknown): item is BoundShader => isPlain(item) && 'shader' in item && 'resources' in item;
export const isResource = (item: unknown): item is Resource => isPlain(item) && 'kind' in item && 'key' in item;
export const isText = (item: unknown): item is string => typeof item === 'string';
export const isParam = (item: unknown): item is InputName => isText(item) && item.startsWith('param.');
export const isDriverPass = (item: unknown): item is { driver: number } =>
  isPlain(item) && 'driver' in item && Object.keys(item).length === 1;
