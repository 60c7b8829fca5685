/** Cuts text to the 200 characters that a message quotes of it. */
export const shorten = (text: string): string => (text.length > 200 ? `${text.slice(0, 200)}…` : text);

/** A value as an error message should quote it. The result is short, however large the value is. */
export const show = (value: unknown): string => showNested(value, 2);

function showNested(value: unknown, levels: number): string {
  if (typeof value === 'string') return JSON.stringify(shorten(value));
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a Promise';
  if (Array.isArray(value) && value.length <= 4 && levels > 0)
    return `[${value.map((each) => showNested(each, levels - 1)).join(', ')}]`;
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  return typeof value === 'number' && Number.isInteger(value) && Math.abs(value) >= 1e4 && Math.abs(value) < 1e15
    ? value.toLocaleString('en-US')
    : String(value);
}

export const possessive = (name: string): string => (name.endsWith('s') ? `${name}'` : `${name}'s`);

export interface Bounds {
  readonly min?: number | undefined;
  readonly max?: number | undefined;
  readonly integer?: boolean | undefined;
}

export function checkNumber(what: string, value: unknown, { min, max, integer }: Bounds = {}): number {
  const finite = typeof value === 'number' && (integer ? Number.isInteger(value) : Number.isFinite(value));
  if (finite && value >= (min ?? -Infinity) && value <= (max ?? Infinity)) return value;
  let range = '';
  if (min !== undefined && max !== undefined) range = ` from ${show(min)} to ${show(max)}`;
  else if (min !== undefined) range = ` of at least ${show(min)}`;
  else if (max !== undefined) range = ` of at most ${show(max)}`;
  throw new RangeError(`${what} is ${show(value)}. Give a ${integer ? 'whole' : 'finite'} number${range}.`);
}

export function checkChoice<Choice>(what: string, value: unknown, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new RangeError(`${what} is ${show(value)}. Choose one of ${choices.map(show).join(', ')}.`);
}

/** Accepts a function or undefined. */
export function checkCallback(what: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'function')
    throw new TypeError(`${what} is ${show(value)}. Give a function.`);
}

/** Refuses keys that would otherwise be ignored in silence, such as a misspelt option. */
export function checkKeys(owner: string, noun: string, given: object, known: readonly string[]): void {
  if (typeof given !== 'object' || given === null) {
    throw new TypeError(`${owner} was given ${show(given)}. Give an object of ${noun}s.`);
  }
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const word = shorten(unknown).toLowerCase();
  // Two edits turn one short word into almost any other.
  const close = (unknown.length > 4 ? [0, 1, 2] : [0, 1])
    .map((most) => known.find((key) => isWithin(most, key.toLowerCase(), word)))
    .find(Boolean);
  const fix = close ? `Did you mean "${close}"?` : `It has: ${known.join(', ') || 'none'}.`;
  throw new TypeError(`${owner} has no ${noun} ${show(unknown)}. ${fix}`);
}

/** Refuses objects and arrays that are nested so deeply that walking them could overflow the stack. */
export function checkDepth(what: string, value: unknown, depth = 1): void {
  if (typeof value !== 'object' || !value || ArrayBuffer.isView(value)) return;
  if (depth > 64) throw new RangeError(`${what} is nested too deeply. The limit is 64 levels.`);
  for (const each of Object.values(value)) checkDepth(what, each, depth + 1);
}

export function checkDevice(owner: string, device: GPUDevice): void {
  if (typeof device?.createBuffer === 'function') return;
  throw new TypeError(
    `${owner} needs a GPUDevice first, but got ${show(device)}. Get one with \`await requestDevice()\`.`,
  );
}

/** Whether so many edits turn one word into another. An edit adds, drops or changes a letter, or swaps two that are side by side. */
function isWithin(edits: number, from: string, to: string): boolean {
  const after = (left: number, skipFrom: number, skipTo: number): boolean =>
    left >= 0 && isWithin(left, from.slice(skipFrom), to.slice(skipTo));
  if (from[0] === to[0]) return !from || after(edits, 1, 1);
  const swapped = from[0] === to[1] && from[1] === to[0];
  return (
    after(edits - 1, 1, 0) || after(edits - 1, 0, 1) || after(edits - 1, 1, 1) || (swapped && after(edits - 1, 2, 2))
  );
}

/** A positive whole number, or Infinity for no limit. */
export function checkLimit(what: string, value: unknown): void {
  if (value !== Infinity) checkNumber(what, value, { min: 1, integer: true });
}

/** A name that can be part of a name in WGSL. */
export function checkWord(what: string, value: unknown, example: string): string {
  if (typeof value === 'string' && /^[a-z]\w*$/i.test(value)) return value;
  throw new TypeError(`${what} is ${show(value)}. Give a word, such as '${example}'.`);
}
