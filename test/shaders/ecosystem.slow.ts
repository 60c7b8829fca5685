import { Ecosystem } from 'flockwork/shaders';
import { expect, test } from 'vitest';
import { start } from '../support/gpu.ts';

test.each([0, 1, 2, 3, 4])(
  'both species of Ecosystem live through 10,000 ticks of seed %i',
  { timeout: 3_600_000 },
  async (seed) => {
    const sim = await start(Ecosystem, { props: { seed }, size: [160, 90] });
    const seen: Record<string, number>[] = [];
    for (let tick = 0; tick < 10_000; tick += 250) {
      await sim.step(250);
      seen.push((await sim.stats()).kinds);
    }
    for (const kind of ['minnow', 'hunter']) {
      const counts = seen.map((kinds) => kinds[kind]!);
      console.log(
        `seed ${seed}: ${kind} from ${Math.min(...counts)} to ${Math.max(...counts)}, and ${counts.at(-1)} at the end`,
      );
      expect(counts.at(-1)).toBeGreaterThan(0);
    }
    // Not by standing still: more have died than there were at first.
    expect((await sim.stats()).died).toBeGreaterThan(sim.props.count);
  },
);
