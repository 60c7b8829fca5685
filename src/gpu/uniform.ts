import { d, writeToArrayBuffer } from 'typegpu';

/** A uniform's value on the CPU. Each dispatch sees the value it had when that dispatch was recorded. */
export class Uniform<Schema extends d.BaseData = d.BaseData> {
  readonly schema: Schema;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The batch that holds a copy of `bytes`, if any, and where. Kept by the recorder. */
  stagedIn: object | undefined;
  offset = 0;

  constructor(schema: Schema) {
    this.schema = schema;
    this.bytes = new Uint8Array(Math.ceil(d.sizeOf(schema as d.AnyData) / 16) * 16);
  }

  write(value: d.InferInput<Schema> | ArrayBuffer): void {
    writeToArrayBuffer(this.bytes.buffer, this.schema, value);
    this.stagedIn = undefined;
  }
}
