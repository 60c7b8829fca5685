import type { Attachment } from '../compiler/attachment.ts';
import type { Scope, Tunable } from '../compiler/graph.ts';
import { float } from '../compiler/value.ts';
import { ALPHA_PER_ENERGY, STEPS_PER_ENERGY, SUM_LIMIT } from './deposit.ts';

/** The rate at which `trails` is the share of alpha kept. */
export const TRAIL_RATE = 60;

/** How sums become a colour. */
export interface Coloring {
  /** The keys of the sums to read. The first holds the energy. */
  readonly sums: readonly string[];
  /** WGSL for a straight-alpha vec4f, which may read `sum0`, `sum1`… as f32. */
  color(scope: Scope): string;
  /** What that code needs. */
  readonly attachment?: Attachment;
}

export interface Shading {
  /** Scales the energy. */
  readonly exposure: Tunable;
  /** The share of alpha kept per 1/60 s, if there are trails. They need the buffer `trailBuf`. */
  readonly trails?: Tunable | undefined;
  readonly coloring: Coloring;
}

/** WGSL that turns the sums at the texel `at` into `color`, with straight alpha. `take` gives the statement after each read. */
export function resolveCode(
  scope: Scope,
  { exposure, trails, coloring }: Shading,
  sumAt: (index: number) => string,
  take: (sum: string) => string = () => '',
): string {
  const depthPerStep = `${float(ALPHA_PER_ENERGY / STEPS_PER_ENERGY)} * max(${scope.read(exposure, 'exposure')}, 0.0)`;
  const color = coloring.color(scope);
  const trail = trails === undefined ? '' : trailCode(scope.read(trails, 'trails'));
  const reads = coloring.sums.map(
    (_, index) =>
      `let sum${index} = f32(min(${index === 0 ? 'energy' : sumAt(index)}, ${SUM_LIMIT}u)); ${take(sumAt(index))}`,
  );
  return `${scope.beforeSearch.join('\n  ')}
  var color = vec4f();
  let energy = ${sumAt(0)};
  if (energy > 0u) {
    ${reads.join('\n    ')}
    color = saturate(${color});
    color.a *= 1.0 - exp(-min(sum0 * ${depthPerStep}, 20.0));
  }
  ${trail}`;
}

/** A pixel keeps the stronger of the new colour and the old one faded, by time and not by frame. */
function trailCode(kept: string): string {
  return `let old = $.trailBuf[at];
  if (${kept} > 0.0) {
    let faded = old.a * pow(min(${kept}, 1.0), $.clock.sinceDrawn * ${float(TRAIL_RATE)});
    if (faded > max(color.a, 0.001)) { color = vec4f(old.rgb, faded); }
  }
  if (old.a > 0.0 || color.a > 0.0) { $.trailBuf[at] = color; }`;
}
