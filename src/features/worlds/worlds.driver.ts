import { checkKeys, checkNumber, show } from '../../common/check.ts';
import { hashText } from '../../common/hash.ts';
import { PropValues, type AnyProps, type PropSpecs } from '../../common/props.ts';
import type { Program } from '../../program/program.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import { external } from '../../runtime/externals.ts';

/** For some props, a value for each world. A short list repeats. */
export type ByWorld = Readonly<Record<string, readonly (number | boolean)[]>>;

/** Whether the CPU reads a prop: for a radius, a count, a `computed` or the look. It then has one value for all worlds. */
export function isShared({ inputs, uniforms, drivers, steps }: Program<unknown>, key: string): boolean {
  return JSON.stringify([inputs, uniforms, drivers, steps]).includes(JSON.stringify(`prop.${key}`));
}

const refuseShared = (key: string): never => {
  throw new TypeError(
    `"${key}" cannot differ by world. That takes a number which only prop("${key}") reads, and not for a radius, a count or the look, in a swarm with no \`params\`. sweep() can vary any prop.`,
  );
};

/** Checks the prop `byWorld`. `specs` are those of the props that may differ, and `all` names every prop. */
export function checkByWorld(given: ByWorld | null, specs: PropSpecs<AnyProps>, all: readonly string[]): ByWorld {
  if (given === null) return {};
  checkKeys('The swarm', 'prop', given, all);
  const defaults = PropValues.defaults('A world', specs);
  const checked = Object.entries(given).map(([key, values]) => {
    if (!Object.hasOwn(specs, key)) refuseShared(key);
    if (typeof values !== 'object' || !(values?.length > 0))
      throw new TypeError(`"${key}" is ${show(values)}. Give a list with a value for each world.`);
    const asNumber = (value: unknown): number => {
      const held = defaults.with({ [key]: value }).get(key);
      return checkNumber(`A value of "${key}"`, typeof held === 'boolean' ? Number(held) : held);
    };
    return [key, Array.from(values, asNumber)] as const;
  });
  return Object.fromEntries(checked);
}

/** Uploads a row for each world, when what it comes from changes: the hash of its seed, then its value of each of `props`. */
export function worldRowsDriver(context: DriverContext, { props }: { readonly props: readonly string[] }): Driver {
  const asked = context.inputs.watchAll([
    'prop.seed',
    'prop.seeds',
    'worlds',
    'prop.byWorld',
    ...props.map((key) => `prop.${key}` as const),
  ]);
  // A compile-time prop may have brought in a part that reads another on the CPU.
  const shared = props.filter((key) => isShared(context.program, key));
  let isStale = true;
  return {
    run() {
      if (!(isStale = asked.update() || isStale)) return;
      const [seed, listed, worlds, byWorld, ...usual] = asked.value as unknown as [
        number,
        readonly number[] | null,
        number,
        ByWorld | undefined,
        ...number[],
      ];
      for (const key of shared) if (byWorld?.[key]) refuseShared(key);
      const rows = new Uint32Array(worlds * (props.length + 1));
      const numbers = new Float32Array(rows.buffer);
      for (let world = 0, at = 0; world < worlds; world++) {
        const own = listed?.[world % listed.length] ?? seed + world;
        rows[at++] = hashText(String(own));
        props.forEach((key, index) => {
          const values = byWorld?.[key];
          numbers[at++] = key === 'seed' ? own : Number(values?.[world % values.length] ?? usual[index]);
        });
      }
      external(context, 'seeds').write(rows);
      isStale = false;
    },
  };
}
