import { CLOCK } from '../common/gpu-layout.ts';
import type { BoundShader, Draw, PictureSpec, Render } from '../program/program.ts';
import type { GpuPass } from './gpu/pass.ts';
import type { DrawCall } from './gpu/recorder.ts';
import { sizedTexture, type SizedTexture } from './gpu/texture.ts';
import type { Inputs } from './inputs.ts';
import type { Resources } from './resources.ts';

/** Formats on which blending gives what it gives on the output. */
const DIRECT_FORMATS = ['rgba8unorm', 'bgra8unorm', 'rgba16float'];
const TEXTURE_FORMAT = 'rgba16float';

/**
 * The render passes of a Program, and the way from them to a canvas. Where the picture is `direct`, the pass that draws
 * the output is held back until it is known where the picture is wanted.
 */
export interface LoadedPicture {
  /** Gives a function that records a render pass, or holds it back. */
  plan(render: Render): () => void;
  /** The passes that a frame on a target of this format may run, each with the formula for whether it does. */
  passesFor(format: GPUTextureFormat | undefined): (readonly [GpuPass, Draw['when']])[];
  /** Makes the output hold the latest drawing. */
  writeOutput(): void;
  /**
   * Shows the latest drawing on a texture of any size, as sRGB with premultiplied alpha. If it `mayBypass` and that gives the
   * same picture, it draws on the target directly. Otherwise it stretches the output over it, and composes that with the child.
   */
  show(target: GPUTexture, hasChild: boolean, mayBypass: boolean): void;
}

/** A texture that is drawn from the output. */
export function textureOf({ textures, recorder }: Resources, key: string): SizedTexture {
  if (!textures.has(key)) textures.set(key, sizedTexture(recorder, key, TEXTURE_FORMAT));
  return textures.get(key)!;
}

export function loadPicture(
  spec: PictureSpec | undefined,
  resources: Resources,
  inputs: Inputs,
  bind: (bound: BoundShader, format: GPUTextureFormat) => GpuPass,
): LoadedPicture {
  const { recorder, store, output, clock } = resources;
  const allDraws: Draw[] = [];
  const calls = new Map<Draw, Partial<Record<GPUTextureFormat, DrawCall>>>();
  /** Records the pass of the latest drawing and then `last`, until the output holds it. */
  let held: ((target: GPUTexture, last?: Draw) => void) | undefined;

  function callOf(draw: Draw, format: GPUTextureFormat): DrawCall {
    if (!calls.has(draw)) calls.set(draw, {});
    return (calls.get(draw)![format] ??= newCall(draw, format));
  }

  function newCall(draw: Draw, format: GPUTextureFormat): DrawCall {
    const { instances } = draw;
    return { pass: bind(draw, format), count: 1, instances: instances && (() => store.buffer(instances.buffer.key)) };
  }

  const canBypass = (format: GPUTextureFormat): boolean | undefined =>
    spec?.direct && !resources.keepsOutput && DIRECT_FORMATS.includes(format);

  function writeOutput(): void {
    held?.(output.texture());
    held = undefined;
  }

  return {
    plan({ target, shrink = 1, draws }) {
      allDraws.push(...draws);
      const counts = inputs.watchAll(draws.map(({ when = 1, instances }) => ['if', when, instances?.count ?? 1, 0]));
      const sized = target.kind === 'output' ? output : textureOf(resources, target.key);
      const chosen: DrawCall[] = [];
      function record(texture: GPUTexture, last?: Draw): void {
        const { format } = texture;
        for (let index = 0; index < draws.length; index++)
          (chosen[index] = callOf(draws[index]!, format)).count = counts.value[index]!;
        recorder.render(texture, last ? [...chosen, callOf(last, format)] : chosen);
      }
      return () => {
        counts.update();
        if (sized !== output) sized.resize([Math.ceil(output.size[0] / shrink), Math.ceil(output.size[1] / shrink)]);
        if (spec?.direct) held = record;
        else record(sized.texture());
      };
    },
    passesFor(format) {
      const direct = format && canBypass(format);
      const passes = allDraws.map((draw) => [callOf(draw, direct ? format : TEXTURE_FORMAT).pass, draw.when] as const);
      if (spec && !direct) passes.push([callOf(spec.present, format ?? 'rgba8unorm').pass, format ? 1 : 0]);
      return passes;
    },
    writeOutput,
    show(target, hasChild, mayBypass) {
      const { format, width, height } = target;
      if (mayBypass && held && canBypass(format) && width === output.size[0] && height === output.size[1]) {
        held(target, hasChild ? spec!.direct!.child : undefined);
        // If the output is wanted after all, the pass runs again, and must not fade trails twice.
        clock.f32[CLOCK.sinceDrawn] = 0;
        clock.changed();
      } else {
        writeOutput();
        recorder.fill(target, spec && callOf(spec.present, format).pass);
      }
    },
  };
}
