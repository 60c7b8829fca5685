import { d } from 'typegpu';
import { checkNumber, show } from '../../common/check.ts';
import { hashList } from '../../common/hash.ts';
import type { PropSpecs } from '../../common/props.ts';
import { numberParam, type Feature } from '../../compiler/feature.ts';
import { fixedKernel } from '../../compiler/kernel.ts';
import { driver, type Threads } from '../../compiler/passes.ts';
import type { Formula } from '../../program/formula.ts';
import type { Spawner } from '../motion/motion.ts';
import { worldRowsDriver } from './worlds.driver.ts';

export interface WorldProps {
  /** How many independent worlds run together. World n is seeded by `seed + n`. */
  worlds: number;
  /** If given, world n is seeded by item n instead. A short list repeats. */
  seeds: readonly number[] | null;
  /** The world that is drawn, from 0. */
  shown: number;
}

export function worldProps(worlds: number): PropSpecs<WorldProps> {
  return {
    worlds: { default: worlds, min: 1, max: 2 ** 20, integer: true },
    seeds: {
      default: null,
      transform(seeds) {
        if (seeds === null) return null;
        if (typeof seeds !== 'object' || !(seeds.length > 0))
          throw new TypeError(`It is ${show(seeds)}. Give a list of numbers, or null.`);
        return Array.from(seeds, (seed, index) => checkNumber(`Item ${index}`, seed));
      },
    },
    shown: { default: 0, min: 0, integer: true },
  };
}

/** The slots of the world `shown`, or of the last if there are fewer. */
export const SHOWN_WORLD: Threads = {
  first: ['*', 'worlds.shown', 'worlds.size'],
  width: ['*', ['+', 'worlds.shown', 1], 'worlds.size'],
};

/** So many equal worlds of `size` slots, in one set of buffers. Each has its own seed, and its own value of these `props`. */
export function separateWorlds(worlds: Formula, size: Formula, props: readonly string[] = []): Feature {
  const row = (world: string): string => (props.length > 0 ? `${world} * ${props.length + 1}u` : world);
  return {
    entries: { seeds: { storage: d.arrayOf(d.u32) } },
    externals: ['seeds'],
    params: {
      worldSize: numberParam(['max', size, 1], d.u32),
      worlds: numberParam('worlds', d.u32),
      shownWorld: numberParam('worlds.shown', d.u32),
    },
    identity: {
      worldSize: '$.params.worldSize',
      seed: (slot) => `$.seeds[${row(`${slot} / $.params.worldSize`)}]`,
      propIn: (key, world) =>
        props.includes(key) ? `bitcast<f32>($.seeds[${row(world)} + ${props.indexOf(key) + 1}u])` : undefined,
    },
    inputs: {
      worlds,
      'worlds.size': ['/', 'count', 'worlds'],
      'worlds.shown': ['min', 'prop.shown', ['-', 'worlds', 1]],
      expectedCount: ['*', size, 'worlds'],
      wantedCount: 'expectedCount',
    },
    steps: (layout) => [
      { name: 'seeds', stage: 'frame', kernel: fixedKernel('seeds', layout, [driver(worldRowsDriver, { props })]) },
    ],
  };
}

/** The worlds of a `torus`: as many as the prop `worlds`, of `count` agents each. */
export function manyWorlds(spawner: Spawner): Feature[] {
  const each: Formula = ['min', ['max', ['round', 'prop.count'], 0], 'worlds.cap'];
  const agents: Feature = {
    inputs: {
      'worlds.cap': 2 ** 53,
      'agents.first': each,
      // Another count starts them again, since it would hand agents from one world to the next.
      reseed: [
        '+',
        [hashList, 'prop.seed', 'prop.seeds', 'worlds'],
        ['if', ['<', 1, 'worlds'], ['*', each, 2 ** 32], 0],
      ],
      seed: 'reseed',
    },
    steps: (layout) => [{ name: 'spawn', stage: 'spawn', kernel: spawner(layout) }],
  };
  return [separateWorlds('prop.worlds', each), agents];
}

/** Makes a fixed number of copies of the one world that `agents` would fill. It goes after that feature. */
export function copiesOf(agents: Feature, worlds: number, props: readonly string[]): Feature {
  const { expectedCount: size = 0, reseed = 0, 'agents.first': first } = agents.inputs!;
  const feature = separateWorlds(worlds, size, props);
  return {
    ...feature,
    identity: { ...feature.identity, worlds },
    terms: { worlds: String(worlds) },
    inputs: {
      ...feature.inputs,
      'agents.first': first === 'expectedCount' ? size : first!,
      reseed: [hashList, reseed, 'prop.seeds', size],
      seed: 'prop.seed',
    },
  };
}
