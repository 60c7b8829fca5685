import { d, tgpu } from 'typegpu';
import { screenShader } from '../common/screen-shader.ts';
import type { Code } from './code.ts';
import type { Layout } from './layout.ts';
import type { ShaderPiece, ShaderSource } from './link.ts';
import { bindSampler, bindTexture, bindUniform, OUTPUT, ResourceSource, uniform, type Binding } from './resources.ts';
import { wave } from './vector.ts';

/** What `compose` knows about a pixel. Colours are sRGB with premultiplied alpha. */
export interface ComposeContext {
  /** 0 to 1 from the left and from the top. */
  readonly uv: d.v2f;
  /** The child's colour here; transparent with no child. */
  readonly child: d.v4f;
  readonly aspect: number;
  /** Seconds of simulation at the moment drawn. */
  readonly time: number;
  /** Seconds by which that moment lies before the last tick, for moving a param back along its velocity. */
  readonly lag: number;
}

/** From the agents' colour at a pixel to the final one. It may read `layout.$.params`. */
export type Compose = Code<(field: d.v4f, ctx: ComposeContext) => d.v4f>;

/** One premultiplied colour in front of another. */
export function over(front: d.v4f, back: d.v4f): d.v4f {
  'use gpu';
  return front.add(back.mul(1 - front.w));
}

const bindChild = (): Binding => bindTexture(new ResourceSource('child', 'child'));

/**
 * The fragment shader that stretches the output over a target and composes it with the child: by `code`, or else by
 * putting the child under it if `showsChild`. Its uniform `straight` divides the alpha out again, as ImageData wants.
 */
export function presentShader(
  name: string,
  layout: Layout,
  code: Compose | undefined,
  showsChild: boolean,
  finish: ShaderPiece | undefined,
): ShaderSource {
  const Context = d
    .struct({ uv: d.vec2f, child: d.vec4f, aspect: d.f32, time: d.f32, lag: d.f32 })
    .$name('ComposeContext');
  const shell = tgpu.fn([d.vec4f, Context], d.vec4f);
  const helpers = { layout, over: tgpu.fn([d.vec4f, d.vec4f], d.vec4f)(over), wave: tgpu.fn([d.f32], d.f32)(wave) };
  const given = code ?? (showsChild ? 'return over(field, ctx.child);' : 'return field;');
  const compose =
    typeof given === 'string' ? shell(`(field, ctx) {\n  ${given.trim()}\n}`).$uses(helpers) : shell(given);
  return {
    name: `${name}'s fragment`,
    layout,
    bindings: {
      picture: bindTexture(OUTPUT),
      backdrop: bindChild(),
      smoothly: bindSampler(),
      straight: bindUniform(uniform('straight', d.u32)),
      ...finish?.bindings,
    },
    uses: { ...finish?.uses, Context, compose: compose.$name('compose') },
    userCode: finish?.userCode ?? (code === undefined ? undefined : []),
    code:
      (finish?.code ?? '') +
      screenShader(`
  let child = textureSampleLevel($.backdrop, $.smoothly, uv, 0.0);
  let field = ${finish ? 'finishedAt(uv)' : 'textureSampleLevel($.picture, $.smoothly, uv, 0.0)'};
  let color = saturate(compose(field, Context(uv, child, $.clock.aspect, $.clock.time, $.clock.lag)));
  // Browsers disagree on how to show a colour brighter than its alpha.
  let rgb = min(color.rgb, vec3f(color.a));
  return vec4f(rgb / select(1.0, max(color.a, 1e-6), $.straight != 0u), color.a);`),
  };
}

/** Puts the child under what has been drawn on a target. */
export function childShader(): ShaderSource {
  return {
    name: 'child',
    blend: 'under',
    bindings: { backdrop: bindChild(), smoothly: bindSampler() },
    code: screenShader('return textureSampleLevel($.backdrop, $.smoothly, uv, 0.0);'),
  };
}
