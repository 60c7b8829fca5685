import { d } from 'typegpu';
import { screenShader } from '../common/screen-shader.ts';
import type { Kernel } from '../compiler/kernel.ts';
import type { Layout } from '../compiler/layout.ts';
import { EVERY_SLOT } from '../compiler/passes.ts';
import { bindArray, pictureBuffer, type Bindings } from '../compiler/resources.ts';
import { KernelScope } from '../compiler/scope.ts';
import type { Formula } from '../program/formula.ts';
import type { LayerPasses, Scene } from './layer.ts';
import { resolveCode } from './resolve.ts';
import { splat, type Bodies } from './splat.ts';

/**
 * The sums run down the columns of bands eight texels high, so that a block of the picture is close together in memory:
 * that is how fragments are shaded. The last band may be lower.
 */
const IN_BANDS = `let top = u32(texel.y) & ~7u;
  let at = top * $.clock.pixels.x + u32(texel.x) * min($.clock.pixels.y - top, 8u) + u32(texel.y) - top;`;

/**
 * Bodies as integer sums that a fragment shader resolves, `when` that holds. The sums are cleared before the splat and
 * not by the resolve, so that it can run again if the output is wanted later.
 */
export function bodySplat(bodies: Bodies, layout: Layout, scene: Scene, when: Formula): LayerPasses {
  const { owner, shading } = bodies;
  const keys = shading.coloring.sums;
  // Two to a buffer: they share a cache line, and a fragment shader may be allowed only four buffers.
  const width = Math.min(keys.length, 2);
  const buffers = Array.from({ length: keys.length / width }, () => pictureBuffer('sums', ['*', 'pixels', 4 * width]));
  const sumAt = (index: number): string => `$.sums${Math.floor(index / width)}[at * ${width}u + ${index % width}u]`;
  const bound = (element: d.AnyWgslData, access?: 'mutable'): Bindings =>
    Object.fromEntries(buffers.map((buffer, index) => [`sums${index}`, bindArray(buffer, element, access)]));

  const adding = splat(bodies, 'splat', (scope) => {
    scope.attachments.set('sums', () => ({ bindings: bound(d.atomic(d.u32), 'mutable') }));
    return { at: (key) => sumAt(keys.indexOf(key)), locate: IN_BANDS };
  });

  const scope = new KernelScope(owner, layout, 2);
  const resolved = resolveCode(scope, shading, sumAt);
  const trailBuf = bindArray(pictureBuffer('trails', ['*', 'pixels', 16]), d.vec4f, 'mutable');
  const { piece, before } = scope.piece('resolve', [
    { bindings: { ...bound(d.u32), trailBuf } },
    shading.coloring.attachment ?? {},
  ]);
  const code = screenShader(`let texel = vec2u(position.xy);
  ${IN_BANDS}
  ${resolved}
  return vec4f(color.rgb * color.a, color.a);`);

  const kernel: Kernel = {
    ...adding,
    needs: [...adding.needs, ...scope.needs],
    passes: (threads) => [...buffers.map((clear) => ({ clear, when })), ...adding.passes(threads), ...before],
  };
  return {
    steps: [{ name: 'splat', stage: 'draw', kernel, threads: { ...(scene.shown ?? EVERY_SLOT), when } }],
    draws: [{ source: { ...piece, code: piece.code + code, blend: 'over' }, when }],
  };
}
