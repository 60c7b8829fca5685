import type { Facts } from './facts.ts';
import {
  attributesIn,
  fieldsIn,
  findAll,
  list,
  node,
  typeIn,
  usesIn,
  withFields,
  withParts,
  type Node,
} from './tree.ts';

/** A struct of scalars and vectors that is the type of one uniform, and of nothing else. */
export interface UniformStruct {
  readonly binding: number;
  readonly struct: Node;
  /** Of each member, in bytes. */
  readonly offsets: readonly number[];
  readonly read: ReadonlySet<string>;
}

export function uniformStructs(shader: Node, facts: Facts): UniformStruct[] {
  const members = findAll(shader, ({ kind }) => kind === 'member');
  return shader.parts.flatMap((variable) => {
    const { struct } = variable.kind === 'var' ? facts.named(typeIn(variable)) : {};
    if (!struct || fieldsIn(variable)[0]?.text !== 'uniform') return [];
    if (typeIn(variable).text !== struct.text || usesIn(shader).get(struct.text) !== 1) return [];
    let end = 0;
    const offsets = fieldsIn(struct).map((field) => {
      const bytes = attributesIn(field).length > 0 ? NaN : 4 * facts.named(typeIn(field)).size!;
      const alignment = bytes === 12 ? 16 : bytes;
      end = Math.ceil(end / alignment) * alignment + bytes;
      return end - bytes;
    });
    const binding = Number(attributesIn(variable).find(({ text }) => text === 'binding')!.parts[0]!.text);
    // An owner whose type is not known may be this struct.
    const read = members.filter(({ parts }) => {
      const owner = facts.typeOf(parts[0]!);
      return owner.struct ? owner.struct.text === struct.text : !owner.scalar;
    });
    return Number.isNaN(end) ? [] : { binding, struct, offsets, read: new Set(read.map(({ text }) => text)) };
  });
}

/** The struct with only its first member and those that are wanted, each where it was. */
export function withGaps({ struct, offsets }: UniformStruct, wanted: ReadonlySet<string>): Node {
  const fields = fieldsIn(struct);
  const kept = fields.flatMap(({ text }, at) => (at === 0 || wanted.has(text) ? at : []));
  return withFields(
    struct,
    kept.map((at, index) => {
      const [field, next = at + 1] = [fields[at]!, kept[index + 1]];
      const size = node('attribute', 'size', node('number', String(offsets[next]! - offsets[at]!)));
      return next === at + 1 ? field : withParts(field, field.parts.with(2, list([size])));
    }),
  );
}

/** Whether the shader may read the byte at this offset. */
export function readsByte({ struct, offsets, read }: UniformStruct, byte: number): boolean {
  return read.has(fieldsIn(struct)[offsets.findLastIndex((offset) => offset <= byte)]!.text);
}
