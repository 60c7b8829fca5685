import { isPlain } from '../../common/json.ts';
import type { PropSpec } from '../../common/props.ts';
import type { Compiled } from '../../program/program.ts';
import type { Definition } from '../../runtime/definition.ts';
import { textsOf, type Choice } from './catalogue.ts';
import { firstProgram } from './first-program.ts';
import { minifyPrograms } from './minify-program.ts';
import { literal, SHARED, Source, type ModuleWriter } from './module-writer.ts';
import { pack } from './pack.ts';
import type { CompiledVariants } from './variants.ts';

export interface WriteOptions {
  readonly minify: boolean;
  /** A path from the module. */
  readonly poster: string | undefined;
  /** What the module can import a second one by, for all that the default props do not need. */
  readonly rest: string | undefined;
  /** Gives the name under which a module imports a function from the file of this name, beside this one. */
  readonly helper: (file: string, name: string) => string;
}

/** `setUp` comes before `made`, which is the definition. `rest` is what the second module makes of `first`, if there is one. */
export interface Written {
  readonly setUp: string;
  readonly made: string;
  readonly rest: string | undefined;
}

const PROGRAMS = '$programs';
const PURE = '/* @__PURE__ */';

/** Numbers the texts and the script of Programs, in the order that they are first met. */
class Numbering {
  readonly texts: string[] = [];
  readonly script: unknown[] = [];
  /** What an error calls each value of the script. */
  readonly labels: string[] = [];

  /** A Program as JSON that refers to this script. */
  json(program: object, script: Compiled['script']): string {
    return JSON.stringify(program, (_, value: unknown) => {
      // JSON would lose these two.
      if (value === undefined || Object.is(value, -0)) return { $script: this.value(value, '') };
      if (!isPlain(value) || !('$script' in value)) return value;
      const name = (value.$script as string).replace(/ \d+$/, '');
      const label = name === 'value' ? 'One of its callbacks' : `Its \`${name}\``;
      return { $script: this.value(script[value.$script as string], label) };
    });
  }

  /** Gives the index of the Program's text. */
  add({ program, script }: Compiled): number {
    const shaders = program.shaders.map((shader) => ({ ...shader, code: this.#text(shader.code) }));
    return this.#text(this.json({ ...program, shaders }, script));
  }

  value(value: unknown, label: string): number {
    const at = this.script.findIndex((each) => Object.is(each, value));
    if (at < 0) this.labels.push(label);
    return at < 0 ? this.script.push(value) - 1 : at;
  }

  #text(text: string): number {
    return this.texts.includes(text) ? this.texts.indexOf(text) : this.texts.push(text) - 1;
  }
}

/** Text of one kind compresses best together. */
const shadersLast = ({ shaders, ...program }: Compiled['program']): object => ({ ...program, shaders });

/** The props on the way to the Program of the defaults, which is the first of all, unless there is none. */
function usualPath(choice: Choice): { readonly keys: string[]; readonly index: number | null } {
  if (typeof choice !== 'object' || !choice) return { keys: [], index: choice };
  const { keys, index } = usualPath(choice[1]!);
  return { keys: [choice[0], ...keys], index };
}

/** The highest count that the props start at, on any GPU. It is endless if the count is no plain number. */
function usualCount(spec: PropSpec<unknown> | undefined): number {
  if (typeof spec?.default !== 'number' || spec.transform || spec.compileTime || spec.compileTimeWhen) return Infinity;
  return Math.max(spec.default, ...(Object.values(spec.defaultByGpu ?? {}) as number[]));
}

/** A definition as source. */
export function writeDefinition(
  writer: ModuleWriter,
  { simulation, ...fields }: Definition,
  { samples, choice, compiled }: CompiledVariants,
  { minify, poster, rest, helper }: WriteOptions,
): Written {
  const programs = minify ? minifyPrograms(compiled) : compiled;
  const numbering = new Numbering();
  const { texts, labels } = numbering;
  const { keys, index: usual } = usualPath(choice);
  const props: Record<string, object> = { ...fields.props };

  const first = rest && usual === 0 ? firstProgram(programs[0]!.program, usualCount(fields.props['count'])) : undefined;
  const firstData = first && JSON.parse(numbering.json(shadersLast(first.program), programs[0]!.script));
  if (firstData) texts.push(...textsOf(firstData));
  if (first && first.upTo < Infinity) {
    const compileTimeWhen = new Source(`(from, to) => from <= ${first.upTo} && to > ${first.upTo}`);
    props['count'] = { ...props['count'], compileTimeWhen };
    keys.push('count');
  }
  const isParted = !!first && (keys.length > 0 || !!first.program.partial);
  const [firstTexts, firstScript] = [texts.length, numbering.script.length];
  const indices = programs.map((each) => numbering.add(each));
  const renumber = (at: Choice): Choice =>
    typeof at === 'number' ? indices[at]! : at && [at[0], ...(at.slice(1) as Choice[]).map(renumber)];

  // The `load` of a prop with `variants` goes in the second module, if it has no work for the default.
  for (const [key, spec] of isParted ? Object.entries(fields.props) : []) {
    if (!spec.load || !spec.variants) continue;
    const value = spec.transform ? spec.transform(spec.default) : spec.default;
    if (spec.load(value as never)?.catch(() => {})) continue;
    const where = `${fields.name}.props.${key}`;
    const given = [PROGRAMS, numbering.value(spec.load, `${where}.load`), writer.write(value, `${where}.default`)];
    const load = new Source(`${PURE} ${helper('fetched-load', 'fetchedLoad')}(${given.join(', ')})`);
    props[key] = { ...props[key], load };
  }
  const own = Object.entries({ ...fields, props }).map(
    ([key, value]) => `${literal(key)}: ${writer.write(value, `${fields.name}.${key}`)}`,
  );
  // Bundlers find the file by this form. It is in a function since some output formats have no `import.meta.url`.
  if (poster) own.push(`poster: () => new URL(${literal(`${poster}?no-inline`)}, import.meta.url).href`);
  const { childTexture, fragment } = simulation;
  const shown = {
    ...(childTexture && { childTexture }),
    ...(fragment && { fragment: { fallback: fragment.fallback } }),
  };

  const script = numbering.script.map((value, at) => writer.write(value, labels[at]!));
  function contents(): string {
    const packed = minify ? pack(texts) : texts.map((text) => [text]);
    return `{ samples: ${writer.write(samples, 'A variant')}, choice: ${JSON.stringify(renumber(choice))},
      packed: ${writer.write(packed.slice(firstTexts), '')}, script: [${script.slice(firstScript).join(', ')}] }`;
  }
  const members = [
    firstData
      ? `first: () => ({ script: [${script.slice(0, firstScript).join(', ')}], program: ${writer.write(firstData, '')}, ${SHARED} })`
      : `all: ${PURE} ${helper('catalogue', 'catalogue')}(${contents()})`,
    ...(isParted ? [`keys: ${JSON.stringify(keys)}`, `rest: () => import(${literal(rest)})`] : []),
  ];
  return {
    setUp: `const ${PROGRAMS} = { ${members.join(', ')} };`,
    made: `${PURE} ${helper('precompiled', 'precompiled')}({ ${own.join(', ')} }, ${writer.write(shown, '')}, ${PROGRAMS})`,
    rest: isParted ? `${helper('catalogue', 'catalogue')}(${contents()}, first)` : undefined,
  };
}
