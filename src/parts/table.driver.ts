import { show } from '../common/check.ts';
import { maxStorageBytes } from '../common/device.ts';
import type { Formula } from '../program/formula.ts';
import type { Resource } from '../program/program.ts';
import type { Driver, DriverContext } from '../runtime/driver.ts';
import { external } from '../runtime/externals.ts';

/** Numbers on the CPU that kernels can read. They are uploaded when `data` is another array, or `version` changes. */
export interface Table {
  readonly data: Float32Array;
  readonly version?: number | undefined;
}

/** Reads a table that a driver has put in an input. */
export const tableOf = (table: Table): Table => table;

interface Config {
  readonly buffer: Resource;
  /** Each gives a table, or a list of them. */
  readonly lists: readonly Formula[];
}

/** Addresses are stored as f32, which is exact up to here. */
const MAX_NUMBERS = 2 ** 24;

/** Keeps all of a kernel's tables in one buffer: where each list's addresses are, those addresses, then the numbers. */
export function tableDriver(context: DriverContext, config: Config): Driver {
  const watches = config.lists.map((formula) => context.inputs.watch<Table | readonly Table[]>(formula));
  const most = Math.min(MAX_NUMBERS, maxStorageBytes(context.recorder.device) / 4);
  let numbers = new Float32Array(0);
  let placed: readonly (Table & { readonly at: number; readonly room: number })[] = [];

  function isUploaded(): boolean {
    let next = 0;
    for (let list = 0; list < watches.length; list++) {
      const { value } = watches[list]!;
      if (numbers[list] !== watches.length + next) return false;
      for (let index = 0; index < ('data' in value ? 1 : value.length); index++) {
        const table = 'data' in value ? value : value[index]!;
        const old = placed[next++];
        if (old?.data !== table.data || old.version !== table.version) return false;
      }
    }
    return next === placed.length;
  }

  function upload(): void {
    const lists = watches.map(({ value }) => [value].flat());
    const directory: number[] = [];
    let end = lists.length;
    for (const list of lists) directory.push((end += list.length) - list.length);
    const next = lists.flat().map(({ data, version }, index) => {
      // A table that shrinks keeps its room, so that those after it need not move.
      const held = placed[index]?.room ?? 0;
      const room = held >= data.length && held <= data.length * 4 + 64 ? held : data.length;
      directory.push(end);
      return { data, version, room, at: (end += room) - room };
    });
    if (end > most) {
      throw new RangeError(
        `Grids, maps and routes hold ${show(end)} numbers, and the limit is ${show(most)}. Use fewer cells.`,
      );
    }
    if (end > numbers.length) [numbers, placed] = [new Float32Array(Math.min(Math.ceil(end * 1.25), most)), []];

    let [first, last] = [Infinity, 0];
    const put = (data: ArrayLike<number>, at: number): void => {
      numbers.set(data, at);
      [first, last] = [Math.min(first, at), Math.max(last, at + data.length)];
    };
    if (directory.some((address, index) => numbers[index] !== address)) put(directory, 0);
    next.forEach(({ data, version, at }, index) => {
      const old = placed[index];
      if (old?.data !== data || old.version !== version || old.at !== at) put(data, at);
    });
    placed = next;
    if (first < last) external(context, config.buffer.key).write(numbers, first, last);
  }

  return {
    run() {
      for (let list = 0; list < watches.length; list++) watches[list]!.update();
      if (!isUploaded()) upload();
    },
  };
}
