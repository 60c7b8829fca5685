const MAX_DEPTH = 64;

/** Whether a value survives `JSON.stringify`, as functions, images, typed arrays and cycles do not. */
export function isJson(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null)
    return typeof value !== 'function' && (typeof value !== 'number' || Number.isFinite(value));
  return depth < MAX_DEPTH && isPlain(value) && Object.values(value).every((each) => isJson(each, depth + 1));
}

/** Makes `target` equal to `source`, reusing its objects and arrays so that equal shapes allocate nothing. */
export function assignJson(target: object, source: object): void {
  const to = target as Record<string, unknown>;
  const from = source as Record<string, unknown>;
  if (Array.isArray(source)) {
    (target as unknown[]).length = source.length;
    for (let index = 0; index < source.length; index++) assignItem(to, from, index);
    return;
  }
  for (const key in to) if (!(key in from)) delete to[key];
  for (const key in from) assignItem(to, from, key);
}

function assignItem(to: Record<string, unknown>, from: Record<string, unknown>, key: string | number): void {
  const held = to[key];
  const value = from[key];
  if (typeof value !== 'object' || value === null) to[key] = value;
  else if (isPlain(value) && (held as object | undefined)?.constructor === value.constructor)
    assignJson(held as object, value);
  else to[key] = structuredClone(value);
}

/** Whether a value is an array or an object literal. */
export function isPlain(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}

/** A copy of an array or an object literal, with `change` applied to each item. */
export function mapItems(plain: object, change: (item: unknown) => unknown): unknown {
  if (Array.isArray(plain)) return plain.map((item) => change(item));
  return Object.fromEntries(Object.entries(plain).map(([key, item]) => [key, change(item)]));
}

/** Whether a value is plain, or a point of some class, such as three.js's Vector2. */
function hasItems(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return isPlain(value) || (Object.hasOwn(value, 'x') && Object.values(value).every(Number.isFinite));
}

/** A cycle is not data. Nor is an object with methods, such as a part, which is known by its identity. */
function isData(value: unknown, depth = 0): boolean {
  if (!hasItems(value)) return true;
  const fits = (each: unknown): boolean =>
    (typeof each !== 'function' || Array.isArray(value)) && isData(each, depth + 1);
  return depth < MAX_DEPTH && Object.values(value).every(fits);
}

/**
 * A deep copy of arrays, typed arrays, object literals and points. Anything else, such as an image, is shared. Unlike
 * `structuredClone`, it also takes a framework's reactive Proxy.
 */
export function copyData<Given>(given: Given): Given {
  const copy = (value: unknown): unknown => {
    if (hasItems(value)) return Object.setPrototypeOf(mapItems(value, copy), Object.getPrototypeOf(value));
    // A Buffer's own `slice` does not copy.
    const isList = ArrayBuffer.isView(value) && 'length' in value;
    return isList ? (value.constructor as typeof Array).from(value as never) : value;
  };
  return isData(given) ? (copy(given) as Given) : given;
}

/** Compares by value whatever `copyData` copies, and URLs. A definition is only the same as itself. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (a instanceof URL && b instanceof URL) return a.href === b.href;
  if (!a || !b || Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (!Array.isArray(a) && !(ArrayBuffer.isView(a) && 'length' in a)) {
    if (!hasItems(a) || !hasItems(b) || 'simulation' in a) return false;
    return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
  }
  const [one, other] = [a, b] as [unknown[], unknown[]];
  for (let index = 0; index < one.length; index++) if (!isSame(one[index], other[index])) return false;
  return one.length === other.length;
}
