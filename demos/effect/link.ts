import { parseProps, type Definition } from 'flockwork';
import { transformColor } from 'flockwork/std';
import { takeFrom } from '../common/query.ts';
import { EXHIBITS, NIGHT, type Exhibit, type Props, type Scene } from './presets.ts';

/** Links that people have shared must keep opening: to change what a link means, add a version. */
const VERSION = '1';

/** Props that an effect has gained, at the values that give what it showed before. A link that lacks them is that old. */
const GAINED: Readonly<Record<string, Props>> = { SlimeMould: { glow: 0, web: 0 } };

/** The props that have a control. The rest can name a URL to fetch or code to run, so no link may set them. */
export function shownKeys({ props }: Definition): string[] {
  return Object.keys(props).filter((key) => props[key]!.ui);
}

/** A prop's value as a link or an attribute holds it. */
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** Any CSS colour as `#rrggbb`, with its alpha after that if it has any. It throws for anything else. */
export function toHex(color: string): string {
  const { x, y, z, w } = transformColor(color);
  const bytes = (w < 1 ? [x, y, z, w] : [x, y, z]).map((level) => Math.round(level * 255));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** The page's colour from typed text, as `#rrggbb`. It throws for text that is no colour, or one with alpha. */
export function readBackground(text: string): string {
  const hex = toHex(text.trim().replace(/^[\da-f]{6}([\da-f]{2})?$/i, '#$&'));
  if (hex.length > 7)
    throw new RangeError(`Nothing lies behind the page, so its colour cannot be "${text}". Give an opaque one.`);
  return hex;
}

/**
 * Writes every prop, so that the link outlives a change of default. A default that depends on the GPU is left out
 * unless it was set, so that each device that opens the link gets its own.
 */
export function writeLink(definition: Definition, { props, background }: Scene): URLSearchParams {
  const query = new URLSearchParams({ v: VERSION, effect: definition.name });
  const bare = (color: string): string => color.replace(/^#(?=[\da-f]{6}([\da-f]{2})?$)/i, '');
  for (const key of shownKeys(definition)) {
    const spec = definition.props[key]!;
    if (props[key] === undefined && spec.defaultByGpu) continue;
    const text = textOf(props[key] ?? spec.default);
    query.set(key, spec.ui!.type === 'color' ? bare(text) : text);
  }
  query.set('background', bare(background));
  return query;
}

/** Whether two words differ by at most one letter added, dropped or changed, or by two neighbours swapped. */
function areClose(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const matchFrom = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && matchFrom(2, 2);
  return matchFrom(1, 1) || matchFrom(1, 0) || matchFrom(0, 1) || swapped;
}

/** Whether a key is a prop or a misspelling of one. Any other, such as `utm_source`, was added by another site. */
function namesProp(key: string, { props }: Definition): boolean {
  const plain = (text: string): string => text.toLowerCase().replaceAll(/[\s_-]/g, '');
  return Object.keys(props).some((prop) => areClose(plain(key), plain(prop)));
}

/** Sets apart the colours that only a page can resolve, such as `var(--ink)`. Reading a link cannot check those. */
export function splitPageColors(definition: Definition, props: Props): { checked: Props; pageColors: Props } {
  const [checked, pageColors]: [Props, Props] = [{}, {}];
  for (const [key, value] of Object.entries(props)) {
    try {
      if (definition.props[key]!.ui!.type === 'color') toHex(value as string);
      checked[key] = value;
    } catch {
      pageColors[key] = value;
    }
  }
  return { checked, pageColors };
}

export interface Opened {
  readonly exhibit: Exhibit;
  readonly scene: Scene;
  /** What was left out, and why. */
  readonly problems: readonly string[];
}

/** Whatever is good in a link is kept. One with nothing but `effect` opens on the first preset. */
export function readLink(search: string): Opened {
  const query = new URLSearchParams(search);
  const [version, name, color] = ['v', 'effect', 'background'].map((key) => takeFrom(query, key));
  const found = EXHIBITS.find(({ definition }) => definition.name.toLowerCase() === name?.toLowerCase());
  const exhibit = found ?? EXHIBITS[0]!;
  const opening = Object.values(exhibit.presets)[0]!;
  const refuse = (problem: string): Opened => ({ exhibit, scene: opening, problems: [problem] });
  if (version !== undefined && version !== VERSION)
    return refuse(
      `This link has version "${version}", and this gallery reads version ${VERSION}. Open it in a newer one.`,
    );
  if (name !== undefined && !found) {
    const names = EXHIBITS.map(({ definition }) => definition.name);
    return refuse(`There is no effect "${name}". Choose one of ${names.join(', ')}.`);
  }
  const { definition } = exhibit;
  const texts = [...query].filter(([key]) => namesProp(key, definition));
  if (texts.length === 0 && color === undefined) return { exhibit, scene: opening, problems: [] };

  const problems: string[] = [];
  const props: Props = {
    ...(version && GAINED[definition.name]),
    ...parseProps(definition, texts, ({ message }) => problems.push(message)),
  };
  for (const key of Object.keys(props).filter((each) => !shownKeys(definition).includes(each))) {
    problems.push(`A link cannot set "${key}". Set it in your own code.`);
    delete props[key];
  }
  let background = NIGHT;
  try {
    if (color !== undefined) background = toHex(color.replace(/^[\da-f]{6}$/i, '#$&')).slice(0, 7);
  } catch {
    problems.push(`The background "${color}" is not a colour. Give one such as ${NIGHT.slice(1)}.`);
  }
  return { exhibit, scene: { props, background }, problems };
}
