import { parseSync, Visitor, type ESTree, type Plugin } from 'vite';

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

/** A to Z, then A1 to Z1, and so on. No other member of the same objects has such a name. */
const shortName = (index: number): string => String.fromCharCode(65 + (index % 26)) + (Math.floor(index / 26) || '');
const SHORT = new Map(INNER_MEMBERS.map((name, index) => [name, shortName(index)]));

/** Gives a module with its inner members renamed and WebGPU's flags written out. All else stays, annotations included. */
export function shorten(code: string): string {
  const edits: [start: number, end: number, text: string][] = [];
  function rename(key: ESTree.Node, suffix = ''): void {
    const short = key.type === 'Identifier' && SHORT.get(key.name);
    if (short) edits.push([key.start, key.end, short + suffix]);
  }
  const renameKey = ({ key, computed }: { key: ESTree.Node; computed: boolean }): unknown => computed || rename(key);
  new Visitor({
    MemberExpression({ object, property, computed, start, end }) {
      if (computed || property.type !== 'Identifier') return;
      const isFlag = object.type === 'Identifier' && Object.hasOwn(FLAGS, object.name);
      const value = isFlag ? FLAGS[object.name]![property.name] : undefined;
      if (value === undefined) rename(property);
      else edits.push([start, end, `/* ${property.name} */ ${value}`]);
    },
    Property(node) {
      if (node.shorthand) rename(node.key, `: ${code.slice(node.key.start, node.key.end)}`);
      else renameKey(node);
    },
    MethodDefinition: renameKey,
    PropertyDefinition: renameKey,
  }).visit(parseSync('module.js', code).program);
  return edits
    .toSorted(([a], [b]) => b - a)
    .reduce((text, [start, end, replacement]) => text.slice(0, start) + replacement + text.slice(end), code);
}

export const shortenPlugin: Plugin = { name: 'shorten', renderChunk: shorten };
