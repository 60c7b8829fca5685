import { float } from '../compiler/value.ts';

/** Fixed-point steps in one unit of energy. A pixel's alpha is 1 − exp(−1.6 × energy). */
export const STEPS_PER_ENERGY = 255;
export const ALPHA_PER_ENERGY = 1.6;
/** No one body hides more than this of what is behind it. */
export const MOST_OPACITY = 0.9817;
/** Sums stop here, far past the point where a pixel is opaque. */
export const SUM_LIMIT = 2 ** 30;

/** In two passes, nearer bodies hide farther ones: the first marks the nearest at each texel, and the second heeds it. */
export interface Occlusion {
  readonly key: string;
  readonly pass: 'mark' | 'heed';
  /** WGSL for how near the body is. */
  readonly height: string;
}

/** Where a splat keeps its sums. */
export interface Sums {
  /** WGSL for the sum of this key at the texel `at`. */
  at(key: string): string;
  /** WGSL statements that declare `at` for a `texel`, if the sums are not row by row. */
  readonly locate?: string;
  /** A statement for each `texel` that is added to. */
  readonly onDeposit?: string;
}

/**
 * WGSL for `Body`, and for `deposit`, which adds one to the sums `keys` at a texel.
 *
 * Watching for overflow means waiting for each atomic's result, so it is done only by agents bright
 * and numerous enough to matter. The others together add at most 2^31, and all watched adds are
 * pulled back to 2^30: nothing wraps, and the resolve sees the same clamped sum in any order.
 */
export function depositCode(keys: readonly string[], occlusion: Occlusion | undefined, sums: Sums): string {
  const adds = keys.map(
    (key, index) => `let steps${index} = u32(steps * body.shares[${index}] + body.dither);
  if (steps${index} > 0u) {
    if (!watched) { atomicAdd(&${sums.at(key)}, steps${index}); }
    else if (atomicAdd(&${sums.at(key)}, steps${index}) >= ${SUM_LIMIT}u) { atomicMin(&${sums.at(key)}, ${SUM_LIMIT}u); }
  }`,
  );
  return `
struct Body {
  center: vec2f, heading: vec2f, radius: f32, brightness: f32, softness: f32, dither: f32,
  length: f32, height: f32, sweep: f32, fade: f32, shares: array<f32, ${keys.length}>,
}

fn deposit(body: Body, texel: vec2i, opacity: f32) {
  let boost = clamp(body.brightness, 1.0, 4.0);
  let depth = -log(1.0 - min(opacity * min(body.brightness, 1.0), ${float(MOST_OPACITY)})) * boost;
  var steps = depth * ${float(STEPS_PER_ENERGY / ALPHA_PER_ENERGY)};
  let watched = f32($.clock.count) * boost * ${float(2.51 * STEPS_PER_ENERGY)} > ${float(2 ** 31)} / (1.0 + 2.0 * sign(body.sweep));
  ${sums.locate ?? 'let at = u32(texel.y) * $.clock.pixels.x + u32(texel.x);'}
  ${occlusion ? occlusionCode(occlusion, sums.at(occlusion.key)) : ''}
  ${sums.onDeposit ?? ''}
  ${adds.join('\n  ')}
}`;
}

/** A mark is a height from −4 to 4 in 22 bits, then an opacity in 8, so that the largest is the nearest. */
function occlusionCode({ pass }: Occlusion, mark: string): string {
  const cover = 'opacity * min(body.brightness, 1.0)';
  if (pass === 'mark') {
    return `if (${cover} > 0.25) {
    atomicMax(&${mark}, (u32(clamp(body.height + 4.0, 0.0, 7.99) * 0x1p19f) << 8u) | u32(min(${cover}, 1.0) * 255.0));
  }`;
  }
  return `let nearest = atomicLoad(&${mark});
  let behind = f32(nearest >> 8u) * 0x1p-19f - 4.0 - body.height;
  let showing = 1.0 - f32(nearest & 255u) / 255.0;
  steps *= mix(1.0, showing * sqrt(showing), smoothstep(0.001, 0.02, behind));`;
}
