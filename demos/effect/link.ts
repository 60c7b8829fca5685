import { parseProps, type Definition } from 'flockwork';
import { transformColor } from 'flockwork/std';
import { EXHIBITS, NIGHT, type Exhibit, type Props, type Scene } from './presets.ts';

/** Links that people have shared must keep opening: to change what a link means, add a version. */
const VERSION = '1';

/** The props that have a control. The rest can name a URL to fetch or code to run, so no link may set them. */
export function shownKeys({ props }: Definition): string[] {
  return Object.keys(props).filter((key) => props[key]!.ui);
}

/** Any CSS colour as `#rrggbb`, with its alpha after that if it has any. It throws for anything else. */
export function toHex(color: string): string {
  const { x, y, z, w } = transformColor(color);
  const bytes = (w < 1 ? [x, y, z, w] : [x, y, z]).map((level) => Math.round(level * 255));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** Give it every prop, so that the link outlives a change of default and means the same on another GPU. */
export function writeLink(definition: Definition, { props, background }: Scene): URLSearchParams {
  const query = new URLSearchParams({ v: VERSION, effect: definition.name });
  const bare = (color: string): string => color.replace(/^#(?=[\da-f]{6}([\da-f]{2})?$)/i, '');
  for (const key of shownKeys(definition)) {
    const text = String(props[key]);
    query.set(key, definition.props[key]!.ui!.type === 'color' ? bare(text) : text);
  }
  query.set('background', bare(background));
  return query;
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
  const take = (key: string): string | undefined => {
    const text = query.get(key)?.trim();
    query.delete(key);
    return text;
  };
  const [version = VERSION, name, color] = [take('v'), take('effect'), take('background')];
  const found = EXHIBITS.find(({ definition }) => definition.name.toLowerCase() === name?.toLowerCase());
  const exhibit = found ?? EXHIBITS[0]!;
  const opening = Object.values(exhibit.presets)[0]!;
  const refuse = (problem: string): Opened => ({ exhibit, scene: opening, problems: [problem] });
  if (version !== VERSION)
    return refuse(
      `This link has version "${version}", and this gallery reads version ${VERSION}. Open it in a newer one.`,
    );
  if (name !== undefined && !found) {
    const names = EXHIBITS.map(({ definition }) => definition.name);
    return refuse(`There is no effect "${name}". Choose one of ${names.join(', ')}.`);
  }
  if (query.size === 0 && color === undefined) return { exhibit, scene: opening, problems: [] };

  const { definition } = exhibit;
  const problems: string[] = [];
  const props: Props = { ...parseProps(definition, query, ({ message }) => problems.push(message)) };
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
