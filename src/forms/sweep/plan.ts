import { show } from '../../common/check.ts';
import { maxStorageBytes } from '../../common/device.ts';
import { PropValues, type AnyProps } from '../../common/props.ts';
import { detectTier } from '../../common/tier.ts';
import { compile } from '../../compiler/compile.ts';
import { OneWorldError } from '../../compiler/identity.ts';
import type { Model } from '../../compiler/model.ts';
import type { InputName } from '../../program/formula.ts';
import type { Program } from '../../program/program.ts';
import type { Definition } from '../../runtime/definition.ts';
import { bytesOf, largest } from '../../runtime/extent.ts';
import { createInputs, createInputStore } from '../../runtime/inputs.ts';
import { withScript } from '../../runtime/loaded-program.ts';
import { modelOf } from '../define.ts';
import type { SwarmOptions } from '../swarm/options.ts';
import type { SwarmProp } from '../swarm/props.ts';
import { swarm } from '../swarm/swarm.ts';
import { MAX_WORLDS, variableProps } from '../swarm/worlds.ts';

type Options = SwarmOptions<Readonly<Record<string, SwarmProp>>>;

/** A batch is held to about this many slots, which fills any GPU, and to buffers that every device allows. */
const [BATCH_SLOTS, BATCH_BYTES] = [2 ** 20, 2 ** 27];

/** One world's run. `index` is its place in the table. */
export interface Run {
  readonly index: number;
  readonly props: AnyProps;
  readonly seed: number;
}

export interface Plan {
  readonly definition: Definition;
  /** Each is the runs that share the GPU, and the props that set them up. */
  readonly batches: readonly { readonly runs: readonly Run[]; readonly props: AnyProps }[];
}

const modelAt = ({ name, simulation }: Definition, props: PropValues): Model =>
  modelOf(simulation, name, { getCpuValue: props.get, tier: detectTier() })!;

/** The swarm with one world, and the props that may differ between worlds. None, if its worlds cannot be kept apart. */
function asWorlds(
  { limits }: GPUDevice,
  options: Options,
  keys: readonly string[],
): { one: Definition; variable: string[] } | undefined {
  if (options.params) return undefined;
  try {
    const one = swarm({ ...options, worlds: 1 }) as unknown as Definition;
    const model = modelAt(one, PropValues.defaults(one.name, one.props));
    const { uniforms, shaders } = compile(model).program;
    // The worlds' seeds take one more storage buffer, for which a kernel may have no room.
    const buffers = shaders.map(({ bindings }) => bindings.filter(({ buffer }) => buffer && buffer.type !== 'uniform'));
    if (buffers.some(({ length }) => length > limits.maxStorageBuffersPerShaderStage)) return undefined;
    if (JSON.stringify(uniforms.filter(({ key }) => key !== 'params')).includes('"prop.seed"')) return undefined;
    const recompiles = keys.some((key) => one.props[key]!.compileTime || one.props[key]!.compileTimeWhen);
    return { one, variable: recompiles ? [] : variableProps(options, model).filter((key) => keys.includes(key)) };
  } catch (error) {
    if (error instanceof OneWorldError) return undefined;
    throw error;
  }
}

/** How many worlds with each of these props fit in one batch. It refuses props with which not even one does. */
function roomFor(device: GPUDevice, one: Definition, sharedProps: readonly AnyProps[], aspect: number): number {
  const maxBytes = maxStorageBytes(device);
  const defaults = PropValues.defaults(one.name, one.props);
  const programs = new Map<Model, Program>();
  return sharedProps.reduce((room: number, shared) => {
    const props = defaults.with(shared);
    const model = modelAt(one, props);
    if (!programs.has(model)) programs.set(model, withScript(compile(model)));
    const { inputs, buffers } = programs.get(model)!;
    const assumed = (input: InputName): unknown =>
      input === 'aspect' ? aspect : props.get(input.slice('prop.'.length));
    const slots = createInputs(createInputStore(), inputs).get('expectedCount', assumed);
    const maxCount = largest('capacity', buffers, maxBytes);
    if (slots > maxCount) {
      throw new RangeError(
        `With ${JSON.stringify(shared)}, a world of ${one.name} needs room for ${show(slots)} agents. The limit on this device is ${show(maxCount)}. Lower the count.`,
      );
    }
    // Half the room is left for buffers that grow in steps.
    const bytes = Math.max(...buffers.map((spec) => bytesOf(spec, { capacity: slots, pixels: 1 })));
    return Math.min(room, Math.floor(BATCH_SLOTS / Math.max(slots, 1)), Math.floor(BATCH_BYTES / 2 / bytes));
  }, MAX_WORLDS);
}

/** Runs share a batch if they agree on each prop that cannot differ by world. `grid` has every value of each prop. */
export function planSweep(
  device: GPUDevice,
  options: Options,
  grid: Readonly<Record<string, readonly unknown[]>>,
  runs: readonly Run[],
  aspect: number,
): Plan {
  const keys = Object.keys(grid);
  const many = asWorlds(device, options, keys);
  const { one = swarm(options) as unknown as Definition, variable = [] } = many ?? {};
  const shared = keys.filter((key) => !variable.includes(key));
  const sharedOf = ({ props }: Run): AnyProps => Object.fromEntries(shared.map((key) => [key, props[key]]));
  const groups = new Map<string, Run[]>();
  for (const run of runs) {
    const name = shared.map((key) => grid[key]!.indexOf(run.props[key])).join();
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)!.push(run);
  }
  const all = [...groups.values()];
  const room = roomFor(
    device,
    one,
    all.map(([first]) => sharedOf(first!)),
    aspect,
  );
  const longest = all.reduce((most, { length }) => Math.max(most, length), 0);
  const worlds = many ? Math.ceil(longest / Math.ceil(longest / Math.max(room, 1))) : 1;

  const batches = all.flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / worlds) }, (_, batch) => {
      const some = group.slice(batch * worlds, (batch + 1) * worlds);
      const byWorld = Object.fromEntries(variable.map((key) => [key, some.map(({ props }) => props[key])]));
      const own = many && { seeds: some.map(({ seed }) => seed), byWorld };
      return { runs: some, props: { ...sharedOf(some[0]!), seed: some[0]!.seed, ...own } };
    }),
  );
  return { definition: worlds === 1 ? one : (swarm({ ...options, worlds }) as unknown as Definition), batches };
}
