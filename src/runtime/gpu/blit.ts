import type { Size } from '../../common/frame.ts';
import { screenShader } from '../../common/screen-shader.ts';
import type { Shader } from '../../program/program.ts';
import { createPass, linearSampler, type GpuPass } from './pass.ts';
import type { Recorder } from './recorder.ts';
import type { SizedTexture } from './texture.ts';
import { createUniform } from './uniform.ts';

/** Bilinear taps per axis when a picture is shown smaller than it is. */
const MAX_TAPS = 8;

const SHADER: Shader = {
  name: 'fit picture',
  bindings: [{ texture: {} }, { sampler: {} }, { buffer: { hasDynamicOffset: true } }],
  code: `
struct Fitting { scale: vec2f, footprint: vec2f, taps: vec2f, straight: f32 }
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var<uniform> fitting: Fitting;
${screenShader(`
  let at = (uv - 0.5) * fitting.scale + 0.5;
  var sum = vec4f();
  for (var y = 0.5; y < fitting.taps.y; y += 1.0) {
    for (var x = 0.5; x < fitting.taps.x; x += 1.0) {
      sum += textureSampleLevel(picture, smoothly, at + (vec2f(x, y) / fitting.taps - 0.5) * fitting.footprint, 0.0);
    }
  }
  let color = select(sum / (fitting.taps.x * fitting.taps.y), vec4f(), any(abs(at - 0.5) > vec2f(0.5)));
  return vec4f(color.rgb / select(1.0, max(color.a, 1e-6), fitting.straight > 0.0), color.a);`)}`,
};

/** Draws a premultiplied picture on targets of one format, scaled about its middle. */
export class Blit {
  readonly pass: GpuPass;
  readonly #recorder: Recorder;
  readonly #picture: { readonly size: Size };
  readonly #fitting = createUniform(32);

  constructor(recorder: Recorder, picture: Pick<SizedTexture, 'view' | 'size'>, format: GPUTextureFormat) {
    const { device } = (this.#recorder = recorder);
    this.#picture = picture;
    this.pass = createPass(device, SHADER, format, [picture.view, linearSampler(device), this.#fitting]);
  }

  /** The scales are the share of the picture that the target spans. `straight` divides the alpha out. */
  draw(target: GPUTexture, scaleX = 1, scaleY = 1, straight = false): void {
    const { f32 } = this.#fitting;
    for (let axis = 0; axis < 2; axis++) {
      f32[axis] = axis ? scaleY : scaleX;
      f32[2 + axis] = f32[axis]! / (axis ? target.height : target.width);
      f32[4 + axis] = Math.min(Math.ceil(f32[2 + axis]! * this.#picture.size[axis]! - 1e-3), MAX_TAPS) || 1;
    }
    f32[6] = Number(straight);
    this.#fitting.changed();
    this.#recorder.fill(target, this.pass);
  }
}
