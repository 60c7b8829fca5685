import { checkNumber } from '../common/check.ts';
import type { Formula, InputName, Operator } from '../program/formula.ts';

type Operation = (...operands: never[]) => unknown;
const F32_RANGE = { min: -3e38, max: 3e38 };

const OPERATIONS: Partial<Record<Operator, Operation>> = {
  '+': (a: number, b: number) => a + b,
  '-': (a: number, b: number) => a - b,
  '*': (a: number, b: number) => a * b,
  '/': (a: number, b: number) => a / b,
  '**': (a: number, b: number) => a ** b,
  '<': (a: number, b: number) => a < b,
  '<=': (a: number, b: number) => a <= b,
  '&&': (a: unknown, b: unknown) => a && b,
  '!': (a: unknown) => !a,
  '??': (a: unknown, b: unknown) => a ?? b,
  get: (object: Record<string, unknown>, key: string) => object[key],
  place: (x: number, y: number, z: number) => ({ x, y, z }),
  finite: (value: unknown, what: string) =>
    checkNumber(what, typeof value === 'boolean' ? Number(value) : value, F32_RANGE),
};

/** What a `poll` reads, so that a watch can tell that it took place. */
export const POLL = 'runtime.poll';

/** `read` gives the value of an input. */
export function evaluate(formula: Formula, read: (input: InputName) => unknown): unknown {
  if (typeof formula === 'number') return formula;
  if (typeof formula === 'string') return read(formula);
  if ('constant' in formula) return formula.constant;
  const operator = formula[0];
  if (operator === 'if') return evaluate(formula[evaluate(formula[1]!, read) ? 2 : 3]!, read);
  if (operator === 'poll') return (read(POLL), evaluate(formula[1]!, read));
  const operation = typeof operator === 'string' ? (OPERATIONS[operator] ?? Math[operator as 'min']) : operator;
  const operands = Array<unknown>(formula.length - 1);
  for (let at = 1; at < formula.length; at++) operands[at - 1] = evaluate(formula[at] as Formula, read);
  return (operation as (...given: unknown[]) => unknown)(...operands);
}
