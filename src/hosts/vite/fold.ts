import { mapItems } from '../../common/json.ts';
import type { Formula, InputName, ScriptRef } from '../../program/formula.ts';
import { evaluate } from '../../runtime/formula.ts';
import { isParam, rewriteItems, type Plain } from './items.ts';

type Call = readonly [operator: unknown, ...operands: unknown[]];

/** The operators that give the same bits in every JavaScript engine. */
const EXACT: readonly unknown[] = ['+', '-', '*', '/', 'min', 'max', 'floor', 'ceil', 'abs'];
/** The second operand that leaves a number as it is. */
const NEUTRAL = new Map<unknown, number>([
  ['*', 1],
  ['/', 1],
  ['-', 0],
]);
/** Inputs that are finite, and never below zero. */
const SIZES: readonly unknown[] = ['count', 'capacity', 'aspect'];
/** Inputs that only a Program can define. */
const OPTIONAL: readonly unknown[] = ['worlds', 'maxNeighbors'];

/** Works out what is constant. A driver's config may name a param in order to set it, so only its formulas change. */
export function foldFormulas(program: Plain): Plain {
  const { inputs } = program;
  const isNumber = (formula: unknown): boolean =>
    SIZES.includes(formula) || (Array.isArray(formula) && EXACT.includes(formula[0]));

  /** A param that is a number, or another name for an input, is written out. */
  function operand(formula: unknown): unknown {
    const defined = isParam(formula) ? inputs[formula] : undefined;
    const value = defined === undefined ? formula : fold(defined);
    return typeof value === 'object' ? formula : value;
  }
  function foldCall(item: unknown): unknown {
    if (!Array.isArray(item)) return item;
    const [operator, first, second] = item as unknown as Call;
    if (operator === '??' && OPTIONAL.includes(first) && !((first as InputName) in inputs)) return second;
    if (!EXACT.includes(operator)) return item;
    const operands = item.slice(1).map(operand);
    const made = [operator, ...operands];
    if (operands.every((each) => typeof each === 'number')) {
      const value = evaluate(made as unknown as Formula, () => undefined);
      return Number.isFinite(value) ? value : made;
    }
    if (operator === '*' && SIZES.includes(operands[0]) && Object.is(operands[1], 0)) return 0;
    const isIdle = NEUTRAL.has(operator) && Object.is(operands[1], NEUTRAL.get(operator)) && isNumber(operands[0]);
    return isIdle ? operands[0] : made;
  }
  const fold = (formula: unknown): unknown => operand(rewriteItems(formula, foldCall));

  return {
    ...rewriteItems(program, foldCall),
    inputs: mapItems(inputs, fold) as Plain['inputs'],
    uniforms: program.uniforms.map((uniform) => ({
      ...uniform,
      fields: uniform.fields.map(([word, type, formula]) => [word, type, fold(formula) as Formula<ScriptRef>]),
    })),
  };
}
