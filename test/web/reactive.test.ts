import { reactive, ref } from '@vue/reactivity';
import { Boids, Particles } from 'flockwork/shaders';
import { describe, expect, test } from 'vitest';
import { open } from '../game/support.ts';
import { start } from '../support/gpu.ts';
import { maze } from '../support/maze.ts';
import { digest } from '../support/numbers.ts';

describe("held in Vue's reactive state", () => {
  test('a definition and its simulation run as they do outside it', async () => {
    const options = { props: { count: 50 } };
    const [held, bare] = [ref(await start(ref(Boids).value, options)), await start(Boids, options)];
    for (const sim of [held.value, bare]) {
      sim.set({ speed: 3 });
      await sim.step(5);
    }
    expect(digest((await held.value.read()).pos)).toBe(digest((await bare.read()).pos));
  });

  test('an object prop is copied, so a change to it counts once it is given again', async () => {
    const props = reactive({ count: 50, center: { x: 0.25, y: 0.5 } });
    const sim = await start(Particles, { props });
    props.center.x = 0.75;
    expect(sim.props.center).toEqual({ x: 0.25, y: 0.5 });
    sim.set(props);
    expect(sim.props.center).toEqual({ x: 0.75, y: 0.5 });
  });

  test('a steering, its agents, a grid and a flow field lead a walker to its goal', async () => {
    const game = reactive({ steering: await open(), grid: maze('... ...', 32) });
    game.field = game.grid.flowField({ x: 80, y: 16 });
    game.walker = game.steering.spawn2d({ pos: { x: 16, y: 16 }, behaviors: [{ kind: 'flow', field: game.field }] });
    await game.steering.step(240);
    expect(Math.hypot(game.walker.pos.x - 80, game.walker.pos.y - 16)).toBeLessThan(16);
  });
});
