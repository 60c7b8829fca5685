// A program that the first release compiled. Each expected error shows that a type is not `any`.
import { createSim, requestDevice, swarm, torus, classicPolicy, type Definition, type PropsOf } from 'flockwork';
import { Boids, Ecosystem, Particles } from 'flockwork/shaders';
import { agentSim, defineShader, integrator, type AgentSimConfig, type PropSpec } from 'flockwork/std';

declare const text: string;
declare const pair: [number, number];
declare const flags: (0 | 1)[];
declare const side: PropSpec<string>;
const device = await requestDevice();

const props = {
  plain: 1,
  word: 'a',
  flag: true,
  spec: { default: 2, min: 0 },
  listed: { default: 'a', choices: ['a', 'b'] },
  point: { default: { x: 0 } as { x: number } },
  pair: { default: pair },
  flags: { default: flags },
  side,
  color: Boids.props.colorA,
} as const;
const Flock = swarm({ props, onClick: (sim) => sim.set({ plain: sim.props.plain + 1, side: text }) });
const World = torus({ props, policy: classicPolicy() });

type Same<A, B> = [A] extends [B] ? ([B] extends [A] ? true : false) : false;
interface Expected {
  count: number;
  seed: number;
  plain: number;
  word: string;
  flag: boolean;
  spec: number;
  listed: string;
  point: { x: number };
  pair: [number, number];
  flags: (0 | 1)[];
  side: string;
  color: string;
}
export const swarmProps: Same<PropsOf<typeof Flock>, Expected> = true;
export const torusProps: Same<Pick<PropsOf<typeof World>, keyof Expected>, Expected> = true;
export const modes: Same<PropsOf<typeof Boids>['cursorMode'], 'none' | 'attract' | 'repel'> = true;

const sim = await createSim(device, Flock, { props: { color: text }, child: { definition: Ecosystem } });
// @ts-expect-error A number is no text.
sim.set({ plain: text });
// @ts-expect-error No such shape.
await createSim(device, Particles, { props: { particleShape: 'blob' } });

// Every definition's `simulation` is the options of an `agentSim`, and the other way round.
export const takesChild = ({ simulation }: Definition): boolean => simulation.childTexture !== undefined;
export const configs: AgentSimConfig[] = [Boids.simulation, Flock.simulation, World.simulation];
export const Bare = defineShader({ name: 'Bare', props: Boids.props, simulation: configs[0]! });
export const update = integrator.steering2d(Boids.simulation.layout, { forces: [] });

// The steps that `sys.frame` gives are only passed on, whatever their type is called.
type Steps = ReturnType<ReturnType<AgentSimConfig['frame']>>;
export const Wrapped = defineShader({
  ...Boids,
  ...agentSim({
    ...Boids.simulation,
    frame: (sys, context, setup) => {
      const usual = Boids.simulation.frame(sys, context, setup);
      return (frameParams): Steps => (frameParams.tick % 2 ? usual(frameParams) : [sys.pipelines['update']!]);
    },
  }),
});
// @ts-expect-error A layout has no such member.
export const missing = Boids.simulation.layout.nothing;
