import type { Pass, Resource } from '../../program/program.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import { readBuffer } from '../../runtime/gpu/readback.ts';

/** Answers `stats()`, with passes that sort the agents and then count into `tally`. */
export function searchStatsDriver(
  context: DriverContext,
  { passes, tally }: { readonly passes: readonly Pass[]; readonly tally: Resource },
): Driver {
  const count = context.passes(passes);
  return {
    async stats() {
      if (context.count === 0) return {};
      count();
      const [capped = 0, mostCandidates = 0] = new Uint32Array(
        await readBuffer(context.recorder, context.buffer(tally.key), 8),
      );
      return { capped, mostCandidates };
    },
  };
}
