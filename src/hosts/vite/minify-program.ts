import { isPlain, mapItems } from '../../common/json.ts';
import type { Formula, InputName, ScriptRef } from '../../program/formula.ts';
import type { BoundShader, Compiled, Program, UniformSpec } from '../../program/program.ts';
import { evaluate } from '../../runtime/formula.ts';
import { minifyWgsl, type Minified } from './wgsl/minify.ts';

type Plain = Program<ScriptRef>;

/** The operators that give the same bits in every JavaScript engine. */
const EXACT = ['+', '-', '*', '/', 'min', 'max', 'floor', 'ceil', 'abs'];

/** Minifies the shaders of a definition's Programs, and drops what then serves none of them. */
export function minifyPrograms(variants: readonly Compiled[]): Compiled[] {
  const codes = [...new Set(variants.flatMap(({ program }) => program.shaders.map(({ code }) => code)))];
  const byCode = new Map(minifyWgsl(codes).map((minified, at) => [codes[at], minified]));
  return variants.map(({ program, script }) => {
    const minified = program.shaders.map(({ code }) => byCode.get(code)!);
    const bound = itemsIn(program, isBound);
    const lean: Plain = {
      ...program,
      // The other two only explain an error in the user's code, which is found before a site is built.
      shaders: program.shaders.map(({ sections: _sections, hasUserCode: _hasUserCode, ...shader }, at) => ({
        ...shader,
        code: minified[at]!.code,
      })),
      uniforms: program.uniforms.map((uniform) => withoutUnread(uniform, program.inputs, bound, minified)),
      steps: program.steps.filter(({ passes }) => passes.length > 0),
    };
    return { program: withoutUnusedParams(folded(lean)), script };
  });
}

/** Everything in a piece of JSON that passes a test. */
export function itemsIn<Found>(value: unknown, test: (item: unknown) => item is Found, found: Found[] = []): Found[] {
  if (test(value)) found.push(value);
  if (isPlain(value)) for (const item of Object.values(value)) itemsIn(item, test, found);
  return found;
}

export const isBound = (item: unknown): item is BoundShader => isPlain(item) && 'shader' in item && 'resources' in item;
const isParam = (item: unknown): item is InputName => typeof item === 'string' && item.startsWith('param.');

/** A word that checks a prop stays, so that a bad value is still refused. */
function withoutUnread(
  uniform: UniformSpec<ScriptRef>,
  inputs: Plain['inputs'],
  bound: readonly BoundShader[],
  shaders: readonly Minified[],
): UniformSpec<ScriptRef> {
  const bindings = bound.flatMap(({ shader, resources }) =>
    resources.flatMap(({ key }, binding) => (key === uniform.key ? { shader: shaders[shader]!, binding } : [])),
  );
  const checks = (formula: unknown): boolean =>
    Array.isArray(formula)
      ? formula[0] === 'finite' || formula.some(checks)
      : typeof formula === 'string' && checks(inputs[formula as InputName]);
  const fields = uniform.fields.filter(
    ([word, , formula]) => checks(formula) || bindings.some(({ shader, binding }) => shader.reads(binding, word * 4)),
  );
  return { ...uniform, fields };
}

/** Works out what is constant. A driver's config may name a param in order to set it, so only its formulas change. */
function folded(program: Plain): Plain {
  function fold(formula: Formula<ScriptRef>): Formula<ScriptRef> {
    const defined = isParam(formula) ? program.inputs[formula] : undefined;
    if (defined !== undefined) return typeof fold(defined) === 'object' ? formula : fold(defined);
    if (!Array.isArray(formula)) return formula;
    const [operator, ...given] = formula as [string, ...Formula<ScriptRef>[]];
    const operands = given.map(fold);
    const made = [operator, ...operands] as Formula;
    const isConstant = EXACT.includes(operator) && operands.every((operand) => typeof operand === 'number');
    const value = isConstant && evaluate(made, () => undefined);
    return Number.isFinite(value) ? (value as number) : (made as Formula<ScriptRef>);
  }
  const inFormulas = (value: unknown): unknown => {
    if (Array.isArray(value) && EXACT.includes(value[0]) && value.some(isParam)) return fold(value as never);
    return isPlain(value) && !('constant' in value) ? mapItems(value, inFormulas) : value;
  };
  return {
    ...(inFormulas(program) as Plain),
    inputs: mapItems(program.inputs, fold as never) as Plain['inputs'],
    uniforms: program.uniforms.map((uniform) => ({
      ...uniform,
      fields: uniform.fields.map(([word, type, formula]) => [word, type, fold(formula)]),
    })),
  };
}

/** A driver is told of every param that it reads, by its config. */
function withoutUnusedParams({ inputs, ...rest }: Plain): Plain {
  const used = new Set([...Object.keys(inputs).filter((name) => !isParam(name)), ...itemsIn(rest, isParam)]);
  for (const name of used) for (const param of itemsIn(inputs[name as InputName], isParam)) used.add(param);
  return { inputs: Object.fromEntries(Object.entries(inputs).filter(([name]) => used.has(name))), ...rest };
}
