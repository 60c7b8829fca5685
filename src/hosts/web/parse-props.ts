import { checkDepth, checkKeys, show } from '../../common/check.ts';
import { warnOnce } from '../../common/warn.ts';
import { checkDefinition, type Definition } from '../../runtime/definition.ts';
import {
  isColorProp,
  needsPage,
  PropValues,
  type AnyProps,
  type PropChanges,
  type PropSpec,
} from '../../common/props.ts';

/** Names with their text: a `URLSearchParams`, a `Map`, a list of pairs, or an object such as a `dataset`. */
export type PropTexts = Iterable<readonly [string, string]> | Readonly<Record<string, string | undefined>>;

const TRUE = ['', 'true', '1', 'yes', 'on'];
const FALSE = ['false', '0', 'no', 'off'];

/** A name or a choice in lower case, without spaces, dashes and underscores. */
export const loosely = (text: string): string => text.toLowerCase().replaceAll(/[\s_-]/g, '');

/** The choice that `text` spells, exactly or else loosely. */
export function matchText<Choice>(text: string, choices: readonly Choice[]): Choice | undefined {
  // No name or choice is this long, and tidying megabytes of text for each one would be slow.
  if (text.length > 1000) return undefined;
  return (
    choices.find((choice) => String(choice) === text.trim()) ??
    choices.find((choice) => typeof choice === 'string' && loosely(choice) === loosely(text))
  );
}

/**
 * Checked props from text, such as a URL's query or an element's attributes. Names and choices may be in any
 * letter case, with spaces or dashes. A prop whose default is an object takes JSON. Free text is kept as it is.
 * A bad name or value throws; given `onError`, it is reported and left out instead.
 *
 * @example
 * parseProps(Boids, new URLSearchParams('Count=5e4&agent-shape=DOT')); // { count: 50000, agentShape: 'dot' }
 */
export function parseProps<Props>(
  definition: Definition<Props>,
  texts: PropTexts,
  onError?: (error: Error) => void,
): PropChanges<Props> {
  const { name, props: specs } = checkDefinition(definition);
  if (typeof texts !== 'object' || texts === null)
    throw new TypeError(`parseProps was given ${show(texts)}. Give a URLSearchParams, or an object of strings.`);
  const defaults = PropValues.defaults(name, specs);
  const keys = Object.keys(specs);
  const props: AnyProps = {};
  for (const [written, text] of Symbol.iterator in texts ? texts : Object.entries(texts)) {
    if (text === undefined) continue;
    try {
      if (typeof text !== 'string') throw new TypeError(`${show(written)} is ${show(text)}. Give parseProps strings.`);
      const key = matchText(written, keys) ?? written;
      checkKeys(name, 'prop', { [key]: text }, keys);
      const [spec, what] = [specs[key]!, `${name}'s prop "${key}"`];
      let value = fromText(spec, text, key, what);
      checkDepth(what, value);
      try {
        if (!needsPage(spec, value)) defaults.with({ [key]: value });
      } catch (cause) {
        if (typeof spec.default !== 'object' || typeof value === 'object') throw cause;
        if (typeof value === 'string' && !/^[[{]/.test(value)) throw cause;
        if (typeof value === 'string')
          throw new SyntaxError(`${what} is ${show(text)}, which is not JSON, such as {"x": 0.5}.`, { cause });
        // Words such as 2027 only look like JSON.
        defaults.with({ [key]: (value = text.trim()) });
      }
      props[key] = value;
    } catch (error) {
      if (!onError) throw error;
      onError(error as Error);
    }
  }
  return props as PropChanges<Props>;
}

/**
 * The value that text stands for. `name` is the prop's or the attribute's, and `what` is how a message calls it.
 * Text that does not fit the prop is returned as it is, so that the prop's own check can quote it.
 */
export function fromText(spec: PropSpec<unknown>, text: string, name: string, what: string): unknown {
  const choices = spec.choices ?? spec.ui?.options?.map(({ value }) => value) ?? [];
  const chosen = matchText(text, choices);
  if (chosen !== undefined) return chosen;
  switch (typeof spec.default) {
    case 'number':
      return numberFrom(spec, text, what) ?? text;
    case 'boolean': {
      const word = text.trim().toLowerCase();
      // HTML writes a flag that is set as paused="paused".
      return TRUE.includes(word) || loosely(word) === loosely(name) || (FALSE.includes(word) ? false : text);
    }
    case 'string':
      // In a URL, a # would end the query.
      return isColorProp(spec) ? text.trim().replace(/^[\da-f]{6}([\da-f]{2})?$/i, '#$&') : text;
    default:
      try {
        return JSON.parse(text);
      } catch {
        return text.trim();
      }
  }
}

/** Thousands may be set apart by spaces, underscores or apostrophes. A comma or a point means different things by country. */
function numberFrom(spec: PropSpec<unknown>, text: string, what: string): number | undefined {
  const digits = text
    .trim()
    .replace('−', '-')
    .replaceAll(/(?<=\d)[\s_'’](?=\d{3}(?!\d))/g, '');
  const value = Number(digits || NaN);
  if (/,\d|\.\d+\.\d/.test(digits))
    throw new RangeError(`${what} is ${show(text)}. Write no comma and at most one point, as in 1.5 or 15000.`);
  // A point before three digits may set off thousands, if the prop's values run that high.
  const highest = spec.ui?.max ?? spec.max ?? (spec.integer ? Infinity : (spec.default as number) * 100);
  if (/^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(digits) && Math.abs(value) * 1000 <= highest)
    warnOnce(
      `${what} is ${show(text)}, which is ambiguous. It is read as ${value}. Write that, or ${digits.replace('.', '')}.`,
    );
  return Number.isNaN(value) ? undefined : value;
}
