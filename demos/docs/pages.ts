import { Marked, type Token, type Tokens } from 'marked';

/** Paths from the project's root, with what each file gives. */
function byPath<Value>(files: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(files).map(([path, value]) => [resolve(path, 'demos/docs/'), value]));
}

function resolve(path: string, from: string): string {
  return decodeURIComponent(new URL(path, `file:///${from}`).pathname.slice(1));
}

const PAGES = byPath(
  import.meta.glob<string>(['../../{README,CONTRIBUTING}.md', '../../docs/**/*.md'], {
    query: '?raw',
    import: 'default',
  }),
);
const PICTURES = byPath(
  import.meta.glob<string>(['../pictures/*.webp', '../../docs/**/*.{png,webp,svg}'], {
    query: '?url',
    import: 'default',
    eager: true,
  }),
);

/** The page's name in an address: `docs/steering.md` is `steering`, and the README has none. */
const nameOf = (path: string): string => (path === 'README.md' ? '' : path.replaceAll(/^docs\/|\.md$/g, ''));

/** Where a link in a page leads in the site. Undefined for a file of the project that the site does not have. */
function addressOf(href: string, from: string): string | undefined {
  if (/^(#|https?:)/.test(href)) return href;
  const [file = '', anchor] = href.split('#');
  const path = resolve(file, from);
  if (!PAGES.has(path)) return PICTURES.get(path);
  return `${addressOfPage(nameOf(path))}${anchor ? `#${anchor}` : ''}`;
}

const REFERENCE = 'reference/';
const loadReference = async (): Promise<Readonly<Record<string, string>>> =>
  (await import('virtual:reference')).default;

/** A page's address, from the site's docs folder. */
export const addressOfPage = (name: string): string => `./${name && `?page=${name}`}`;

/** The anchor that Markdown links expect a heading to have. */
export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

export async function markdownOf(name: string): Promise<string> {
  const path = [...PAGES.keys()].find((each) => nameOf(each) === name);
  if (path !== undefined) return PAGES.get(path)!();
  const [reference, entry] = [await loadReference(), name.slice(REFERENCE.length)];
  if (name.startsWith(REFERENCE) && Object.hasOwn(reference, entry)) return reference[entry]!;
  throw new RangeError(`There is no page "${name}". Choose one from the contents.`);
}

export interface Listed {
  readonly name: string;
  readonly title: string;
}

/** The manual's pages, in the order of the README's table, and those of the reference. */
export async function contents(): Promise<Record<'Manual' | 'Reference', Listed[]>> {
  const table = new Marked().lexer(await markdownOf('')).findLast((token) => token.type === 'table') as Tokens.Table;
  const links = table.rows.flatMap(([cell]) =>
    cell!.tokens.filter((token: Token) => token.type === 'link'),
  ) as Tokens.Link[];
  return {
    Manual: [
      { name: '', title: 'Overview' },
      ...links.map(({ href, text }) => ({ name: nameOf(href), title: text.replaceAll('`', '') })),
    ],
    Reference: Object.keys(await loadReference()).map((title) => ({ name: REFERENCE + title, title })),
  };
}

/** One of the project's Markdown pages as HTML, with its links and pictures at their addresses in the site. */
export async function renderPage(name: string): Promise<string> {
  const path = [...PAGES.keys()].find((each) => nameOf(each) === name) ?? '';
  const markdown = new Marked({
    walkTokens(token) {
      if (token.type !== 'link' && token.type !== 'image') return;
      const address = addressOf(token.href, path);
      // A link to a source file becomes its text.
      Object.assign(token, address === undefined ? { type: 'text' } : { href: address });
    },
  });
  return markdown.parse(await markdownOf(name));
}
