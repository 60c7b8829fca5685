import {
  agent,
  arrive,
  classicPolicy,
  collide,
  contain,
  createSim,
  evade,
  flee,
  flock,
  grid2d,
  leader,
  motes,
  neuralPolicy,
  obey,
  orca,
  part,
  pointer,
  prop,
  pursue,
  randomNetwork,
  rollout,
  seek,
  swarm,
  torus,
  volume,
  wander,
} from 'flockwork';
import * as lite from 'flockwork/lite';
import * as effects from 'flockwork/shaders';
import { PropValues } from '../../src/common/props.ts';
import { everyBehavior } from '../game/every-behavior.ts';
import { quadrants } from '../support/pictures.ts';
import { Pond } from '../support/pond.ts';
import { Shoal } from '../support/shoal.ts';

const swirl = part({ name: 'swirl', inputs: { rate: prop('rate') }, force: 'return agent.vel.yx * input.rate;' });

/**
 * What is run on a second WebGPU implementation, besides every export of `flockwork/shaders`. Add a definition, or a
 * `{ name, run(device) }` for kernels that are reached another way.
 */
const OTHERS = [
  Shoal,
  Pond,
  swarm({
    name: 'Behaviours',
    edges: 'torus',
    blend: 'priority',
    props: { rate: 1 },
    steer: [
      flee(pointer, { radius: 0.2 }),
      arrive([1, 0.5]),
      pursue(agent(0)),
      evade(agent(1)),
      leader(agent(2)),
      swirl,
    ],
    look: motes(),
  }),
  swarm({ name: 'Deep', dims: 3, steer: [flock(), wander(), seek([0, 0, 0]), contain()], look: volume() }),
  torus({ name: 'Neural', policy: neuralPolicy({ network: randomNetwork() }) }),
  { ...lite.Boids, name: 'precompiled Boids' },
  {
    name: 'minified WGSL',
    async run(device) {
      const codes = new Set<string>();
      for (const { name, props, simulation } of Object.keys(effects).map((key) => lite[key])) {
        await simulation.extras();
        for (const variant of [{}, ...variantsOf({ props })]) {
          const { given } = PropValues.defaults(name, props).with(variant);
          for (const { code } of simulation.compile(name, {}, given).program.shaders) codes.add(code);
        }
      }
      for (const code of codes) device.createShaderModule({ code });
    },
  },
  { name: 'steering', run: everyBehavior },
  {
    name: 'crowd',
    async run(device) {
      const [grid, radius] = [grid2d({ cols: 4, rows: 2, cell: 0.5 }), 0.02];
      const steer = [obey({ radius, grid }), orca({ radius }), collide({ radius })];
      const sim = await createSim(device, swarm({ count: 16, turnRadius: 0.1, steer }), { size: [32, 16] });
      await sim.order([3], { to: [1, 0.5], formation: 'line' });
      await sim.step();
      if ((await sim.query({ ids: [3] })).id[0] !== 3) throw new Error('The query found nobody.');
      sim.destroy();
    },
  },
  {
    name: 'rollout',
    async run(device) {
      const sim = await createSim(device, torus({ count: 16, dims: 3, worlds: 2, policy: classicPolicy() }), {
        size: [32, 16],
      });
      await rollout(sim, { ticks: 2 });
      sim.destroy();
    },
  },
];

/** Each other value of a choice that is compiled in. Colour spaces are worked out on the CPU. */
function variantsOf({ props }) {
  const choices = Object.entries(props).flatMap(([key, spec]) =>
    spec.compileTime && key !== 'colorSpace'
      ? (spec.choices ?? spec.ui?.options?.map(({ value }) => value) ?? [])
          .filter((value) => value !== spec.default)
          .map((value) => ({ [key]: value }))
      : [],
  );
  return [
    ...choices,
    ...('trails' in props ? [{ trails: props.trails.default > 0 ? 0 : 0.5 }] : []),
    ...('picture' in props ? [{ picture: quadrants(4, 4) }] : []),
    ...('shapeSdfUrl' in props ? [{ shape: { type: 'image', source: quadrants(4, 4) } }] : []),
  ];
}

export const CASES = [...Object.values(effects), ...OTHERS].map((each) =>
  'run' in each ? each : { name: each.name, definition: each, variants: variantsOf(each) },
);
