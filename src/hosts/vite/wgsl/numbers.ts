import { CONSTRUCTOR, isAbstract, isConcrete, ONE_SCALAR, type Facts, type Scalar, type Type } from './facts.ts';
import { fieldsIn, node, rewrite, typeIn, withParts, type Node } from './tree.ts';

/** The value of a decimal or whole number, with or without a minus, or of `true` or `false`. */
export function valueOf({ kind, text, parts }: Node): number | undefined {
  if (kind === 'word') return { true: 1, false: 0 }[text];
  // A whole −0 is +0, so that is left as it is written.
  if (kind === 'unary' && text === '-') return -valueOf(parts[0]!)! || undefined;
  if (kind !== 'number') return undefined;
  const isHex = /^0x/i.test(text);
  const value = Number(text.replace(isHex ? /[iu]$/ : /[fiu]$/, ''));
  if (Number.isNaN(value) || (/^(0x.*|\d+)$/i.test(text) && !Number.isSafeInteger(value))) return undefined;
  return !isHex && text.endsWith('f') ? Math.fround(value) : value;
}

/** The shortest way to write a value, or undefined if the type cannot hold it. A `bare` one has no suffix. */
export function literalOf(value: number, scalar: Scalar | undefined, bare = false): Node | undefined {
  if (scalar === 'bool') return node('word', String(value !== 0));
  const size = scalar === 'f32' ? Math.fround(Math.abs(value)) : Math.abs(value);
  const fits = {
    f32: (size === 0 ? Object.is(value, 0) : size >= 2 ** -126) && size < Infinity,
    u32: value === value >>> 0,
    i32: Number.isInteger(value) && size < 2 ** 31,
  };
  if (!fits[scalar as 'f32']) return undefined;
  const number = node('number', (scalar === 'f32' ? floatText(size) : wholeText(size)) + (bare ? '' : scalar![0]));
  return value < 0 ? node('unary', '-', number) : number;
}

const shortest = (...texts: string[]): string =>
  texts.reduce((best, text) => (text.length < best.length ? text : best));
const wholeText = (value: number): string => (value < 2 ** 24 ? String(value) : `0x${value.toString(16)}`);

/** A compiler refuses a number above it, even one that rounds to it. */
const LARGEST_F32 = 2 ** 128 - 2 ** 104;

/** The fewest digits that give the same f32. */
function floatText(value: number): string {
  let near = Infinity;
  for (let digits = 1; Math.fround(near) !== value || near > LARGEST_F32; digits++)
    near = Number(value.toPrecision(digits));
  // Not every compiler takes a whole number that an i32 cannot hold as a float.
  if (near >= 2 ** 31) return near.toExponential().replace('+', '');
  return shortest(String(near).replace(/^0\./, '.'), near.toExponential()).replace('+', '');
}

/** Drops the suffix and the point of each number whose type follows from where it stands. */
export function shortenNumbers(shader: Node, facts: Facts): Node {
  function expectedIn({ kind, text, parts }: Node, result: Type): (Type | undefined)[] {
    const typeAmong = (some: readonly Node[]): Type | undefined =>
      some.flatMap((part) => (valueOf(part) === undefined ? facts.typeOf(part) : [])).find(isConcrete);
    if (kind === 'simple') return text === 'return' ? [result] : [];
    if (kind === 'index') return facts.isConst(parts[0]!) ? [] : [undefined, facts.typeOf(parts[1]!)];
    if (kind === 'binary' || kind === 'assign')
      return /^(<<|>>)/.test(text) ? [undefined, { scalar: 'u32' }] : parts.map(() => typeAmong(parts));
    if (kind !== 'call') return [];
    const [callee, ...given] = parts as [Node, ...Node[]];
    const declared = facts.declarationOf(callee.text);
    if (declared.kind === 'fn' || declared.kind === 'struct')
      return [undefined, ...fieldsIn(declared).map((field) => facts.named(typeIn(field)))];
    if (callee.text === 'select') return parts.slice(0, 3).map(() => typeAmong(given.slice(0, 2)));
    if (ONE_SCALAR.test(callee.text)) return parts.map(() => typeAmong(given));
    return CONSTRUCTOR.test(callee.text) ? parts.map(() => facts.named(callee)) : [];
  }

  function shorten(number: Node, expected: Type | undefined): Node {
    const value = valueOf(number);
    if (value === undefined) return number;
    const type = facts.typeOf(number);
    const isImplied = expected?.scalar === type.scalar || (expected?.scalar === 'f32' && isAbstract(type));
    return (isImplied ? literalOf(value, expected!.scalar, true) : literalOf(value, type.scalar)) ?? number;
  }

  const declarations = shader.parts.map((declaration) => {
    const result = declaration.kind === 'fn' ? facts.named(typeIn(declaration)) : {};
    return rewrite(declaration, (each) => {
      const expected = expectedIn(each, result);
      const parts = each.parts.map((part, at) => shorten(part, expected[at]));
      return withParts(each, parts);
    });
  });
  return withParts(shader, declarations);
}
