import { d } from 'typegpu';
import { checkKeys, checkNumber } from '../../common/check.ts';
import { screenShader } from '../../common/screen-shader.ts';
import type { Tunable } from '../../compiler/graph.ts';
import type { RenderSource } from '../../compiler/passes.ts';
import {
  bindSampler,
  bindTexture,
  bindUniform,
  drawnTexture,
  uniform,
  type ResourceSource,
} from '../../compiler/resources.ts';
import { formulaOf, needsOf, toValue } from '../../compiler/value.ts';
import type { Formula } from '../../program/formula.ts';
import { COARSEST, FINEST, levelWeight } from './bloom.driver.ts';
import type { Filter, PostStep } from './chain.ts';

/** Each is a number or a prop. */
export interface BloomOptions {
  /** The light in the glow, as a multiple of the light that causes it. Default 1. */
  readonly strength?: Tunable;
  /** How far the glow reaches, in canvas heights. Default 0.04. */
  readonly radius?: Tunable;
  /** Only light above this glows, from 0 to 1. Default 0. */
  readonly threshold?: Tunable;
}

// One shader serves every pass, up and down: a tent of four bilinear taps, less the threshold, plus a share of `same`.
// The glow is light, so its alpha is the least that can carry its colour.
const BLUR = screenShader(`
  let apart = $.mix.x / vec2f(textureDimensions($.source));
  var sum = vec3f();
  for (var tap = 0; tap < 4; tap++) {
    let color = textureSampleLevel($.source, $.smoothly, uv + apart * vec2f(vec2i(tap & 1, tap >> 1u) * 2 - 1), 0.0).rgb;
    sum += color * saturate(1.0 - $.mix.y / max(max(color.r, color.g), max(color.b, 1e-6)));
  }
  if ($.mix.w > 0.0) { sum = sum * $.mix.z + textureSampleLevel($.same, $.smoothly, uv, 0.0).rgb * $.mix.w * 4.0; }
  return vec4f(sum * 0.25, 0.0);`);

/**
 * A glow round whatever is bright. On a light page it shows as a tinted halo.
 *
 * @example
 * look({ layers: [sprites({ shape: 'glow', blend: 'add' })], post: [bloom({ strength: 1.5 })] })
 */
export function bloom(options: BloomOptions = {}): PostStep {
  checkKeys('bloom', 'option', options, ['strength', 'radius', 'threshold']);
  const { strength = 1, radius = 0.04, threshold = 0 } = options;
  const [, reach, least] = Object.entries({ strength, radius, threshold }).map(([key, given]) => {
    if (typeof given === 'number') checkNumber(`bloom's ${key}`, given, { min: 0, max: key === 'strength' ? 100 : 1 });
    return formulaOf(`bloom's ${key}`, given);
  });
  const weight = (level: number): Formula => [levelWeight, level, ['*', reach!, 'outputHeight']];

  const write: Filter['write'] = (scope, picture) => {
    scope.require([radius, threshold].flatMap((each) => needsOf(toValue('bloom', each))));
    const before: RenderSource[] = [];
    const blur = (level: number, source: ResourceSource, same: ResourceSource, mix: Formula[]): ResourceSource => {
      const bindings = {
        source: bindTexture(source),
        same: bindTexture(same),
        smoothly: bindSampler(),
        mix: bindUniform(uniform('bloom mix', d.vec4f, mix)),
      };
      const target = drawnTexture('bloom');
      before.push({ target, shrink: 2 ** level, draws: [{ source: { name: 'bloom', code: BLUR, bindings } }] });
      return target;
    };
    const copies = [picture];
    for (let level = 1; level <= COARSEST; level++)
      copies.push(blur(level, copies.at(-1)!, picture, [0.75, level === 1 ? least! : 0, 1, 0]));
    let glow = copies[COARSEST]!;
    for (let level = COARSEST - 1; level >= FINEST; level--) {
      const coarser = level === COARSEST - 1 ? weight(COARSEST) : 1;
      glow = blur(level, glow, copies[level]!, [0.7, 0, coarser, ['max', weight(level), 1e-9]]);
    }
    return {
      before,
      bindings: { glow: bindTexture(glow) },
      body: `let spread = textureSampleLevel($.glow, $.smoothly, uv, 0.0).rgb * max(${scope.read(strength, 'strength')}, 0.0);
  // A little noise breaks up the bands of an 8-bit gradient.
  let noise = (fract(dot(floor(uv * vec2f($.clock.pixels)), vec2f(0.7548777, 0.5698403))) - 0.5) / 255.0;
  let light = saturate(1.0 - exp(-spread) + noise * saturate(spread * 255.0));
  let color = pictureAt(uv);
  return color + vec4f(light, max(max(light.r, light.g), light.b)) * (1.0 - color);`,
    };
  };
  return { filter: { name: 'bloom', write } };
}
