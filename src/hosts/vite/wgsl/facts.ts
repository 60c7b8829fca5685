import {
  cached,
  calleeOf,
  fieldsIn,
  findAll,
  declarationsIn,
  isOwn,
  NONE,
  typeIn,
  valueIn,
  type Node,
} from './tree.ts';

/** `int` and `float` are WGSL's abstract types. */
export type Scalar = 'f32' | 'u32' | 'i32' | 'bool' | 'int' | 'float';

/** As much of a type as is known, which for a matrix, a texture or a pointer is nothing. */
export interface Type {
  readonly scalar?: Scalar | undefined;
  /** 1 for a scalar. */
  readonly size?: number | undefined;
  readonly element?: Type;
  readonly struct?: Node;
}

const BY_SUFFIX: Record<string, Scalar> = { f: 'f32', u: 'u32', i: 'i32' };
export const CONSTRUCTOR = /^([fiu]32|bool|vec\d[fiu]?|mat\dx\df?|array)$/;
/** Built-in functions whose arguments and result all have one scalar type. */
export const ONE_SCALAR =
  /^(abs|a?(cos|sin|tan)h?|atan2|ceil|clamp|cross|degrees|distance|dot|exp2?|floor|fma|fract|inverseSqrt|length|log2?|max|min|mix|normalize|pow|radians|round|saturate|sign|smoothstep|sqrt|step|trunc)$/;
const TAKES_INTEGERS = /^(abs|clamp|dot|max|min|sign|select)$/;
/** The other built-in functions that WGSL's compiler can evaluate. One that is left out is wrongly taken to run on the GPU. */
const OTHERS_PURE =
  /^(select|all|any|bitcast|(un)?pack\w+|(extract|insert|reverse)Bits|count\w+|first\w+Bit|transpose|determinant|reflect|refract|faceForward|ldexp|frexp|modf|quantizeToF16|dot4[IU]8Packed)$/;
/** Stands for all memory outside a function. */
const SHARED = 'shared';

export const isAbstract = ({ scalar }: Type): boolean => scalar === 'int' || scalar === 'float';
export const isConcrete = (type: Type): boolean => !!type.scalar && !isAbstract(type);
export const concrete = (type: Type): Type =>
  isAbstract(type) ? { ...type, scalar: type.scalar === 'int' ? 'i32' : 'f32' } : type;
export const isSame = (a: Type, b: Type): boolean => !!a.scalar && a.scalar === b.scalar && a.size === b.size;
const isPureBuiltIn = (name: string): boolean => [CONSTRUCTOR, ONE_SCALAR, OTHERS_PURE].some((all) => all.test(name));

/** What can be told about the expressions of one shader. Whatever is in doubt has no type, and has effects. */
export class Facts {
  readonly #declared = new Map<string, Node>();
  readonly #globals: ReadonlySet<string>;
  /** A local that has a pointer to it counts as shared memory. */
  readonly #pointedTo: ReadonlySet<string>;

  constructor(shader: Node) {
    this.#globals = new Set(shader.parts.map(({ text }) => text));
    this.#pointedTo = new Set(shader.parts.flatMap(pointedToIn));
    for (const declaration of shader.parts) this.add(declaration);
  }

  /** Takes in new declarations. */
  add(tree: Node): void {
    for (const each of declarationsIn(tree)) this.#declared.set(each.text, each);
  }

  declarationOf(name: string): Node {
    return (isOwn(name) && this.#declared.get(name)) || NONE;
  }

  /** The type that a name such as `vec2f` stands for. */
  named({ text, parts: [inner = NONE] }: Node): Type {
    const declared = this.declarationOf(text);
    if (declared.kind === 'struct') return { struct: declared };
    if (declared.kind === 'alias') return this.named(typeIn(declared));
    if (text === 'array') return { element: this.named(inner) };
    if (/^([fiu]32|bool)$/.test(text)) return { scalar: text as Scalar, size: 1 };
    const [, size, suffix = ''] = /^vec(\d)([fiu]?)$/.exec(text) ?? [];
    return size ? { scalar: BY_SUFFIX[suffix] ?? this.named(inner).scalar, size: Number(size) } : {};
  }

  readonly typeOf = cached((tree): Type => (this.isConst(tree) ? this.#infer(tree) : concrete(this.#infer(tree))));

  /** Whether WGSL's compiler evaluates it, and not the GPU. */
  readonly isConst = cached((tree): boolean => {
    if (tree.kind === 'name') return !/^(let|var|field|fn)$/.test(this.declarationOf(tree.text).kind);
    const callee = calleeOf(tree);
    return (!callee || isOwn(callee) || isPureBuiltIn(callee)) && tree.parts.every(this.isConst);
  });

  /** The places that it reads and that may change, such as `$3.pos`. */
  readonly reads = cached((tree): readonly string[] => {
    const place = this.#placeOf(tree);
    if (place) return [place, ...indicesIn(tree).flatMap(this.reads)];
    const callee = this.declarationOf(calleeOf(tree));
    const inside = callee.kind === 'fn' && this.reads(valueIn(callee)).includes(SHARED);
    return [...new Set([...(inside ? [SHARED] : []), ...tree.parts.flatMap(this.reads)])];
  });

  /** The places that it may change. A barrier, or anything else that must keep its place, counts as a change. */
  readonly writes = cached((tree): readonly string[] => {
    const own = tree.kind === 'assign' ? this.#placeOf(tree.parts[0]!) : this.#hasEffect(tree) && SHARED;
    return [...new Set([...(own ? [own] : []), ...tree.parts.flatMap(this.writes)])];
  });

  isPointer(declared: Node): boolean {
    if (declared === NONE || declared.kind === 'fn') return false;
    const [type, value] = [typeIn(declared), valueIn(declared)];
    if (type.text === 'ptr' || (value.kind === 'unary' && value.text === '&')) return true;
    return [type, value].some((each) => each.kind === 'name' && this.isPointer(this.declarationOf(each.text)));
  }

  #hasEffect(tree: Node): boolean {
    if (tree.kind === 'simple') return tree.text === 'discard';
    const name = calleeOf(tree);
    const callee = this.declarationOf(name);
    if (callee.kind === 'fn') return this.writes(valueIn(callee)).includes(SHARED);
    return !!name && !isOwn(name) && !isPureBuiltIn(name) && name !== 'arrayLength';
  }

  #placeOf(tree: Node): string | undefined {
    const root = rootOf(tree);
    if (root.kind === 'unary' && root.text === '*') return SHARED;
    const declared = this.declarationOf(root.kind === 'name' ? root.text : '');
    if (declared.kind !== 'var') return this.isPointer(declared) ? SHARED : undefined;
    if (this.#globals.has(root.text)) {
      const [space, access] = fieldsIn(declared).map(({ text }) => text);
      return space === 'uniform' || (space === 'storage' && access !== 'read_write') ? undefined : SHARED;
    }
    if (this.#pointedTo.has(root.text)) return SHARED;
    const [step] = findAll(tree, ({ parts }) => parts[0] === root);
    return `${root.text}.${step && this.typeOf(root).struct ? `${step.text}.` : ''}`;
  }

  #infer(tree: Node): Type {
    const { kind, text, parts } = tree;
    if (kind === 'word') return { scalar: /^(true|false)$/.test(text) ? 'bool' : undefined, size: 1 };
    if (kind === 'number') return { scalar: scalarOfNumber(text), size: 1 };
    if (kind === 'call') return this.#resultOf(parts[0]!, parts.slice(1).map(this.typeOf));
    if (kind === 'name') {
      const declared = this.declarationOf(text);
      if (declared === NONE) return {};
      if (typeIn(declared) !== NONE) return this.named(typeIn(declared));
      return declared.kind === 'const' ? this.typeOf(valueIn(declared)) : concrete(this.typeOf(valueIn(declared)));
    }
    const [first = {}, second = {}] = parts.map(this.typeOf);
    if (kind === 'unary') return /[&*]/.test(text) ? {} : first;
    if (kind === 'index') return first.element ?? (first.scalar ? { scalar: first.scalar, size: 1 } : {});
    if (kind === 'member') {
      const field = first.struct && fieldsIn(first.struct).find((each) => each.text === text);
      return field ? this.named(typeIn(field)) : first.scalar ? { scalar: first.scalar, size: text.length } : {};
    }
    if (kind !== 'binary') return {};
    if (/^(<<|>>)$/.test(text)) return first;
    const both = common([first, second]);
    return both.scalar && /^([<>]=?|[=!]=)$/.test(text) ? { ...both, scalar: 'bool' } : both;
  }

  #resultOf(callee: Node, given: readonly Type[]): Type {
    const name = callee.text;
    const declared = this.declarationOf(name);
    if (declared.kind === 'fn') return this.named(typeIn(declared));
    if (name === 'bitcast') return this.named(callee.parts[0]!);
    if (name === 'array' && callee.parts.length === 0) return { element: given[0]?.struct ? given[0] : {} };
    if (isOwn(name) || CONSTRUCTOR.test(name)) return this.named(callee);
    if (/^(all|any)$/.test(name)) return { scalar: 'bool', size: 1 };
    if (/^(arrayLength|pack\w+)$/.test(name)) return { scalar: 'u32', size: 1 };
    if (/^unpack\dx\d+(float|[su]norm)$/.test(name)) return { scalar: 'f32', size: Number(name['unpack'.length]) };
    if (name !== 'select' && !ONE_SCALAR.test(name)) return {};
    const { scalar, size } = common(name === 'select' ? given.slice(0, 2) : given);
    return {
      scalar: scalar === 'int' && !TAKES_INTEGERS.test(name) ? 'float' : scalar,
      size: /^(dot|length|distance)$/.test(name) ? 1 : size,
    };
  }
}

/** Whether a change to one of these places may change one of those. */
export const overlap = (these: readonly string[], those: readonly string[]): boolean =>
  these.some((one) => those.some((other) => one.startsWith(other) || other.startsWith(one)));

const isAccess = ({ kind }: Node): boolean => kind === 'member' || kind === 'index';
/** The `a` of `a.b[c]`. */
export const rootOf = (tree: Node): Node => (isAccess(tree) ? rootOf(tree.parts[0]!) : tree);
const pointedToIn = cached((tree) =>
  findAll(tree, ({ kind, text }) => kind === 'unary' && text === '&').map(({ parts }) => rootOf(parts[0]!).text),
);
const indicesIn = (tree: Node): Node[] =>
  isAccess(tree) ? [...tree.parts.slice(1), ...indicesIn(tree.parts[0]!)] : [];

function common(types: readonly Type[]): Type {
  if (!types.every(({ scalar }) => scalar)) return {};
  const { scalar } = types.find(isConcrete) ?? types.find((each) => each.scalar === 'float') ?? types[0]!;
  return { scalar, size: Math.max(...types.map(({ size }) => size!)) };
}

function scalarOfNumber(text: string): Scalar | undefined {
  if (/^0x[^.p]*$/i.test(text)) return /[iu]$/.test(text) ? BY_SUFFIX[text.at(-1)!] : 'int';
  if (text.endsWith('h') || /^0x[^p]*$/i.test(text)) return undefined;
  return BY_SUFFIX[text.at(-1)!] ?? (/[.ep]/i.test(text) ? 'float' : 'int');
}
