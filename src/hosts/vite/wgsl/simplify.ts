import { concrete, CONSTRUCTOR, isAbstract, isConcrete, isSame, ONE_SCALAR, type Facts, type Type } from './facts.ts';
import { literalOf, valueOf } from './numbers.ts';
import { print } from './print.ts';
import { call, calleeOf, findAll, isDeclaration, isOwn, node, NONE, rewrite, withParts, type Node } from './tree.ts';

/** What has one right answer, which every GPU gives. Division and functions such as `sqrt` do not. */
const EXACT: Record<string, (...operands: number[]) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '==': (a, b) => a === b,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  round: (a) => (Number.isInteger(a) ? a : NaN),
  clamp: (a, low, high) => Math.min(Math.max(a, low), high),
  saturate: (a) => Math.min(Math.max(a, 0), 1),
};
/** The operand that leaves the other as it is. Adding 0 would change a float's −0. */
const NEUTRAL: Record<string, number> = { '*': 1, '/': 1, '+': 0, '-': 0, '<<': 0, '>>': 0, '&&': 1, '||': 0 };

/** Drops what does nothing, and works out what is exact. No float is rounded otherwise than before. */
export function simplify(tree: Node, facts: Facts): Node {
  return rewrite(tree, (each) => {
    if (each.kind === 'block' || each.kind === 'if') return simplerStatement(each, facts);
    if (each.kind === 'name' && /^vec\d<[fiu]32>$/.test(print(each)))
      return node('name', each.text + each.parts[0]!.text[0]);
    if (!/^(call|binary|unary)$/.test(each.kind)) return each;
    const simpler = folded(each, facts) ?? shortcut(each, facts);
    const keeps = simpler && facts.isConst(simpler) === facts.isConst(each);
    return keeps && isSame(facts.typeOf(simpler), facts.typeOf(each)) ? simpler : each;
  });
}

/** The value as a `let` of this type would hold it, or undefined if that cannot be written. */
export function asHeld(value: Node, declared: Node, facts: Facts): Node | undefined {
  const own = facts.typeOf(value);
  if (!facts.isConst(value) || isConcrete(own) || own.struct) return value;
  const type: Type = declared === NONE ? concrete(own) : facts.named(declared);
  if (!isAbstract(own) || !type.scalar) return undefined;
  return simplify(call(type.size === 1 ? type.scalar : `vec${type.size}${type.scalar[0]}`, value), facts);
}

/**
 * Describes each place where WGSL's compiler would work with a constant, by the operation and its constants. It may round
 * otherwise than the GPU, and it refuses an overflow or an index out of range even in code that never runs. So no change
 * may bring a new one.
 */
export function constantUses(tree: Node, facts: Facts): string[] {
  return findAll(tree, (each) => usesConstant(each, facts)).map(({ kind, text, parts }) =>
    [kind, text, ...parts.map((part) => (kind === 'index' || facts.isConst(part) ? print(part) : ''))].join(' '),
  );
}

function usesConstant(tree: Node, facts: Facts): boolean {
  const { kind, text, parts } = tree;
  const callee = calleeOf(tree);
  if (kind === 'index') return facts.isConst(parts[1]!);
  if (kind === 'binary' || kind === 'assign') {
    const divides = /^[/%]/.test(text) && !valueOf(parts[1]!);
    return facts.isConst(tree) || ((divides || /^(<<|>>)/.test(text)) && facts.isConst(parts[1]!));
  }
  if (!callee || isOwn(callee) || (CONSTRUCTOR.test(callee) && facts.typeOf(tree).scalar === 'f32')) return false;
  const constants = parts.slice(1).filter(facts.isConst).length;
  return (
    facts.isConst(tree) || constants >= ({ clamp: 2, smoothstep: 2 }[callee] ?? (/Bits|ldexp/.test(callee) ? 1 : 9))
  );
}

/**
 * Counts the built-in functions that are given only constants. A driver may not work such a call out. If it is shown
 * the result, it may turn a division by that into a product, which rounds otherwise. So no change may add to these either.
 */
export const constantCalls = (tree: Node, facts: Facts): number =>
  findAll(tree, (each) => ONE_SCALAR.test(calleeOf(each)) && facts.isConst(each)).length;

const operandsOf = (tree: Node): readonly Node[] => (tree.kind === 'call' ? tree.parts.slice(1) : tree.parts);

function folded(tree: Node, facts: Facts): Node | undefined {
  const [operands, operator] = [operandsOf(tree), calleeOf(tree) || tree.text];
  const values = operands.map(valueOf);
  const scalar = operands.map(facts.typeOf).find(isConcrete)?.scalar;
  if (values.length === 0 || values.includes(undefined)) return undefined;
  const given = values.map((value) => (scalar === 'f32' ? Math.fround(value!) : value!));
  if (tree.kind === 'unary') return operator === '!' ? literalOf(1 - given[0]!, 'bool') : undefined;
  if (/^([fiu]32|bool)$/.test(operator)) return literalOf(given[0]!, operator as 'f32');
  const result = scalar && Number(EXACT[operator]?.(...given));
  return result === undefined || Number.isNaN(result) ? undefined : literalOf(result, facts.typeOf(tree).scalar);
}

/** An operand that has the value of the whole, provided that their types agree. */
function shortcut(tree: Node, facts: Facts): Node | undefined {
  const [operands, callee] = [operandsOf(tree), calleeOf(tree)];
  const [first = NONE, second = NONE, third = NONE] = operands;
  if (facts.writes(tree).length > 0 && operands.length > 1 && tree.kind === 'call') return undefined;
  if (callee === 'select') return valueOf(third) === undefined ? undefined : operands[valueOf(third)!];
  if (CONSTRUCTOR.test(callee) && operands.length === 1)
    return callee === 'bool' && calleeOf(first) === 'f32' && first.parts.length === 2 ? first.parts[1] : first;
  if (tree.kind !== 'binary') return undefined;
  if (/^(&&|\|\|)$/.test(tree.text) && print(first) === print(second) && facts.writes(tree).length === 0) return first;
  const neutral = NEUTRAL[tree.text];
  if (neutral === undefined || (tree.text === '+' && facts.typeOf(tree).scalar === 'f32')) return undefined;
  if (valueOf(second) === neutral) return first;
  return valueOf(first) === neutral && /^([*+]|&&|\|\|)$/.test(tree.text) ? second : undefined;
}

const leaves = ({ kind, text, parts }: Node): boolean =>
  kind === 'block' ? parts.some(leaves) : kind === 'simple' && /^(return|break|continue)$/.test(text);

function simplerStatement(tree: Node, facts: Facts): Node {
  const { parts } = tree;
  if (tree.kind === 'block') {
    // A block that declares something is kept, so that its names can be used again after it.
    const opens = (part: Node, at: number): boolean =>
      part.kind === 'block' && (at === parts.length - 1 || !part.parts.some(isDeclaration));
    const opened = parts.flatMap((part, at) => (opens(part, at) ? part.parts : part));
    // A compiler warns of code that cannot be reached, and an older one refuses it.
    const end = opened.at(-1)?.text === 'continuing' ? -1 : opened.findIndex(leaves);
    return withParts(tree, end < 0 ? opened : opened.slice(0, end + 1));
  }
  const [condition, then, otherwise] = parts as [Node, Node, Node];
  const known = valueOf(condition);
  if (known !== undefined) return known ? then : node('block', '', ...otherwise.parts);
  const isEmpty = then.parts.length + otherwise.parts.length === 0 && facts.writes(condition).length === 0;
  return isEmpty ? then : tree;
}
