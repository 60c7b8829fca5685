import { Boids } from 'flockwork/shaders';
import { defineShader, tgpu, d, type AgentSimConfig } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { picture, start } from '../support/gpu.ts';
import { quadrants } from '../support/pictures.ts';
import { changed } from './built-on.ts';
import { Flock } from './swarms.ts';

// These also pass on the release: FLOCKWORK_BUILD=../release npm run test:node -- built-on

const props = { count: 40 };

describe.each([Boids, Flock])('a copy of the simulation of $name', (effect) => {
  test('may wrap its frame, to see each tick and to skip some', async () => {
    let [paused, last] = [false, -1];
    const frame: AgentSimConfig['frame'] = (...args) => {
      const usual = effect.simulation.frame(...args);
      return (frameParams) => ((last = frameParams.tick), paused ? null : usual(frameParams));
    };
    // By hand, with no `agentSim` round it.
    const [wrapped, plain] = [
      await start({ ...effect, simulation: { ...effect.simulation, frame } }, { props }),
      await start(changed(effect, {}), { props }),
    ];
    await wrapped.step(3);
    paused = true;
    await wrapped.step(5);
    await plain.step(3);
    expect(await wrapped.read()).toEqual(await plain.read());
    paused = false;
    await wrapped.step();
    expect(await wrapped.read()).not.toEqual(await plain.read());
    expect(last).toBe(8);
  });

  test('may bake nothing, and show the child', async () => {
    const idle = changed(effect, { bake: () => null, fragment: { fallback: 'child' } });
    const child = quadrants(4, 4);
    const { data } = await picture(await start(idle, { props, size: [4, 4], child }));
    expect([...data]).toEqual([...child.data]);
  });

  test('may set a neighbour budget', async () => {
    const capped = async (maxNeighbors: number) => {
      const sim = await start(changed(effect, { maxNeighbors }), { props: { count: 600 } });
      await sim.step();
      return (await sim.stats()).capped;
    };
    expect(await capped(2)).toBeGreaterThan(100);
    expect(await capped(Infinity)).toBe(0);
  });

  test('may be given to defineShader as bare options', async () => {
    const { layout, params, output, bake, frame } = effect.simulation;
    const simulation = { layout, params, output, bake, frame, maxAgents: 25 };
    const sim = await start(defineShader({ name: 'Bare', props: effect.props, simulation }), { props });
    await sim.step();
    expect((await sim.read()).count).toBe(25);
  });
});

test.skipIf(process.env['FLOCKWORK_BUILD'])("what a copy of a swarm's simulation cannot do is refused", async () => {
  const kernel = tgpu.fn([d.u32])('(index: u32) {}');
  const bake = () => ({ pipelines: { more: { kernel } }, program: ['more'] });
  expect(() => changed(Flock, { bake })).toThrow(/cannot add pipelines.*extend/);
  const frame: AgentSimConfig['frame'] = (...args) => {
    const usual = Flock.simulation.frame(...args);
    return (frameParams) => usual({ ...frameParams, pointer: { x: 0, y: 0 } });
  };
  await expect(start(changed(Flock, { frame })).then((sim) => sim.step())).rejects.toThrow(/unchanged.*extend/);
});
