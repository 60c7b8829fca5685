import { checkKeys, checkNumber, show } from '../../common/check.ts';
import { hashText } from '../../common/hash.ts';
import { copyArgument } from '../../common/copy-argument.ts';
import type { PropChanges } from '../../common/props.ts';
import { createSim } from '../../runtime/create-sim.ts';
import { checkDefinition, type Definition } from '../../runtime/definition.ts';
import { Evolution } from './evolution.ts';
import { checkNetwork, weightsOf, withWeights, type Network } from './network.ts';
import { rollout, splitWorlds, type Rollout, type RolloutOptions } from './rollout.ts';

export interface TrainerOptions<Props> extends Partial<RolloutOptions> {
  /** Scores one world's rollout. Higher is better, and only the order of the scores counts. */
  readonly fitness: (world: Rollout) => number;
  /** Networks tried in each generation: an even number. Default 64. */
  readonly population?: number | undefined;
  /** Worlds in which each is tried. Its scores are averaged. Default 1. */
  readonly episodes?: number | undefined;
  /** The standard deviation of the noise on each weight. Default 0.1. */
  readonly sigma?: number | undefined;
  /** About how far a weight moves in a generation. Default 0.03. */
  readonly learningRate?: number | undefined;
  /** Default 0. */
  readonly seed?: number | undefined;
  /** The prop that holds the network. Default `'network'`. */
  readonly prop?: string | undefined;
  /** Other props. Give a network here to start from it, and not from the definition's. */
  readonly props?: PropChanges<Props> | undefined;
}

export interface Generation {
  /** From 1. */
  readonly generation: number;
  /** Of the fitness of the networks that it tried. */
  readonly mean: number;
  readonly best: number;
  /** The seeds of its episodes. */
  readonly seeds: readonly number[];
  /** The weights after it. */
  readonly network: Network;
}

export interface Trainer {
  /** The weights so far. */
  readonly network: Network;
  /** Runs one generation. If it fails, the weights stay as they were. */
  step(): Promise<Generation>;
  destroy(): void;
}

const OPTIONS = ['fitness', 'population', 'episodes', 'sigma', 'learningRate', 'seed', 'prop', 'props'];

/**
 * Trains the neural policy of a `torus` by evolution strategies. A generation is one rollout, with a world
 * for each network tried. `ticks` defaults to 128, and `every` to `ticks`.
 *
 * @example
 * const trainer = await createTrainer(device, School, { fitness: ({ frames, dims }) => polarization(frames.at(-1)!.vel, dims) });
 * for (let generation = 0; generation < 50; generation++) await trainer.step();
 */
export async function createTrainer<Props>(
  device: GPUDevice,
  definition: Definition<Props>,
  options: TrainerOptions<NoInfer<Props>>,
): Promise<Trainer> {
  const school = checkDefinition(definition);
  checkKeys('createTrainer', 'option', options, [...OPTIONS, 'ticks', 'every', 'columns']);
  const { fitness, prop = 'network', props = {}, columns } = copyArgument(options);
  const number = (key: keyof typeof options, usual: number, min?: number, integer?: boolean): number =>
    checkNumber(`createTrainer's ${key}`, options[key] ?? usual, { min, integer });
  const [population, episodes] = [number('population', 64, 2, true), number('episodes', 1, 1, true)];
  const [sigma, learningRate, seed] = [number('sigma', 0.1, 1e-6), number('learningRate', 0.03, 0), number('seed', 0)];
  const ticks = number('ticks', 128, 1, true);
  const every = number('every', ticks, 1, true);
  if (population % 2)
    throw new RangeError(
      `createTrainer's population is ${population}. Give an even number: networks are tried in pairs.`,
    );
  if (typeof fitness !== 'function')
    throw new TypeError(`createTrainer's fitness is ${show(fitness)}. Give a function.`);
  if (
    !Object.hasOwn(school.props, 'worlds') ||
    !Object.hasOwn(school.props, 'seeds') ||
    !Object.hasOwn(school.props, prop)
  ) {
    throw new TypeError(
      `createTrainer needs many worlds and a prop "${prop}", which ${school.name} lacks. Make it with torus({ policy: neuralPolicy({ network }) }).`,
    );
  }
  const taken = ['worlds', 'seed', 'seeds'].find((key) => Object.hasOwn(props, key));
  if (taken)
    throw new TypeError(
      `createTrainer sets the prop "${taken}" itself. Use its options population, episodes and seed.`,
    );

  const shape = checkNetwork((props as Record<string, unknown>)[prop] ?? school.props[prop]!.default);
  const evolution = new Evolution(weightsOf(shape), { population, sigma, learningRate, seed });
  const worlds = population * episodes;
  const sim = await createSim(device, school, { props: { ...props, worlds }, size: [1, 1] });
  let attempts = 0;

  async function step(): Promise<Generation> {
    const tried = evolution.ask().map((weights) => withWeights(shape, weights));
    // All meet the same starts, so that their scores differ by the weights alone.
    const seeds = Array.from({ length: episodes }, (_, at) =>
      hashText(`episode ${seed} ${evolution.generation} ${at}`),
    );
    // With `seeds` given, a change of `seed` only starts the worlds afresh, which a retry needs.
    sim.set({ [prop]: tried, seed: ++attempts, seeds: seeds.flatMap((each) => tried.map(() => each)) });
    const scores = tried.map(() => 0);
    splitWorlds(await rollout(sim, { ticks, every, columns }), worlds).forEach((world, index) => {
      scores[index % population]! += checkNumber(`The fitness of world ${index}`, fitness(world)) / episodes;
    });
    evolution.tell(scores);
    const mean = scores.reduce((total, score) => total + score) / population;
    const best = scores.reduce((most, score) => Math.max(most, score));
    return { generation: evolution.generation, mean, best, seeds, network: withWeights(shape, evolution.weights) };
  }

  let latest: Promise<Generation | void> = Promise.resolve();
  return {
    get network() {
      return withWeights(shape, evolution.weights);
    },
    step: () => (latest = latest.then(step, step)),
    destroy: () => sim.destroy(),
  };
}
