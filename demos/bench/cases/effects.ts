import { createSim, type Definition } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { RAMP, withCount } from '../checks.ts';
import { contenderFor, createScreen } from '../flock.ts';
import { SIZE } from '../load.ts';
import { atMost, grouped, type Bench, type Target } from '../report.ts';
import { time } from '../timing.ts';
import { trafficOf } from '../traffic.ts';

/** Every ready-made effect at a million agents, or at the most that it takes, drawn on an 8-bit target as on a canvas. */
export async function everyEffect(bench: Bench): Promise<Target[]> {
  const { device, quick } = bench;
  const screen = createScreen(device);
  const targets: Target[] = [];
  for (const definition of Object.values(effects) as unknown as Definition[]) {
    const sim = await createSim(device, definition, {
      props: withCount(definition, quick ? 100_000 : 1_000_000),
      size: SIZE,
      child: definition.simulation.childTexture ? RAMP : null,
      target: { format: screen.format, texture: () => screen },
    });
    await sim.step(quick ? 10 : 300);
    const [{ capped, count }, runner] = [await sim.stats(), await contenderFor(sim)];
    const row = bench.add({
      name: `${definition.name}, ${grouped(count)}`,
      library: 'flockwork',
      capped,
      tickMs: await time(runner, 'ticks'),
      frameMs: await time(runner, 'frames'),
      ...(await trafficOf(device, 1, () => runner.frames(1))),
    });
    sim.destroy();
    const limit = definition.name === 'Murmuration' ? 4 : 2;
    targets.push(atMost(`${row.name}: frame, ms`, row.frameMs!, limit, bench.adapter === 'H100' && !quick));
  }
  screen.destroy();
  return targets;
}
