import { overlap, rootOf, type Facts } from './facts.ts';
import { valueOf } from './numbers.ts';
import { asHeld, constantCalls, constantUses, simplify } from './simplify.ts';
import {
  calleeOf,
  fieldsIn,
  findAll,
  isLoop,
  local,
  madeName,
  node,
  NONE,
  rewrite,
  substitute,
  typeIn,
  usesIn,
  valueIn,
  withParts,
  type Node,
} from './tree.ts';

/** Drops the locals that nothing uses, and writes a value in place of its name where that is shorter. */
export function inlineLocals(tree: Node, facts: Facts): Node {
  return rewrite(tree, (block) => {
    if (block.kind !== 'block') return block;
    let statements = block.parts;
    for (let at = statements.length - 1; at >= 0; at--) {
      const [declaration, rest] = [statements[at]!, statements.slice(at + 1)];
      const replaced = /^(let|var)$/.test(declaration.kind) && without(declaration, rest, facts);
      if (replaced) statements = [...statements.slice(0, at), ...replaced];
    }
    return withParts(block, statements);
  });
}

/**
 * A whole constant that could not be written out becomes a `var`. Firefox sees through a `let`, and would refuse a shift or
 * an index that is out of range, though the shader had it in a `var` or a parameter.
 */
export function hideConstants(shader: Node, facts: Facts): Node {
  return rewrite(shader, (each) => {
    if (each.kind !== 'let' || !facts.isConst(valueIn(each))) return each;
    const { scalar, element, struct } = facts.typeOf(node('name', each.text));
    return scalar === 'f32' || scalar === 'bool' || element || struct ? each : { ...each, kind: 'var' };
  });
}

/** What can take the place of a declaration and the statements after it. */
function without(declaration: Node, rest: readonly Node[], facts: Facts): Node[] | undefined {
  const { text: name } = declaration;
  const given = valueIn(declaration);
  if (given === NONE || facts.isPointer(declaration) || facts.writes(given).length > 0) return undefined;
  const uses = rest.reduce((sum, statement) => sum + (usesIn(statement).get(name) ?? 0), 0);
  if (uses === 0) return [...rest];
  if (declaration.kind === 'var') {
    const places = facts.reads(node('name', name));
    const stays = places[0] === `${name}.` && !rest.some((statement) => overlap(facts.writes(statement), places));
    return stays && !facts.typeOf(given).element ? [local(name, typeIn(declaration), given), ...rest] : undefined;
  }
  const value = asHeld(given, typeIn(declaration), facts);
  return value && (split(name, value, rest, facts) ?? inlined(name, value, uses, rest, facts));
}

/** A struct of which only members are used becomes a local for each. */
function split(name: string, value: Node, rest: readonly Node[], facts: Facts): Node[] | undefined {
  const struct = facts.declarationOf(calleeOf(value));
  if (struct.kind !== 'struct' || value.parts.length === 1) return undefined;
  const changed = rest.map((statement) =>
    usesIn(statement).has(name)
      ? rewrite(statement, (each) =>
          each.kind === 'member' && each.parts[0]!.text === name ? node('name', madeName(name, each.text)) : each,
        )
      : statement,
  );
  if (changed.some((statement) => usesIn(statement).has(name))) return undefined;
  const members = fieldsIn(struct).map((field, at) =>
    local(madeName(name, field.text), typeIn(field), value.parts[at + 1]!),
  );
  for (const member of members) facts.add(member);
  return [...members, ...changed];
}

/** No work is repeated: a value that takes any is moved only to its one use, and never into a loop. */
function inlined(name: string, value: Node, uses: number, rest: readonly Node[], facts: Facts): Node[] | undefined {
  const isPath = (tree: Node): boolean => tree.kind === 'name' || (tree.kind === 'member' && isPath(tree.parts[0]!));
  const isHeld = isPath(value) && facts.declarationOf(rootOf(value).text).kind !== 'var';
  const isFree = isHeld || valueOf(value) !== undefined || (facts.isConst(value) && value.parts.length <= 2);
  if (uses > 1 && !isFree && !isPath(value)) return undefined;

  const reads = facts.reads(value);
  /** Whether the value is still the same wherever these statements use it. */
  function holdsThrough(statements: readonly Node[]): boolean {
    const last = statements.findLastIndex((statement) => usesIn(statement).has(name));
    return statements.slice(0, last + 1).every((statement, at) => {
      if (!isFree && findAll(statement, isLoop).some((loop) => usesIn(loop).has(name))) return false;
      if (at < last || isLoop(statement)) return !overlap(facts.writes(statement), reads);
      if (statement.kind === 'block' || statement.kind === 'if') return holdsThrough(statement.parts);
      return !overlap(statement.parts.flatMap(facts.writes), reads);
    });
  }
  if (!holdsThrough(rest)) return undefined;

  const changed = rest.map((statement) =>
    usesIn(statement).has(name) ? substitute(statement, name, value) : statement,
  );
  if (!facts.isConst(value)) return changed;
  const folded = changed.map((statement, at) => (statement === rest[at] ? statement : simplify(statement, facts)));
  const isSafe = rest.every((before, at) => {
    if (before === changed[at]) return true;
    const known = constantUses(before, facts);
    return (
      constantCalls(changed[at]!, facts) <= constantCalls(before, facts) &&
      constantUses(folded[at]!, facts).every((use) => known.includes(use))
    );
  });
  return isSafe ? folded : undefined;
}
