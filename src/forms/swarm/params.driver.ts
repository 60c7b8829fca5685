import { show } from '../../common/check.ts';
import type { Color } from '../../common/color.ts';
import { readAgentFrame, type AgentFrame, type FrameParams } from '../../common/frame.ts';
import { pageReads } from '../../common/page-reads.ts';
import type { InputName } from '../../program/formula.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import type { bindExternal } from '../../runtime/externals.ts';

/** What a swarm's `params` can know of the coming tick. */
export interface ParamsFrame extends AgentFrame {
  /** Ticks since the agents spawned. */
  readonly tick: number;
  /**
   * An object that lasts from tick to tick, starting as a copy of `initial` at each spawn. Unlike a variable in a
   * closure, it is kept in snapshots. It must hold plain JSON.
   */
  remember<Memory extends object>(key: string, initial: Memory): Memory;
}

/**
 * A number; a vector of two to four numbers; a colour prop; a 3×3 matrix, as a `d.mat3x3f` or nine numbers column after
 * column; or a Float32Array, which parts read as `layout.$.key`.
 */
export type ParamValue = number | string | ArrayLike<number> | Color;

/** Works out params from the props, after their transforms. It runs again only when something that it read has changed. */
export type ParamsFunction<Props = never> = (props: Props, frame: ParamsFrame) => Readonly<Record<string, ParamValue>>;

const POINTER = ['pointerSeen', 'pointerX', 'pointerY', 'pointerDeltaX', 'pointerDeltaY'] as const;

/** A view of a tick that notes whether the pointer was read, or anything that differs on every tick. */
export function watchedFrame(frame: FrameParams & Pick<ParamsFrame, 'remember'>): {
  readonly view: ParamsFrame;
  readonly read: { pointer: boolean; time: boolean };
} {
  const read = { pointer: false, time: false };
  const view = {
    dt: frame.dt,
    get aspect() {
      return frame.size[0] / frame.size[1];
    },
    get tick() {
      return ((read.time = true), frame.tick);
    },
    get time() {
      return view.tick * frame.dt;
    },
    remember: (key, initial) => ((read.time = true), frame.remember(key, initial)),
  } as ParamsFrame;
  let [known, from, to] = [readAgentFrame(frame), frame.previousPointer, frame.pointer];
  for (const key of POINTER) {
    const get = (): unknown => {
      read.pointer = true;
      if (from !== frame.previousPointer || to !== frame.pointer)
        [known, from, to] = [readAgentFrame(frame), frame.previousPointer, frame.pointer];
      return known[key];
    };
    Object.defineProperty(view, key, { get, enumerable: true });
  }
  return { view, read };
}

interface Config {
  readonly compute: ParamsFunction;
  readonly props: readonly string[];
  /** Each param with the inputs that hold its numbers. A Float32Array has none. */
  readonly params: readonly { readonly key: string; readonly inputs: readonly InputName[] }[];
  /** Only a Program that has a Float32Array brings this. */
  readonly bind?: typeof bindExternal;
  /** Only a Program that has a vector or a matrix brings this. */
  readonly item?: typeof paramItem;
}

const CHANNELS = ['x', 'y', 'z', 'w'];

/** One of the `length` numbers of a vector, a colour or a matrix. */
export function paramItem(value: unknown, at: number, length: number): unknown {
  const items = value as Record<string | number, unknown> | undefined;
  // A `d.mat3x3f` has a word of padding after each column.
  const padded = length === 9 && items?.['length'] === 12;
  return items?.[padded ? at + Math.floor(at / 3) : at] ?? items?.[CHANNELS[at]!];
}

export function paramsDriver(context: DriverContext, { compute, props: keys, params, bind, item }: Config): Driver {
  const { inputs, frame } = context;
  const { view, read } = watchedFrame(frame);
  const given = inputs.watchAll([...keys.map((key) => `prop.${key}` as const), 'aspect']);
  let props: object = {};
  let [from, to] = [frame.previousPointer, frame.pointer];
  let failed = false;

  function set({ key, inputs: names }: Config['params'][number], value: unknown): void {
    if (names.length === 0 && value instanceof Float32Array)
      return bind!(context, key, value as Float32Array<ArrayBuffer>);
    for (let at = 0; at < (names.length || 1); at++) {
      const number = names.length > 1 ? item!(value, at, names.length) : value;
      if (!Number.isFinite(Math.fround(number as number)) || typeof number !== 'number' || names.length === 0) {
        throw new RangeError(
          `${context.program.name}'s params gave ${show(value)} for "${key}". Give finite numbers, in the form that it has at the default props.`,
        );
      }
      inputs.set(names[at]!, number);
    }
  }

  return {
    run() {
      const changed = given.update();
      const moved = from !== frame.previousPointer || to !== frame.pointer;
      if (!changed && !failed && !read.time && !(read.pointer && moved)) return;
      if (changed) props = Object.fromEntries(keys.map((key, index) => [key, given.value[index]]));
      from = frame.previousPointer;
      to = frame.pointer;
      read.pointer = read.time = false;
      failed = true;
      const readsBefore = pageReads.count;
      const values = compute(props as never, view);
      read.time ||= pageReads.count !== readsBefore;
      for (let index = 0; index < params.length; index++) set(params[index]!, values[params[index]!.key]);
      failed = false;
    },
  };
}
