import {
  fieldsIn,
  findAll,
  isDeclaration,
  isOwn,
  list,
  rename,
  rewrite,
  usesIn,
  valueIn,
  withFields,
  type Node,
} from './tree.ts';

const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const SMALL_LETTERS = 'abcdefghijklmnopqrstuvwxyz';
/** Members of WGSL's own types. */
const BUILT_IN_MEMBER = /^([xyzw]{1,4}|[rgba]{1,4}|fract|whole|exp|old_value|exchanged)$/;

/** The first name that is not taken. No word of WGSL is one letter, or a letter and a capital or a digit. */
function freeName(letters: string, taken: ReadonlySet<string | undefined>): string {
  for (let count = 0; ; count++) {
    const rest = Math.floor(count / letters.length);
    const name = letters[count % letters.length]! + (rest === 0 ? '' : (CAPITALS[rest - 1] ?? `_${rest}`));
    if (!taken.has(name)) return name;
  }
}

/** A name for each key, which differs from the names of all keys that share a group with it. */
function nameApart(
  groups: readonly (readonly string[])[],
  letters: string,
  names = new Map<string, string>(),
): Map<string, string> {
  const groupsOf = new Map<string, (readonly string[])[]>();
  for (const group of groups) for (const key of group) groupsOf.set(key, [...(groupsOf.get(key) ?? []), group]);
  for (const [key, own] of groupsOf)
    if (!names.has(key)) names.set(key, freeName(letters, new Set(own.flat().map((other) => names.get(other)))));
  return names;
}

/** Gives everything a short name. What several shaders declare is called alike in all, so that gzip finds it again. */
export function shortenNames(shaders: readonly Node[]): Node[] {
  const declarations = shaders.flatMap(({ parts }) => parts);
  const structs = declarations.filter(({ kind }) => kind === 'struct');
  const groups = [
    ...new Set(
      structs.map((struct) =>
        fieldsIn(struct)
          .map(({ text }) => text)
          .join(),
      ),
    ),
  ].map((text) => text.split(','));
  const builtIn = groups.flat().filter((text) => BUILT_IN_MEMBER.test(text));
  const members = nameApart(groups, SMALL_LETTERS, new Map(builtIn.map((text) => [text, text])));

  const globals = nameApart(
    shaders.map(({ parts }) => parts.filter(isDeclaration).map(({ text }) => text)),
    CAPITALS,
  );
  return shaders.map((shader) => {
    const names = new Map(globals);
    for (const fn of shader.parts.filter(({ kind }) => kind === 'fn')) nameLocals(fn, names);
    const short = (each: Node): Node => ({ ...each, text: members.get(each.text) ?? each.text });
    return rewrite(rename(shader, names), (each) => {
      if (each.kind === 'struct') return withFields(each, fieldsIn(each).map(short));
      return each.kind === 'member' ? short(each) : each;
    });
  });
}

/** A local may hide an outer name that the rest of its scope does not use, so blocks that do the same read the same. */
function nameLocals(fn: Node, names: Map<string, string>): void {
  const own = list([...fieldsIn(fn), ...valueIn(fn).parts]);
  /** Firefox counts a loop's body and its `continuing` as one scope. */
  const carried = new Map<Node, Set<string | undefined>>();
  for (const scope of findAll(own, (each) => each === own || each.kind === 'block' || each.kind === 'for')) {
    const { parts } = scope;
    const declared = carried.get(scope) ?? new Set<string | undefined>();
    if (parts.at(-1)?.text === 'continuing') carried.set(parts.at(-1)!.parts[0]!, declared);
    for (const [at, statement] of parts.entries()) {
      if (!isDeclaration(statement) || !isOwn(statement.text)) continue;
      const used = parts.slice(at).flatMap((later) => [...usesIn(later).keys()].map((name) => names.get(name)));
      names.set(statement.text, freeName(SMALL_LETTERS, new Set([...declared, ...used])));
      declared.add(names.get(statement.text));
    }
  }
}
