import { PRECEDENCE } from './parse.ts';
import { attributesIn, fieldsIn, NONE, typeIn, valueIn, type Node } from './tree.ts';

/** The end of one piece and the start of the next, which would read as one token or as a comment. */
const WOULD_MERGE = /^([\p{XID_Continue}$]{2}|--|&&|\/\*|>=)$/u;

const levelOf = (operator: string): number => PRECEDENCE.findIndex((level) => level.includes(operator));
const isBitwise = (operator: string): boolean => /^[&|^]$/.test(operator);

/** WGSL with no space or bracket that it can do without. */
export function print(tree: Node): string {
  const { kind, text, parts } = tree;
  const [first = NONE, second = NONE, third = NONE] = parts;
  switch (kind) {
    case 'none':
    case 'word':
    case 'number':
      return text;
    case 'list':
    case 'block': {
      const items = join(...parts.map((part) => print(part) + (needsSemicolon(part) ? ';' : '')));
      return kind === 'list' ? items : `{${items}}`;
    }
    case 'name':
      return text + template(parts);
    case 'call':
      return `${print(first)}(${commas(parts.slice(1))})`;
    case 'member':
      return `${bracket(first, /^(unary|binary)$/.test(first.kind))}.${text}`;
    case 'index':
      return `${bracket(first, /^(unary|binary)$/.test(first.kind))}[${print(second)}]`;
    case 'unary':
      return join(text, bracket(first, first.kind === 'binary'));
    case 'binary':
      return join(bracket(first, isLooser(first, text, true)), text, bracket(second, isLooser(second, text, false)));
    case 'attribute':
      return `@${text}${parts.length > 0 ? `(${commas(parts)})` : ''}`;
    case 'assign':
      return join(print(first), text, print(second));
    case 'simple':
      return join(text, print(first));
    case 'if': {
      const otherwise = third.parts.length === 1 && third.parts[0]!.kind === 'if' ? third.parts[0]! : third;
      return join('if', print(first), print(second), third === NONE ? '' : 'else', print(otherwise));
    }
    case 'for':
      return `for(${parts.slice(0, 3).map(print).join(';')})${print(parts[3]!)}`;
    case 'while':
    case 'loop':
      return join(text || kind, ...parts.map(print));
    case 'switch':
      return join(kind, print(first), '{', ...parts.slice(1).map(print), '}');
    case 'case':
      return join(commas(first.parts) === 'default' ? '' : kind, commas(first.parts), print(second));
    default:
      return join(...attributesIn(tree).map(print), declaration(tree));
  }
}

function declaration(tree: Node): string {
  const { kind, text } = tree;
  const [type, value, fields] = [print(typeIn(tree)), print(valueIn(tree)), fieldsIn(tree)];
  if (kind === 'struct') return `struct ${text}{${commas(fields)}}`;
  if (kind === 'alias') return `alias ${text}=${type}`;
  if (kind === 'fn') return join(`fn ${text}(${commas(fields)})`, type && '->', print(tree.parts[4]!), type, value);
  return join(kind === 'field' ? '' : kind + template(fields), text, type && `:${type}`, value && `=${value}`);
}

const needsSemicolon = ({ kind }: Node): boolean => /^(let|var|const|override|alias|assign|simple)$/.test(kind);
const bracket = (tree: Node, needed: boolean): string => (needed ? `(${print(tree)})` : print(tree));

const template = (parts: readonly Node[]): string =>
  parts.length > 0 ? `<${parts.map((part) => bracket(part, part.kind === 'binary')).join(',')}>` : '';

/** In `a < b, c > d`, WGSL would see a template. */
const commas = (parts: readonly Node[]): string =>
  parts.map((part, at) => bracket(part, at < parts.length - 1 && endsInLess(part))).join(',');

const endsInLess = ({ kind, text, parts }: Node): boolean =>
  kind === 'binary' && (text === '<' || endsInLess(parts[1]!));

/** Only sums and products bind as in C. Other operators do not mix without brackets. */
function isLooser({ kind, text }: Node, outer: string, isLeft: boolean): boolean {
  if (kind !== 'binary') return false;
  if (/^(<<|>>)$/.test(outer) || (outer === '<' && text === '>>')) return true;
  if (isBitwise(outer) || /^(&&|\|\|)$/.test(text) || isBitwise(text)) return !(isLeft && text === outer);
  return levelOf(text) < levelOf(outer) + Number(!isLeft || levelOf(outer) === levelOf('<'));
}

function join(...pieces: string[]): string {
  return pieces
    .filter(Boolean)
    .map((piece, at, all) => (at > 0 && WOULD_MERGE.test(all[at - 1]!.at(-1)! + piece[0]) ? ` ${piece}` : piece))
    .join('');
}
