import { colorRamp, colorSpaceName, type Color } from '../common/color.ts';
import { USUAL_SPACES } from '../common/usual-spaces.ts';
import type { Formula } from '../program/formula.ts';
import type { Resource } from '../program/program.ts';
import type { Driver, DriverContext } from '../runtime/driver.ts';
import type { Extras } from '../runtime/with-extras.ts';

export const RAMP_SEGMENTS = 64;

interface Config {
  readonly table: Resource;
  /** Gives the colour space, by name or by number. */
  readonly space: Formula;
  /** The channels of the first colour, then those of the second. */
  readonly ends: readonly Formula[];
}

/**
 * Tabulates a ramp when its ends change, so that a pixel costs one look-up in any colour space. An entry has both ends of
 * a segment, in 16 bits a channel.
 */
export function rampDriver(context: DriverContext, { table, space, ends }: Config): Driver {
  const uniform = context.uniform(table.key);
  const channels = new Uint16Array(uniform.u32.buffer);
  const watch = context.inputs.watchAll([...ends, space]);
  const colorAt = (first: number): Color => {
    const [x = 0, y = 0, z = 0, w = 0] = watch.value.slice(first);
    return { x, y, z, w };
  };
  return {
    needsExtras: (assumed) => !USUAL_SPACES[colorSpaceName(context.inputs.get(space, assumed))],
    run() {
      if (!watch.update()) return;
      const spaces = (context.extras() as Extras | undefined)?.ALL_SPACES ?? USUAL_SPACES;
      const ramp = colorRamp(colorAt(0), colorAt(4), spaces[colorSpaceName(watch.value[8]!)]!);
      for (let end = 0; end < 2 * RAMP_SEGMENTS; end++) {
        const color = Object.values(ramp(Math.ceil(end / 2) / RAMP_SEGMENTS));
        channels.set(
          color.map((channel) => Math.round(channel * 0xffff)),
          end * 4,
        );
      }
      uniform.changed();
    },
  };
}
