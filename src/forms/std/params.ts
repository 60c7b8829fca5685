import { d } from 'typegpu';
import { show } from '../../common/check.ts';
import { paramInputs } from '../../compiler/feature.ts';
import { numbersOf } from '../../compiler/memory-layout.ts';
import type { DriverContext } from '../../runtime/driver.ts';
import { packerFor } from './pack.ts';

/** Takes the values given to `writeParams`, and passes them on once the callback has asked for a tick. */
export interface ParamWriter {
  /** Checks every field against its type, and keeps it. A vector may also be `{ x, y, … }`, as colour props are. */
  check(values: Readonly<Record<string, unknown>>): void;
  isWritten(): boolean;
  /** Writes the uniform, and the inputs that formulas read. Gives the field `seed`, if there is one. */
  apply(): unknown;
}

const AXES = ['x', 'y', 'z', 'w'];

export function paramWriter(owner: string, struct: d.WgslStruct, context: DriverContext): ParamWriter {
  const uniform = context.uniform('params');
  const view = new DataView(uniform.u32.buffer);
  const pack = packerFor(struct);
  const fields = Object.entries(struct.propTypes).map(([key, field]) => {
    const { type } = d.isDecorated(field) ? field.inner : field;
    const { rows = 0, columns } = numbersOf(field) ?? {};
    const width = columns === 1 ? rows : 0;
    return { key, type, width, inputs: width > 0 ? paramInputs(key, field) : [], vector: Array<number>(width).fill(0) };
  });
  const checked: Record<string, unknown> = Object.fromEntries(fields.map(({ key }) => [key, undefined]));
  let written = false;

  function checkField({ key, type, width, vector }: (typeof fields)[number], value: unknown): void {
    let fits = width === 1 ? typeof value === 'number' : typeof value === 'object' && value !== null;
    if (fits && width > 1) {
      const items = value as Record<string | number, number>;
      const listed = 'length' in items;
      for (let axis = 0; axis < width; axis++) vector[axis] = items[listed ? axis : AXES[axis]!]!;
      fits = !listed || items['length'] === width;
    }
    checked[key] = width > 1 ? vector : value;
    if (fits && isFinite32(checked[key])) return;
    const wanted =
      width > 1 ? `${width} finite numbers, as d.${type}(…)` : width ? 'a finite number' : `a finite ${type}`;
    throw new RangeError(`${owner}'s frame wrote ${show(value)} to the param "${key}". Give ${wanted}.`);
  }

  return {
    check(values) {
      written = false;
      for (let index = 0; index < fields.length; index++) checkField(fields[index]!, values[fields[index]!.key]);
      written = true;
    },
    isWritten: () => written,
    apply() {
      pack(view, 0, checked);
      uniform.changed();
      for (let index = 0; index < fields.length; index++) {
        const { key, width, inputs, vector } = fields[index]!;
        for (let axis = 0; axis < width; axis++)
          context.inputs.set(inputs[axis]!, width > 1 ? vector[axis] : checked[key]);
      }
      const { seed } = checked;
      return Array.isArray(seed) ? [...seed] : seed;
    },
  };
}

/** Whether a number, or all the numbers of a vector, matrix, array or struct, are finite as f32. */
function isFinite32(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(Math.fround(value));
  if (typeof value !== 'object' || value === null) return false;
  return Array.prototype.every.call('length' in value ? value : Object.values(value), isFinite32);
}
