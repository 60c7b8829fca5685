import { isPlain, isSame } from '../../common/json.ts';
import type { Formula, ScriptRef } from '../../program/formula.ts';
import { isBound, isDriverPass, isResource, itemsIn, rewriteItems, type Plain } from './items.ts';

export interface FirstProgram {
  readonly program: Plain;
  /** The highest `count` prop that it can run. */
  readonly upTo: number;
}

const ASKED: Formula<ScriptRef> = ['round', 'prop.count'];
const [NEVER, ALWAYS] = [{ constant: false }, { constant: true }];

const isAbove = (item: unknown): item is readonly ['<', number, 'count'] =>
  Array.isArray(item) && item[0] === '<' && typeof item[1] === 'number' && item[2] === 'count';
const isWithin = (item: unknown): item is readonly ['<=', 'count', number] =>
  Array.isArray(item) && item[0] === '<=' && item[1] === 'count' && typeof item[2] === 'number';

/**
 * What the frames of a Program need, if its `count` prop starts at `count`. That leaves out the drivers that only answer
 * calls, the passes of a far larger count, and whatever only those use.
 */
export function firstProgram(whole: Plain, count: number): FirstProgram {
  const upTo = limitOf(whole, count);
  const inFrames = { ...whole, steps: whole.steps.filter(({ phase }) => phase !== 'request') };
  const program = withoutUnused(withoutIdle(inFrames, upTo));
  return { upTo, program: isSame(program, whole) ? whole : { ...program, partial: true } };
}

/** The next count at which more passes set in. Only a count that follows its prop can be foreseen. */
function limitOf({ inputs, steps, drivers }: Plain, count: number): number {
  const { wantedCount, expectedCount: slots } = inputs;
  const bounds = Array.isArray(slots) && slots[0] === 'min' ? slots : [slots];
  if (wantedCount !== 'expectedCount' || !bounds.some((each) => isSame(each, ASKED))) return Infinity;
  const limits = [
    ...itemsIn(steps, isAbove).map(([, limit]) => limit),
    ...drivers.map(({ fromCount = Infinity }) => fromCount - 1),
  ];
  return Math.min(...limits.filter((limit) => limit >= count));
}

/** Drops the passes that do nothing in the frames of at most `count` agents. */
function withoutIdle(program: Plain, count: number): Plain {
  function isIdle(pass: unknown): boolean {
    if (!isDriverPass(pass)) return isPlain(pass) && 'when' in pass && isSame(pass.when, NEVER);
    const { forCalls = false, fromCount = 0 } = program.drivers[pass.driver]!;
    return forCalls || fromCount > count;
  }
  return rewriteItems(program, (item) => {
    if (isAbove(item) && item[1] >= count) return NEVER;
    if (isWithin(item) && item[2] >= count) return ALWAYS;
    if (!isPlain(item)) return item;
    if (!Array.isArray(item)) return 'when' in item && isSame(item.when, ALWAYS) ? withoutWhen(item) : item;
    if (isSame(item, ['!', NEVER])) return ALWAYS;
    return item[0] === '&&' && isSame(item[1], ALWAYS) ? item[2] : item.filter((each) => !isIdle(each));
  });
}

const withoutWhen = ({ when: _when, ...pass }: { when: unknown }): object => pass;

/** Keeps what the steps and the picture reach. */
function withoutUnused(program: Plain): Plain {
  const { drivers, shaders, buffers, uniforms, steps, picture } = program;
  const readsChild = (config: unknown): boolean => itemsIn(config, isResource).some(({ kind }) => kind === 'child');
  // Whether a Program reads the child is settled when it is loaded.
  const reached = new Set([
    ...itemsIn(steps, isDriverPass).map(({ driver }) => driver),
    ...drivers.flatMap(({ config }, at) => (readsChild(config) ? at : [])),
  ]);
  for (const at of reached) for (const { driver } of itemsIn(drivers[at]!.config, isDriverPass)) reached.add(driver);
  const keptDrivers = [...drivers.keys()].filter((at) => reached.has(at));

  const users = [steps, picture, keptDrivers.map((at) => drivers[at])];
  const keptShaders = [...shaders.keys()].filter((at) => itemsIn(users, isBound).some(({ shader }) => shader === at));
  const keys = new Set(itemsIn(users, isResource).map(({ key }) => key));
  const kept: Plain = {
    ...program,
    shaders: keptShaders.map((at) => shaders[at]!),
    drivers: keptDrivers.map((at) => drivers[at]!),
    buffers: buffers.filter(({ key, role }) => role !== 'scratch' || keys.has(key)),
    uniforms: uniforms.filter(({ key }) => key === 'params' || keys.has(key)),
  };
  return rewriteItems(kept, (item) => {
    if (isBound(item)) return { ...item, shader: keptShaders.indexOf(item.shader) };
    return isDriverPass(item) ? { driver: keptDrivers.indexOf(item.driver) } : item;
  });
}
