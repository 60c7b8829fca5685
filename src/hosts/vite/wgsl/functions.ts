import type { Facts } from './facts.ts';
import {
  attributesIn,
  calleeOf,
  countUses,
  fieldsIn,
  findAll,
  isDeclaration,
  local,
  madeName,
  node,
  NONE,
  rename,
  rewrite,
  typeIn,
  usesIn,
  valueIn,
  withFields,
  withParts,
  type Node,
} from './tree.ts';

/** A function of one expression with at most this many nodes is shorter than the calls to it. */
const TINY = 8;

let copies = 0;

/** Puts a function of one expression in place of its call, if it is tiny, or is called once and is not `kept`. */
export function inlineFunctions(shader: Node, facts: Facts, kept: ReadonlySet<string>): Node {
  function isWanted(fn: Node): boolean {
    const [first = NONE] = fn.kind === 'fn' && typeIn(fn) !== NONE ? valueIn(fn).parts : [];
    if (first.text !== 'return' || facts.writes(first).length > 0) return false;
    if (fieldsIn(fn).some((field) => facts.isPointer(field))) return false;
    return findAll(first, () => true).length <= TINY || (countUses(shader, fn.text) === 1 && !kept.has(fn.text));
  }
  const wanted = new Set(shader.parts.filter(isWanted).map(({ text }) => text));
  if (wanted.size === 0) return shader;

  function expand(statement: Node): Node[] {
    if (!/^(let|var|assign|simple|if)$/.test(statement.kind) || statement.text === 'break if') return [statement];
    const isEvaluated = ({ kind }: Node): boolean => kind !== 'block';
    if (statement.parts.filter(isEvaluated).some((part) => facts.writes(part).length > 0)) return [statement];
    const before: Node[] = [];
    function hoist(tree: Node): Node {
      const isGuarded = tree.kind === 'binary' && /^(&&|\|\|)$/.test(tree.text);
      const parts = tree.parts.map((part, at) => (isEvaluated(part) && !(isGuarded && at > 0) ? hoist(part) : part));
      if (!wanted.has(calleeOf(tree))) return withParts(tree, parts);
      const fn = facts.declarationOf(calleeOf(tree));
      const result = madeName('$', String(copies++));
      const names = findAll(fn, isDeclaration).map(({ text }) => [text, madeName(result, text)] as const);
      const copy = rename(fn, new Map(names));
      before.push(
        ...fieldsIn(copy).map((field, at) => local(field.text, typeIn(field), parts[at + 1]!)),
        local(result, typeIn(fn), valueIn(copy).parts[0]!.parts[0]!),
      );
      return node('name', result);
    }
    const after = hoist(statement);
    // A value cannot stand as a statement, as the call did.
    const isIgnored = after.kind === 'simple' && !after.text && after.parts[0]!.kind !== 'call';
    return isIgnored ? before : [...before, after];
  }
  return rewrite(shader, (each) => (each.kind === 'block' ? withParts(each, each.parts.flatMap(expand)) : each));
}

/** Drops a parameter that is not used, and passes the members of a struct that every call makes on the spot. */
export function trimParameters(shader: Node, facts: Facts): Node {
  let trimmed = shader;
  for (const { text: name } of shader.parts.filter((each) => each.kind === 'fn' && attributesIn(each).length === 0)) {
    const fn = trimmed.parts.find(({ text }) => text === name)!;
    const users = trimmed.parts.filter((each) => usesIn(each).has(name));
    const calls = users.flatMap((user) => findAll(user, (each) => calleeOf(each) === name));
    let body = valueIn(fn);
    /** For each parameter: those that replace it, and their arguments. */
    const plans = fieldsIn(fn).map((field, at): [readonly Node[], (given: Node) => readonly Node[]] => {
      const given = calls.map(({ parts }) => parts[at + 1]!);
      if (!usesIn(body).has(field.text) && given.every((each) => facts.writes(each).length === 0))
        return [[], () => []];
      const { struct } = facts.named(typeIn(field));
      if (!struct || !given.every((each) => calleeOf(each) === struct.text && each.parts.length > 1))
        return [[field], (each) => [each]];
      const byMember = rewrite(body, (each) =>
        each.kind === 'member' && each.parts[0]!.text === field.text
          ? node('name', madeName(field.text, each.text))
          : each,
      );
      if (usesIn(byMember).has(field.text)) return [[field], (each) => [each]];
      body = byMember;
      const members = fieldsIn(struct).map((member) => ({
        ...withParts(field, field.parts.with(0, typeIn(member))),
        text: madeName(field.text, member.text),
      }));
      return [members, (each) => each.parts.slice(1)];
    });
    if (plans.every(([fields], at) => fields[0] === fieldsIn(fn)[at])) continue;
    const changed = withFields(
      withParts(fn, fn.parts.with(1, body)),
      plans.flatMap(([fields]) => fields),
    );
    trimmed = rewrite(withParts(trimmed, trimmed.parts.with(trimmed.parts.indexOf(fn), changed)), (each) =>
      calleeOf(each) === name
        ? withParts(each, [each.parts[0]!, ...plans.flatMap(([, spread], at) => spread(each.parts[at + 1]!))])
        : each,
    );
  }
  return trimmed;
}
