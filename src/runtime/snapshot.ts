import { show } from '../common/check.ts';
import type { Point } from '../common/frame.ts';
import { isJson } from '../common/json.ts';
import type { AnyProps } from '../common/props.ts';
import type { AgentsSpec, BufferSpec, PackedColumns } from '../program/program.ts';
import { captureState, type Capture } from './capture.ts';
import type { Engine } from './engine.ts';
import { seal, unseal, type Format } from './envelope.ts';
import { bytesOf } from './extent.ts';
import type { LoadedProgram } from './loaded-program.ts';
import type { Progress } from './progress.ts';
import { isState } from './store.ts';

/** The magic is "FLKW", as a little-endian word. */
const FORMAT: Format = { magic: 0x574b4c46, version: 1, noun: 'flockwork snapshot' };

interface Header {
  readonly name: string;
  readonly props: AnyProps;
  /** Props that were functions or images, which the simulation must be given again. */
  readonly omitted: readonly string[];
  readonly pointer: Point | null;
  /** Clicks that no tick has taken yet. */
  readonly clicks?: readonly Point[];
  readonly progress: Progress;
  readonly terms?: AgentsSpec['terms'];
  readonly buffers: readonly {
    readonly key: string;
    readonly bytes: number;
    readonly columns?: PackedColumns | undefined;
  }[];
}

export interface Snapshot extends Header {
  readonly data: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
  /** What follows the buffers: the snapshot of a child that is a simulation, or nothing. */
  readonly child: Uint8Array<ArrayBuffer>;
}

/** The rows that hold agents, in use or set aside. */
export const rowsOf = ({ count, loaded = 0 }: Progress): number => Math.max(count, loaded);

function stateBytes(spec: BufferSpec, count: number): number {
  return spec.rowBytes ? spec.rowBytes * count : bytesOf(spec, { capacity: count, pixels: 0 });
}

/** The copies are recorded before this returns, so later commands do not show in the result. */
export async function takeSnapshot(engine: Engine): Promise<Uint8Array<ArrayBuffer>> {
  const { program, progress, requested, name } = engine;
  if (!program || !progress) throw new Error(`${name} has no simulation running, so there is nothing to snapshot.`);
  const bytes = program.program.buffers.filter(isState).map((spec) => stateBytes(spec, rowsOf(progress)));
  const child = requested.child?.engine;
  child?.settle();
  return sealSnapshot(...(await Promise.all([captureState(engine, bytes), child?.program && takeSnapshot(child)])));
}

/** `child` is the snapshot of a child that is a simulation. */
export function sealSnapshot(
  { requested, progress, contents }: Capture,
  child?: Uint8Array<ArrayBuffer> | null,
): Uint8Array<ArrayBuffer> {
  const { program } = requested.program!;
  const { owner: name, given } = requested.props;
  const buffers = program.buffers
    .filter(isState)
    .map((spec) => ({ key: spec.key, bytes: stateBytes(spec, rowsOf(progress)), columns: spec.packed }));
  const props = Object.fromEntries(Object.entries(given).filter(([, value]) => isJson(value)));
  const header: Header = {
    name,
    props,
    omitted: Object.keys(given).filter((key) => !(key in props)),
    pointer: requested.pointer,
    ...(requested.clicks.length > 0 && { clicks: requested.clicks }),
    progress,
    buffers,
    terms: program.agents.terms,
  };
  const used = buffers.map(({ bytes }, at) =>
    contents[at]!.byteLength > bytes ? contents[at]!.slice(0, bytes) : contents[at]!,
  );
  return seal(FORMAT, header, child ? [...used, child.buffer] : used);
}

/** The caller's bytes may be unaligned, or may change before they are used. */
export function copySnapshot(given: Uint8Array): Uint8Array<ArrayBuffer> {
  if (ArrayBuffer.isView(given))
    return new Uint8Array(new Uint8Array(given.buffer, given.byteOffset, given.byteLength));
  throw new TypeError(`restore was given ${show(given)}. Give the Uint8Array from snapshot().`);
}

export function parseSnapshot(given: Uint8Array<ArrayBuffer>, name: string): Snapshot {
  const { header, body } = unseal(FORMAT, given) as { header: Header; body: Uint8Array<ArrayBuffer> };
  if (header.name !== name)
    throw new Error(`This is a snapshot of ${show(header.name)}, so ${name} cannot restore it.`);
  let offset = 0;
  const data = new Map(header.buffers.map(({ key, bytes }) => [key, body.subarray(offset, (offset += bytes))]));
  return { ...header, data, child: body.subarray(offset) };
}

/**
 * A snapshot's buffers as a program lays them out. Every buffer and column must have its place, and
 * those that the definition has gained since get their first values. `capacity` is what its props call for.
 */
export function fitSnapshot(
  { name, progress, data, buffers, terms = {} }: Snapshot,
  loaded: LoadedProgram,
  capacity: number,
): Snapshot['data'] {
  const { program } = loaded;
  const { agents } = program;
  const count = rowsOf(progress);
  if (count > (agents.max ?? Infinity))
    throw new RangeError(`This snapshot has ${show(count)} agents, but ${name}'s maxAgents is ${show(agents.max)}.`);
  loaded.checkCount(count);
  const refuse = (what: string): never => {
    throw new Error(
      `This snapshot's ${what} does not fit ${name}'s layout. It was taken from another definition of that name.`,
    );
  };
  for (const key in { ...terms, ...agents.terms }) {
    const now = agents.terms?.[key] ?? '';
    // Only a swarm with no name has these terms, and the first release wrote neither.
    const unnamed = key === 'behaviours' || key === 'world and edges';
    if (unnamed && !(key in terms && key in (agents.terms ?? {}))) continue;
    // A definition may have gained behaviours since.
    if (key === 'behaviours' && terms[key]!.split(', ').every((each) => !each || now.split(', ').includes(each)))
      continue;
    if ((terms[key] ?? '') === now) continue;
    throw new Error(
      `This snapshot's ${key} are ${show(terms[key] ?? '')}, but ${name}'s are ${show(now)}. Restore it with those${unnamed ? ', or give both swarms one name' : ''}.`,
    );
  }
  if (agents.mortal && capacity < count) {
    throw new RangeError(
      `This snapshot has room for ${show(count)} agents, but ${name}'s capacity is ${show(capacity)}. Raise it.`,
    );
  }
  const fitted = new Map<string, Uint8Array<ArrayBuffer>>();
  const packedSpec = program.buffers.find(({ packed }) => packed);
  const unpacked: StoredColumn[] = [];
  for (const { key, columns } of buffers) {
    const content = data.get(key)!;
    const spec = program.buffers.find((each) => each.key === key && isState(each));
    const place = packedSpec?.packed![key];
    if (columns && spec?.packed) {
      for (const [column, [offset, bytes, type]] of Object.entries(columns)) {
        if (spec.packed[column]?.[2] !== type) refuse(`column ${show(column)}`);
        unpacked.push({ column, content, offset, bytes });
      }
    } else if (spec && stateBytes(spec, count) === content.length) fitted.set(key, content);
    // A column that had a buffer of its own, as in the explicit form, may now share the packed one.
    else if (!spec && place && place[1] * count === content.length)
      unpacked.push({ column: key, content, offset: 0, bytes: place[1] });
    else refuse(`buffer ${show(key)}`);
  }
  if (packedSpec) fitted.set(packedSpec.key, repack(packedSpec, count, unpacked, agents.starts));
  return fitted;
}

/** A column as a snapshot holds it: so many `bytes` at an `offset` in each row of `content`. */
interface StoredColumn {
  readonly column: string;
  readonly content: Uint8Array<ArrayBuffer>;
  readonly offset: number;
  readonly bytes: number;
}

function repack(
  { packed, rowBytes }: BufferSpec,
  count: number,
  stored: readonly StoredColumn[],
  starts: AgentsSpec['starts'] = {},
): Uint8Array<ArrayBuffer> {
  const stride = rowBytes! / 4;
  const to = new Uint32Array(stride * count);
  const floats = new Float32Array(to.buffer);
  for (const [column, start] of Object.entries(starts)) {
    const offset = packed![column]?.[0];
    if (offset !== undefined) for (let slot = 0; slot < count; slot++) floats[slot * stride + offset / 4] = start;
  }
  for (const { column, content, offset, bytes } of stored) {
    const from = new Uint32Array(content.buffer, content.byteOffset, content.length / 4);
    const [oldStride, first] = [from.length / count, packed![column]![0] / 4];
    for (let slot = 0; slot < count; slot++) {
      for (let word = 0; word < bytes / 4; word++)
        to[slot * stride + first + word] = from[slot * oldStride + offset / 4 + word]!;
    }
  }
  return new Uint8Array(to.buffer);
}
