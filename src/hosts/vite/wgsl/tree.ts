/**
 * A piece of WGSL. No node is ever changed. A name that the shader declares starts with `$`, and a local's is unique
 * in its shader, so an expression means the same wherever it is moved.
 */
export interface Node {
  readonly kind: Kind;
  readonly text: string;
  readonly parts: readonly Node[];
}

/** The comments give `text`, and then `parts`. */
export type Kind =
  | 'none'
  | 'list' // ; items
  | 'word' // WGSL's own, such as `true` or a whole directive
  | 'number'
  | 'name' // the name; template arguments
  | 'call' // ; the name, arguments
  | 'member' // the member; its owner
  | 'index' // ; the owner, the index
  | 'unary' // the operator; the operand
  | 'binary' // the operator; left, right
  | 'attribute' // its name; arguments
  // Declarations: the name; type, value or body, attributes, and then parameters, members or an address space.
  | 'let'
  | 'var'
  | 'const'
  | 'override'
  | 'alias'
  | 'field' // a parameter or a member
  | 'struct'
  | 'fn' // the attributes of its result come last
  // Statements
  | 'block' // ; statements
  | 'assign' // the operator; the target, and a value unless it is ++ or --
  | 'simple' // a keyword such as `return`, or nothing for a call; an expression or none
  | 'if' // ; condition, block, block or none
  | 'for' // ; start, condition, step, block
  | 'while' // ; condition, block
  | 'loop' // `loop` or `continuing`; block
  | 'switch' // ; value, cases
  | 'case'; // ; selectors, block

export const node = (kind: Kind, text = '', ...parts: Node[]): Node => ({ kind, text, parts });
export const NONE = node('none');
export const list = (items: readonly Node[]): Node => node('list', '', ...items);
export const call = (name: string, ...args: Node[]): Node => node('call', '', node('name', name), ...args);
export const local = (name: string, type: Node, value: Node): Node =>
  node('let', name, type, value, list([]), list([]));

export const isOwn = (name: string): boolean => name.startsWith('$');
/** A name for a part of something. No name in WGSL has a `$`, so it cannot be taken already. */
export const madeName = (whole: string, part: string): string => `${whole}$${part}`;
export const isLoop = ({ kind }: Node): boolean => kind === 'for' || kind === 'while' || kind === 'loop';
const DECLARATIONS = new Set<Kind>(['let', 'var', 'const', 'override', 'alias', 'field', 'struct', 'fn']);
export const isDeclaration = ({ kind }: Node): boolean => DECLARATIONS.has(kind);

export const typeIn = (declaration: Node): Node => declaration.parts[0]!;
export const valueIn = (declaration: Node): Node => declaration.parts[1]!;
export const attributesIn = (declaration: Node): readonly Node[] => declaration.parts[2]!.parts;
/** A function's parameters, a struct's members, or a variable's address space and access. */
export const fieldsIn = (declaration: Node): readonly Node[] => declaration.parts[3]!.parts;
export const withFields = (declaration: Node, fields: readonly Node[]): Node =>
  withParts(declaration, declaration.parts.with(3, list(fields)));

/** The name that a call calls. */
export const calleeOf = (tree: Node): string => (tree.kind === 'call' ? tree.parts[0]!.text : '');

/** It gives the same node if nothing differs, which is how a pass is seen to have finished. */
export function withParts(tree: Node, parts: readonly Node[]): Node {
  const same = parts.length === tree.parts.length && parts.every((part, at) => part === tree.parts[at]);
  return same ? tree : { ...tree, parts };
}

/** Changes each node after its parts. */
export function rewrite(tree: Node, change: (each: Node) => Node): Node {
  let parts = tree.parts;
  for (let at = 0; at < parts.length; at++) {
    const part = rewrite(parts[at]!, change);
    if (part !== parts[at]) parts = parts.with(at, part);
  }
  return change(parts === tree.parts ? tree : { ...tree, parts });
}

/** Each node that passes, before its parts. */
export function findAll(tree: Node, test: (each: Node) => unknown, found: Node[] = []): Node[] {
  if (test(tree)) found.push(tree);
  for (const part of tree.parts) findAll(part, test, found);
  return found;
}

/** Remembers a function's result for each node. */
export function cached<Result>(work: (tree: Node) => Result): (tree: Node) => Result {
  const results = new WeakMap<Node, Result>();
  return (tree) => {
    if (!results.has(tree)) results.set(tree, work(tree));
    return results.get(tree)!;
  };
}

/** How often each of the shader's own names is used. */
export const usesIn = cached((tree): ReadonlyMap<string, number> => {
  const uses = new Map<string, number>();
  for (const { text } of findAll(tree, ({ kind, text }) => kind === 'name' && isOwn(text)))
    uses.set(text, (uses.get(text) ?? 0) + 1);
  return uses;
});

export const countUses = ({ parts }: Node, name: string): number =>
  parts.reduce((sum, part) => sum + (usesIn(part).get(name) ?? 0), 0);

export const declarationsIn = cached((tree) => findAll(tree, isDeclaration));

export const substitute = (tree: Node, name: string, value: Node): Node =>
  rewrite(tree, (each) => (each.kind === 'name' && each.text === name ? value : each));

/** Renames both declarations and uses. */
export const rename = (tree: Node, names: ReadonlyMap<string, string>): Node =>
  rewrite(tree, (each) => (names.has(each.text) ? { ...each, text: names.get(each.text)! } : each));
