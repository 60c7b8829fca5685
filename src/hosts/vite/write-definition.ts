import { isPlain } from '../../common/json.ts';
import type { PropSpec } from '../../common/props.ts';
import type { Compiled } from '../../program/program.ts';
import type { Definition } from '../../runtime/definition.ts';
import { partProgram } from './first-program.ts';
import { minifyPrograms } from './minify-program.ts';
import { literal, Source, type ModuleWriter } from './module-writer.ts';
import { pack } from './pack.ts';
import type { Choice } from './precompiled.ts';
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

/** `setUp` comes before `made`, which is the definition. `rest` is the body of the second module, if there is one. */
export interface Written {
  readonly setUp: string;
  readonly made: string;
  readonly rest: string | undefined;
}

const VARIANTS = '$variants';
const PURE = '/* @__PURE__ */';

/** Numbers the texts and the script of Programs, in the order that they are first met. */
class Catalogue {
  readonly texts: string[] = [];
  readonly script: unknown[] = [];
  /** What an error calls each value of the script. */
  readonly labels: string[] = [];

  /** Gives the index of the Program's text. Those of its shaders come after it. */
  add({ program, script }: Compiled): number {
    const known = this.texts.length;
    this.texts.push('');
    const shaders = program.shaders.map((shader) => ({ ...shader, code: this.#text(shader.code) }));
    const text = JSON.stringify({ ...program, shaders }, (_, value: unknown) => {
      // JSON would lose these two.
      if (value === undefined || Object.is(value, -0)) return { $script: this.value(value, '') };
      if (!isPlain(value) || !('$script' in value)) return value;
      const name = (value.$script as string).replace(/ \d+$/, '');
      const label = name === 'value' ? 'One of its callbacks' : `Its \`${name}\``;
      return { $script: this.value(script[value.$script as string], label) };
    });
    // A Program that was met before has no new shader.
    if (this.texts.includes(text)) this.texts.pop();
    else this.texts[known] = text;
    return this.texts.indexOf(text);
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

/** A definition as source. */
export function writeDefinition(
  writer: ModuleWriter,
  { simulation, ...fields }: Definition,
  { samples, choice, compiled }: CompiledVariants,
  { minify, poster, rest, helper }: WriteOptions,
): Written {
  const programs = minify ? minifyPrograms(compiled) : [...compiled];
  const catalogue = new Catalogue();
  const usualOf = (at: Choice): number | null => (typeof at === 'object' && at ? usualOf(at[1]!) : at);
  if (rest && usualOf(choice) === 0) {
    const { default: count, defaultByGpu = {} } = fields.props['count'] ?? {};
    const counts = [count, ...Object.values(defaultByGpu)].map((each) => Number(each) || 0);
    const { first, whole } = partProgram(programs[0]!.program, Math.max(...counts));
    programs[0] = { ...programs[0]!, program: whole };
    catalogue.add({ ...programs[0], program: first as Compiled['program'] });
  }
  const [firstTexts, firstScript] = [catalogue.texts.length, catalogue.script.length];
  const indices = programs.map((each) => catalogue.add(each));
  const renumber = (at: Choice): Choice =>
    typeof at === 'number' ? indices[at]! : at && [at[0], ...(at.slice(1) as Choice[]).map(renumber)];
  const isParted = firstTexts > 0 && catalogue.texts.length > firstTexts;

  /** The `load` of a prop with `variants` goes in the second module, if it has no work for the default. */
  function withLaterLoad([key, spec]: [string, PropSpec<unknown>]): [string, object] {
    if (!isParted || !spec.load || !spec.variants) return [key, spec];
    const usual = spec.transform ? spec.transform(spec.default) : spec.default;
    if (spec.load(usual as never)?.catch(() => {})) return [key, spec];
    const where = `${fields.name}.props.${key}`;
    const given = [VARIANTS, catalogue.value(spec.load, `${where}.load`), writer.write(usual, `${where}.default`)];
    return [
      key,
      { ...spec, load: new Source(`${PURE} ${helper('fetched-load', 'fetchedLoad')}(${given.join(', ')})`) },
    ];
  }
  const props = Object.fromEntries(Object.entries(fields.props).map(withLaterLoad));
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

  const { texts, labels } = catalogue;
  const script = catalogue.script.map((value, at) => writer.write(value, labels[at]!));
  const variants = [
    `samples: ${writer.write(samples, 'A variant')}`,
    `choice: ${JSON.stringify(renumber(choice))}`,
    `usual: ${usualOf(renumber(choice))}`,
    `script: [${script.slice(0, isParted ? firstScript : undefined).join(', ')}]`,
    `texts: ${writer.write(texts.slice(0, isParted ? firstTexts : undefined), '')}`,
    isParted ? `rest: () => import(${literal(rest)})` : '',
  ];
  const more = (): string =>
    `${writer.write(pack(texts).slice(firstTexts), '')}, [${script.slice(firstScript).join(', ')}]`;
  return {
    setUp: `const ${VARIANTS} = { ${variants.join(', ')} };`,
    made: `${PURE} ${helper('precompiled', 'precompiled')}({ ${own.join(', ')} }, ${writer.write(shown, '')}, ${VARIANTS})`,
    rest: isParted ? `export default (first) => ${helper('unpack', 'unpack')}(first, ${more()});` : undefined,
  };
}
