import { isSound } from './check.ts';
import { Facts } from './facts.ts';
import { inlineFunctions, trimParameters } from './functions.ts';
import { contentOf, dropUnused, inlineConstants, mergeEquals } from './globals.ts';
import { hideConstants, inlineLocals } from './locals.ts';
import { shortenNames } from './names.ts';
import { shortenNumbers } from './numbers.ts';
import { parse } from './parse.ts';
import { print } from './print.ts';
import { simplify } from './simplify.ts';
import { list, withParts, type Kind, type Node } from './tree.ts';
import { readsByte, uniformStructs, withGaps } from './uniforms.ts';

export interface Minified {
  readonly code: string;
  /** Whether it may read this byte of what is bound there. */
  reads(binding: number, byte: number): boolean;
}

type Pass = (shader: Node, facts: Facts) => Node;

/** Directives must come first. The rest is in the order that compresses best. */
const ORDER: readonly Kind[] = ['word', 'fn', 'struct', 'var'];

/**
 * Makes shaders short, and alike where they do the same, without changing a bit of what they work out. One that is
 * plainly wrong is left as it is, so that the device can say what is wrong with it.
 */
export function minifyWgsl(codes: readonly string[]): Minified[] {
  const parsed = codes.map(parseIfValid);
  const shaders = optimise(parsed.map((shader) => shader ?? list([])));

  // A struct has the same gaps in every shader.
  const uniforms = shaders.map((shader) => uniformStructs(shader, new Facts(shader)));
  const wanted = new Map<string, Set<string>>();
  for (const { struct, read } of uniforms.flat())
    wanted.set(contentOf(struct), new Set([...(wanted.get(contentOf(struct)) ?? []), ...read]));
  const trimmed = shaders.map((shader, at) => {
    const declarations = shortenNumbers(shader, new Facts(shader)).parts.map((each) => {
      const uniform = uniforms[at]!.find(({ struct }) => struct.text === each.text);
      return uniform ? withGaps(uniform, wanted.get(contentOf(uniform.struct))!) : each;
    });
    return list(declarations.toSorted((a, b) => rank(a) - rank(b)));
  });

  return shortenNames(trimmed).map((shader, at) => ({
    code: parsed[at] ? print(shader) : codes[at]!,
    reads: (binding, byte) => uniforms[at]!.every((each) => each.binding !== binding || readsByte(each, byte)),
  }));
}

const rank = ({ kind }: Node): number => (ORDER.includes(kind) ? ORDER.indexOf(kind) : ORDER.length);

function parseIfValid(code: string): Node | undefined {
  try {
    const shader = parse(code);
    return isSound(shader) ? shader : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function optimise(parsed: readonly Node[]): Node[] {
  const tidy = [byDeclaration(simplify), byDeclaration(inlineLocals)];
  const usual: Pass[] = [mergeEquals, dropUnused, inlineConstants, ...tidy];
  const shaders = parsed.map((shader) => settle(shader, usual));
  // A function that several shaders have is nearly free after the first, as long as it stays a function.
  const counts = new Map<string, number>();
  for (const content of shaders.flatMap(({ parts }) => parts.map(contentOf)))
    counts.set(content, (counts.get(content) ?? 0) + 1);
  return shaders.map((shader) => {
    const kept = new Set(shader.parts.filter((each) => counts.get(contentOf(each))! > 1).map(({ text }) => text));
    const inline: Pass = (tree, facts) => inlineFunctions(tree, facts, kept);
    const settled = settle(shader, [trimParameters, mergeEquals, dropUnused, inline, dropUnused, ...tidy]);
    return hideConstants(settled, new Facts(settled));
  });
}

/** Saves time: a declaration that the pass has left as it was is not tried again. */
function byDeclaration(pass: Pass): Pass {
  const done = new WeakSet<Node>();
  return (shader, facts) => {
    const parts = shader.parts.map((declaration) => {
      const changed = done.has(declaration) ? declaration : pass(declaration, facts);
      if (changed === declaration) done.add(declaration);
      return changed;
    });
    return withParts(shader, parts);
  };
}

/** Runs the passes in turn until none changes anything. */
function settle(shader: Node, passes: readonly Pass[]): Node {
  let [tree, facts] = [shader, new Facts(shader)];
  for (let [at, quiet] = [0, 0]; quiet < passes.length; at++) {
    const next = passes[at % passes.length]!(tree, facts);
    quiet = next === tree ? quiet + 1 : 0;
    if (next !== tree) [tree, facts] = [next, new Facts(next)];
  }
  return tree;
}
