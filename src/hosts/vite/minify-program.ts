import type { InputName, ScriptRef } from '../../program/formula.ts';
import type { BoundShader, Compiled, UniformSpec } from '../../program/program.ts';
import { foldFormulas } from './fold.ts';
import { isBound, isParam, itemsIn, type Plain } from './items.ts';
import { shortenKeys } from './short-keys.ts';
import { minifyWgsl, type Minified } from './wgsl/minify.ts';

/** Minifies the shaders of a definition's Programs, and drops what then serves none of them. */
export function minifyPrograms(variants: readonly Compiled[]): Compiled[] {
  const codes = [...new Set(variants.flatMap(({ program }) => program.shaders.map(({ code }) => code)))];
  const byCode = new Map(minifyWgsl(codes).map((minified, at) => [codes[at], minified]));
  const programs = variants.map(({ program }) => {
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
    return withoutUnusedParams(foldFormulas(lean));
  });
  return shortenKeys(programs).map((program, at) => ({ program, script: variants[at]!.script }));
}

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

/** A driver is told of every param that it reads, by its config. */
function withoutUnusedParams({ inputs, ...rest }: Plain): Plain {
  const used = new Set([...Object.keys(inputs).filter((name) => !isParam(name)), ...itemsIn(rest, isParam)]);
  for (const name of used) for (const param of itemsIn(inputs[name as InputName], isParam)) used.add(param);
  return { inputs: Object.fromEntries(Object.entries(inputs).filter(([name]) => used.has(name))), ...rest };
}
