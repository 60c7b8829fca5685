import type { Facts } from './facts.ts';
import { valueOf } from './numbers.ts';
import { print } from './print.ts';
import { asHeld } from './simplify.ts';
import {
  attributesIn,
  cached,
  findAll,
  isDeclaration,
  isOwn,
  rename,
  rewrite,
  typeIn,
  usesIn,
  valueIn,
  withParts,
  type Node,
} from './tree.ts';

/** A declaration's text, whatever it and its locals are called. */
export const contentOf = cached((declaration): string => {
  const names = findAll(declaration, (each) => isDeclaration(each) && isOwn(each.text));
  return print(rename(declaration, new Map(names.map(({ text }, at) => [text, `$${at}`]))));
});

/** Keeps one of each set of equal functions or structs. */
export function mergeEquals(shader: Node): Node {
  const [firsts, names] = [new Map<string, string>(), new Map<string, string>()];
  const kept = shader.parts.filter((declaration) => {
    if (!/^(fn|struct|const)$/.test(declaration.kind)) return true;
    const first = firsts.get(contentOf(declaration));
    if (first) names.set(declaration.text, first);
    else firsts.set(contentOf(declaration), declaration.text);
    return !first;
  });
  return names.size > 0 ? rename(withParts(shader, kept), names) : shader;
}

/** Drops what no entry point reaches. */
export function dropUnused(shader: Node): Node {
  const isRoot = (each: Node): boolean => !isDeclaration(each) || (each.kind === 'fn' && attributesIn(each).length > 0);
  const reached = new Set(shader.parts.filter(isRoot));
  for (const user of reached) for (const each of shader.parts) if (usesIn(user).has(each.text)) reached.add(each);
  return withParts(
    shader,
    shader.parts.filter((each) => reached.has(each)),
  );
}

/** Writes out each constant that is one number, or is used once. */
export function inlineConstants(shader: Node, facts: Facts): Node {
  if (!shader.parts.some(({ kind }) => kind === 'const')) return shader;
  return rewrite(shader, (each) => {
    const declared = facts.declarationOf(each.kind === 'name' ? each.text : '');
    if (declared.kind !== 'const') return each;
    const [type, given] = [typeIn(declared), valueIn(declared)];
    const value = type.kind === 'none' ? given : asHeld(given, type, facts);
    return value && (valueOf(value) !== undefined || usesIn(shader).get(each.text) === 1) ? value : each;
  });
}
