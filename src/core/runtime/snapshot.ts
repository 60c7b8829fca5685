import { readBuffer } from '../../gpu/readback.ts';
import { PACKED, unpackColumns } from '../authoring/columns.ts';
import type { Point } from '../authoring/frame.ts';
import type { AnyProps } from '../authoring/props.ts';
import { show } from '../check.ts';
import { isJson } from '../json.ts';
import type { Engine } from './engine.ts';
import type { Program } from './program.ts';
import type { Progress } from './progress.ts';
import { isState, type BufferSpec } from './store.ts';

/** "FLKW", as a little-endian word. */
const MAGIC = 0x574b4c46;
const VERSION = 1;
/** Words before the header: magic, version, checksum, header bytes, total bytes (low, high). */
const PREAMBLE = 24;

/** Where each packed column lies in a row: its offset and its bytes. */
type Places = Readonly<Record<string, readonly [number, number]>>;

interface Header {
  readonly name: string;
  readonly props: AnyProps;
  /** Props that were functions or images, which the simulation must be given again. */
  readonly omitted: readonly string[];
  readonly pointer: Point | null;
  readonly progress: Progress;
  readonly buffers: readonly { readonly key: string; readonly bytes: number; readonly columns?: Places | undefined }[];
}

export interface Snapshot extends Header {
  readonly data: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
  /** What follows the buffers: the snapshot of a child that is a simulation, or nothing. */
  readonly child: Uint8Array<ArrayBuffer>;
}

function placesOf({ key, row }: BufferSpec): Places | undefined {
  if (key !== PACKED) return undefined;
  return Object.fromEntries(unpackColumns(row?.type).map((column) => [column.key, [column.offset, column.bytes]]));
}

function stateBytes(spec: BufferSpec, count: number): number {
  return spec.row ? spec.row.bytes * count : spec.bytes({ capacity: count, pixels: 0 });
}

/** The copies are recorded before this returns, so later commands do not show in the result. */
export async function takeSnapshot(engine: Engine): Promise<Uint8Array<ArrayBuffer>> {
  const { program, progress, commands, definition, recorder, store } = engine;
  if (!program || !progress)
    throw new Error(`${definition.name} has no simulation running, so there is nothing to snapshot.`);
  const buffers = program.buffers
    .filter(isState)
    .map((spec) => ({ key: spec.key, bytes: stateBytes(spec, progress.count), columns: placesOf(spec) }));
  const props = Object.fromEntries(Object.entries(commands.props.given).filter(([, value]) => isJson(value)));
  const omitted = Object.keys(commands.props.given).filter((key) => !(key in props));
  const header: Header = { name: definition.name, props, omitted, pointer: commands.pointer, progress, buffers };
  const text = new TextEncoder().encode(JSON.stringify(header));
  const child = commands.child?.effect?.engine;
  child?.settle();
  const contents = await Promise.all([
    ...buffers.map(({ key, bytes }) => readBuffer(recorder, store.slot(key).current, bytes)),
    ...(child?.program ? [takeSnapshot(child).then(({ buffer }) => buffer)] : []),
  ]);

  let offset = PREAMBLE + Math.ceil(text.length / 4) * 4;
  const file = new Uint8Array(contents.reduce((total, content) => total + content.byteLength, offset));
  file.set(text, PREAMBLE);
  for (const content of contents) {
    file.set(new Uint8Array(content), offset);
    offset += content.byteLength;
  }
  const words = new Uint32Array(file.buffer);
  words.set([MAGIC, VERSION, 0, text.length, file.length % 2 ** 32, Math.floor(file.length / 2 ** 32)]);
  words[2] = checksum(words);
  return file;
}

export function parseSnapshot(given: Uint8Array, name: string): Snapshot {
  if (!ArrayBuffer.isView(given))
    throw new TypeError(`restore was given ${show(given)}. Give the Uint8Array from snapshot().`);
  // A copy, since the caller's bytes may be unaligned, or may change before they are used.
  const file = new Uint8Array(new Uint8Array(given.buffer, given.byteOffset, given.byteLength));
  const words = new Uint32Array(file.buffer, 0, Math.floor(file.length / 4));
  const [magic, version = VERSION, sum, headerBytes = 0, low = Infinity, high = 0] = words.subarray(0, PREAMBLE / 4);
  if (magic !== MAGIC)
    throw new Error('These bytes are not a flockwork snapshot. Give what snapshot() returned, unchanged.');
  if (version !== VERSION) {
    throw new Error(
      `This snapshot has format version ${version}, and this flockwork reads version ${VERSION}. Upgrade flockwork.`,
    );
  }
  const length = low + high * 2 ** 32;
  if (file.length < length) throw new Error(`This snapshot is truncated: it ends after ${show(file.length)} bytes.`);
  if (file.length > length || checksum(words) !== sum)
    throw new Error('This snapshot is damaged: its checksum does not match.');

  const header = JSON.parse(new TextDecoder().decode(file.subarray(PREAMBLE, PREAMBLE + headerBytes))) as Header;
  if (header.name !== name)
    throw new Error(`This is a snapshot of ${show(header.name)}, so ${name} cannot restore it.`);
  let offset = PREAMBLE + Math.ceil(headerBytes / 4) * 4;
  const data = new Map(header.buffers.map(({ key, bytes }) => [key, file.subarray(offset, (offset += bytes))]));
  return { ...header, data, child: file.subarray(offset) };
}

/**
 * A snapshot's buffers as a program lays them out. Every buffer and column must have its place, and
 * those that the definition has gained since start at zero.
 */
export function fitSnapshot({ name, progress, data, buffers }: Snapshot, program: Program | null): Snapshot['data'] {
  if (!program) throw new Error(`${name} has no simulation with this snapshot's props.`);
  const { count } = progress;
  program.checkCount(count);
  if (count > program.recipe.maxAgents) {
    throw new RangeError(
      `This snapshot has ${show(count)} agents, but ${name}'s maxAgents is ${show(program.recipe.maxAgents)}.`,
    );
  }
  const refuse = (what: string): never => {
    throw new Error(
      `This snapshot's ${what} does not fit ${name}'s layout. It was taken from another definition of that name.`,
    );
  };
  const fitted = buffers.map(({ key, columns }) => {
    const content = data.get(key)!;
    const spec = program.buffers.find((each) => each.key === key && isState(each)) ?? refuse(`buffer ${show(key)}`);
    const [places, bytes] = [placesOf(spec), stateBytes(spec, count)];
    if (!columns || !places) return [key, bytes === content.length ? content : refuse(`buffer ${show(key)}`)] as const;
    const [from, to] = [
      new Uint32Array(content.buffer, content.byteOffset, content.length / 4),
      new Uint32Array(bytes / 4),
    ];
    const [oldStride, stride] = [from.length / count, to.length / count];
    for (const [column, [oldOffset, size]] of Object.entries(columns)) {
      const [offset] = places[column]?.[1] === size ? places[column] : refuse(`column ${show(column)}`);
      for (let slot = 0; slot < count; slot++) {
        for (let word = 0; word < size / 4; word++)
          to[slot * stride + offset / 4 + word] = from[slot * oldStride + oldOffset / 4 + word]!;
      }
    }
    return [key, new Uint8Array(to.buffer)] as const;
  });
  return new Map(fitted);
}

/** FNV-1a over the words after the checksum itself. */
function checksum(words: Uint32Array): number {
  let sum = 0x811c9dc5;
  for (let index = 3; index < words.length; index++) sum = Math.imul(sum ^ words[index]!, 0x01000193);
  return sum >>> 0;
}
