import { isPlain } from '../../common/json.ts';
import { rewriteFunction } from './functions.ts';
import type { SourceModule } from './modules.ts';

/** A value that has a name in the module. */
interface Declaration {
  readonly name: string;
  code: string | undefined;
  /** Unset while one place alone refers to it, and it can be written there. */
  shared: boolean;
  /** A function's code is the user's own text, so no name in it is replaced. */
  readonly isFunction: boolean;
}

const NAME = /\$value\d+/g;
const ANY_NAME = /\$(value|import)\d+/g;

/** Stands for the last member of an object in the first module, which the second module's function is given as `first`. */
export const SHARED = '$valueShared';

/** Stands in a value for code that is written as it is. */
export class Source {
  readonly code: string;

  constructor(code: string) {
    this.code = code;
  }
}

/**
 * Writes values that exist at build time as the source of a module. What a module that can ship exports is imported
 * from it. Any other function is copied, along with the variables that it reads.
 */
export class ModuleWriter {
  readonly #modules = new Map<unknown, SourceModule>();
  readonly #exported = new Map<unknown, readonly [specifier: string, key: string]>();
  readonly #imports = new Map<string, string>();
  readonly #declarations = new Map<unknown, Declaration>();
  /** Each comes after those that it needs in order to be made. */
  readonly #inOrder: Declaration[] = [];
  readonly #functions: [fn: Function, where: string][] = [];

  constructor(modules: readonly SourceModule[]) {
    for (const module of modules) {
      this.#modules.set(module.exports, module);
      for (const [key, value] of module.ships ? Object.entries(module.exports) : [])
        if (Object(value) === value && !this.#exported.has(value)) this.#exported.set(value, [module.specifier, key]);
    }
  }

  /** The name under which the module imports something. */
  imported(specifier: string, key: string): string {
    const clause = `${literal(key)} as %} from ${literal(specifier)}`;
    if (!this.#imports.has(clause)) this.#imports.set(clause, `$import${this.#imports.size}`);
    return this.#imports.get(clause)!;
  }

  /** An expression for a value. `where` says how it was reached, for an error. */
  write(value: unknown, where: string): string {
    if (typeof value === 'symbol') refuse(where, 'is a symbol');
    if (Object(value) !== value) return literal(value);
    if (value instanceof Source) return value.code;
    const builtIn = builtInName(value);
    if (builtIn) return builtIn;
    if (this.#exported.has(value)) return this.imported(...this.#exported.get(value)!);
    const known = this.#declarations.get(value);
    if (known) {
      if (!known.code && typeof value !== 'function') refuse(where, 'contains itself');
      known.shared = true;
      return known.name;
    }
    const [name, isFunction] = [`$value${this.#declarations.size}`, typeof value === 'function'];
    const declaration: Declaration = { name, code: undefined, shared: false, isFunction };
    this.#declarations.set(value, declaration);
    if (typeof value === 'function') this.#functions.push([value, where]);
    else declaration.code = this.#object(value as object, where);
    this.#inOrder.push(declaration);
    return declaration.name;
  }

  /**
   * A module that starts with what `body` refers to, and another that exports a function for the expression `second`.
   * Whatever both need is passed at `SHARED`, so that there is one of each object. It is not imported, since Rolldown
   * leaves a module unrun if it is in a cycle with an `import()` that goes in the same file.
   */
  async finish(body: string, second = ''): Promise<[string, string]> {
    for (const [fn, where] of this.#functions) {
      if (Object.keys(fn).length > 0) refuse(where, 'is a function with properties of its own');
      this.#declarations.get(fn)!.code = await rewriteFunction(
        fn,
        (problem) => refuse(where, problem),
        (value, path) => this.#read(value, path, where),
      );
    }
    const byName = new Map(this.#inOrder.map((each) => [each.name, each]));
    const inline = (code: string): string =>
      code.replaceAll(NAME, (name) => (byName.get(name)?.shared === false ? codeOf(byName.get(name)!) : name));
    const codeOf = ({ code, isFunction }: Declaration): string => (isFunction ? code! : inline(code!));
    const heads = new Map([
      ...[...this.#imports].map(
        ([clause, name]) => [name, `import {${clause.replace('as %', () => `as ${name}`)};`] as const,
      ),
      ...this.#inOrder
        .filter(({ shared }) => shared)
        .map((each) => [each.name, `const ${each.name} = ${codeOf(each)};`] as const),
    ]);
    /** The names that some code needs. It does not look into those that are `given`. */
    function neededBy(code: string, given: readonly string[] = []): string[] {
      const names = new Set(code.match(ANY_NAME));
      for (const name of names)
        for (const other of given.includes(name) ? [] : (heads.get(name)?.match(ANY_NAME) ?? [])) names.add(other);
      return [...heads.keys()].filter((name) => names.has(name));
    }
    const inFirst = neededBy(inline(body));
    const held = inFirst.filter((name) => byName.has(name));
    const inSecond = neededBy(inline(second), held);
    const passed = inSecond.filter((name) => held.includes(name)).join(', ');
    const own = inSecond.filter((name) => !held.includes(name));
    const headsOf = (names: readonly string[]): string => names.map((name) => heads.get(name)).join('\n');
    return [
      `${headsOf(inFirst)}\n${inline(body.replace(SHARED, () => passed && `shared: [${passed}]`))}`,
      `${headsOf(own.filter((name) => !byName.has(name)))}
export default (first) => {
  ${passed && `const [${passed}] = first.shared;`}
  ${headsOf(own.filter((name) => byName.has(name)))}
  return ${inline(second)};
};`,
    ];
  }

  /** An expression for `variable.a.b` in a function. Of a module's exports, it takes only the one that is read. */
  #read(value: unknown, [name, ...keys]: readonly string[], reader: string): string {
    const module = this.#modules.get(value);
    const [key, ...rest] = keys;
    if (module?.isTypeGpu)
      refuse(reader, `uses TypeGPU's \`${keys.join('.')}\`, which does not ship. Use plain numbers and arrays`);
    if (module?.ships && key) return [this.imported(module.specifier, key), ...rest].join('.');
    if (key && (value as Record<symbol, unknown> | undefined)?.[Symbol.toStringTag] === 'Module') {
      if (!module)
        refuse(
          reader,
          `uses \`${[name, ...keys].join('.')}\`, which is TypeGPU's and does not ship. Use plain numbers and arrays`,
        );
      return this.#read(module.exports[key], keys, reader);
    }
    const code = this.write(value, `${reader} uses \`${name}\`, which`);
    // It must be the same object at every call.
    if (this.#declarations.has(value)) this.#declarations.get(value)!.shared = true;
    return [Object(value) === value ? code : `(${code})`, ...keys].join('.');
  }

  #object(value: object, where: string): string {
    const kind = value.constructor?.name;
    if (value instanceof RegExp) return `/* @__PURE__ */ new RegExp(${literal(value.source)}, ${literal(value.flags)})`;
    if (
      builtInName(value.constructor) &&
      Symbol.iterator in value &&
      /^(Map|Set|\w+\dArray|Uint8ClampedArray)$/.test(kind)
    )
      return `/* @__PURE__ */ new ${kind}(${this.write([...(value as Iterable<unknown>)], where)})`;
    if (!isPlain(value))
      refuse(where, `is a ${kind ?? 'module'}. Export it from a file that does not import flockwork`);
    if (Array.isArray(value)) return `[${Array.from(value, (item) => this.write(item, where)).join(', ')}]`;
    const entries = Object.entries(Object.getOwnPropertyDescriptors(value)).map(([key, property]) => {
      const inner = where.endsWith('which') ? where : `${where}.${key}`;
      if (!('value' in property))
        refuse(inner, `has the accessor \`${key}\`. Export it from a file that does not import flockwork`);
      return `${key === '__proto__' ? `[${literal(key)}]` : literal(key)}: ${this.write(property.value, inner)}`;
    });
    return `{ ${entries.join(', ')} }`;
  }
}

/** A `$` is escaped so that no text can be taken for a name in the module. */
export function literal(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value).replaceAll(/\$(?=value|import)/g, '\\x24');
  return Object.is(value, -0) ? '-0' : typeof value === 'bigint' ? `${value}n` : String(value);
}

function builtInName(value: unknown): string | undefined {
  if (typeof value !== 'function') return undefined;
  if (Reflect.get(Math, value.name) === value) return `Math.${value.name}`;
  return Reflect.get(globalThis, value.name) === value ? value.name : undefined;
}

function refuse(where: string, problem: string): never {
  throw new TypeError(`${where} ${problem}.`);
}
