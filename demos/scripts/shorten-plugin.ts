import { parseSync, Visitor, type ESTree, type Plugin } from 'vite';
// oxlint-disable-next-line no-restricted-imports -- This builds the package, and is no part of a demo.
import { CLOCK } from '../../src/common/gpu-layout.ts';

/**
 * Members that only the library's own code names, and only as identifiers. A site's minifier cannot know that, so the
 * package has them shortened. The most used come first. `test/package/shorten.test.ts` checks that each is safe.
 */
export const INNER_MEMBERS: readonly string[] = `
  requested recorder watchAll engine submits fetching allocated restyled specs stagedIn stagedAt profiler checkCount
  memoryFor invalidate reducedMotion keepsOutput handTo textures draft setOn reserve spares checkDevice passesFor
  writeOutput inOrder fetchExtras submitting countOf fitCanvas isStill scrolled listen fontsLoaded clickedOver clicked
  changedColors queueChild recompilesFor replaceable showAlone countAsked askedProps timed tasks needsExtras movedIds
  isLoading watch dispatch defaults`
  .trim()
  .split(/\s+/);

/** WebGPU's flags, which its specification fixes. */
export const FLAGS: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  GPUBufferUsage: { MAP_READ: 1, COPY_SRC: 4, COPY_DST: 8, VERTEX: 32, UNIFORM: 64, STORAGE: 128 },
  GPUTextureUsage: { COPY_SRC: 1, COPY_DST: 2, TEXTURE_BINDING: 4, STORAGE_BINDING: 8, RENDER_ATTACHMENT: 16 },
  GPUShaderStage: { VERTEX: 1, FRAGMENT: 2, COMPUTE: 4 },
  GPUMapMode: { READ: 1 },
};

const TABLES: typeof FLAGS = { ...FLAGS, CLOCK };

/** Letters that minified code has many of, so that gzip gives them short codes. No other member has such a name. */
const LETTERS = 'enosplmv'.split('');
export const SHORT_NAMES: readonly string[] = ['', ...'etrilcpao'.split('')].flatMap((end) =>
  LETTERS.map((start) => start + end),
);
const SHORT = new Map(INNER_MEMBERS.map((name, index) => [name, SHORT_NAMES[index]!]));

const isArithmetic = (node: ESTree.Node | null): boolean =>
  node?.type === 'BinaryExpression'
    ? isArithmetic(node.left) && isArithmetic(node.right)
    : node?.type === 'Literal' && typeof node.value === 'number';

/** A module's numbers that are named in capitals. A bundler makes them variables, which a minifier then leaves alone. */
function constantsOf({ body }: ESTree.Program, code: string): Map<string, string> {
  const declared = body.flatMap((node) => (node.type === 'VariableDeclaration' ? node.declarations : []));
  return new Map(
    declared.flatMap(({ id, init }) =>
      id.type === 'Identifier' && /^[A-Z][A-Z_\d]+$/.test(id.name) && isArithmetic(init)
        ? [[id.name, code.slice(init!.start, init!.end)]]
        : [],
    ),
  );
}

/**
 * Vite wraps each `import()` in a call of `__vitePreload`, a helper of 700 bytes that fetches a chunk's styles and imports.
 * Ours have no styles, and import what the page already has. So a parameter of that name stands in for the helper.
 */
const withoutPreload = (call: string): string => `((__vitePreload = (load) => load()) => ${call})()`;

/** Gives a module with its inner members renamed and its named numbers written out. All else stays, annotations included. */
export function shorten(code: string): string {
  const { program } = parseSync('module.js', code);
  const constants = constantsOf(program, code);
  const edits: [start: number, end: number, text: string][] = [];
  /** Where an identifier is a name, and not a value. */
  const names = new Set<number>();
  function rename(key: ESTree.Node, suffix = ''): void {
    names.add(key.start);
    const short = key.type === 'Identifier' && SHORT.get(key.name);
    if (short) edits.push([key.start, key.end, short + suffix]);
  }
  const renameKey = ({ key, computed }: { key: ESTree.Node; computed: boolean }): unknown => computed || rename(key);
  new Visitor({
    MemberExpression({ object, property, computed, start, end }) {
      if (computed || property.type !== 'Identifier') return;
      const isTable = object.type === 'Identifier' && Object.hasOwn(TABLES, object.name);
      const value = isTable ? TABLES[object.name]![property.name] : undefined;
      if (value === undefined) rename(property);
      else edits.push([start, end, `/* ${property.name} */ ${value}`]);
    },
    Property(node) {
      if (node.shorthand) rename(node.key, `: ${code.slice(node.key.start, node.key.end)}`);
      else renameKey(node);
    },
    MethodDefinition: renameKey,
    PropertyDefinition: renameKey,
    VariableDeclarator: ({ id }) => void names.add(id.start),
    ExportSpecifier: ({ local, exported }) => void names.add(local.start).add(exported.start),
    ImportSpecifier: ({ imported }) => void names.add(imported.start),
    Identifier({ name, start, end }) {
      if (constants.has(name) && !names.has(start)) edits.push([start, end, `(/* ${name} */ ${constants.get(name)})`]);
    },
    ImportExpression({ source, start, end }) {
      const isOwn = source.type === 'Literal' && String(source.value).startsWith('.');
      if (isOwn) edits.push([start, end, withoutPreload(code.slice(start, end))]);
    },
  }).visit(program);
  return edits
    .toSorted(([a], [b]) => b - a)
    .reduce((text, [start, end, replacement]) => text.slice(0, start) + replacement + text.slice(end), code);
}

export const shortenPlugin: Plugin = { name: 'shorten', renderChunk: shorten };
