import type { Dims } from '../../common/frame.ts';
import { screenShader } from '../../common/screen-shader.ts';
import type { Attachment } from '../../compiler/attachment.ts';
import type { Compose } from '../../compiler/compose.ts';
import type { StepSource } from '../../compiler/feature.ts';
import type { Scope } from '../../compiler/graph.ts';
import { fixedKernel } from '../../compiler/kernel.ts';
import type { Layout } from '../../compiler/layout.ts';
import { bindSampler, bindTexture, drawnTexture, OUTPUT, type ResourceSource } from '../../compiler/resources.ts';
import { KernelScope } from '../../compiler/scope.ts';

/** A step that works on the finished picture of the agents. It is opaque. */
export interface PostStep {
  /** @internal It has one of these two. */
  readonly filter?: Filter;
  /** @internal */
  readonly compose?: Compose;
}

/** From one premultiplied picture to another. */
export interface Filter {
  readonly name: string;
  /** `body` is WGSL that returns the colour at `uv`. It reads `source` through `pictureAt(uv)`. */
  write(scope: Scope, source: ResourceSource): Attachment & { readonly body: string };
}

/** Each filter draws a texture for the next. The last is worked out as the canvas is drawn, and so needs none. */
export function postSteps(filters: readonly Filter[], layout: Layout, dims: Dims): StepSource[] {
  let source = OUTPUT;
  return filters.map(({ name, write }, index) => {
    const scope = new KernelScope(`The post step "${name}"`, layout, dims);
    const { body, ...attachment } = write(scope, source);
    if (scope.senses.size > 0 || scope.needs.some(({ kind }) => kind === 'column'))
      throw new TypeError(
        `${scope.owner} works on pixels, so its inputs cannot differ by agent. Give numbers or props.`,
      );
    const code = `
fn pictureAt(uv: vec2f) -> vec4f { return textureSampleLevel($.picture, $.smoothly, uv, 0.0); }

fn finishedAt(uv: vec2f) -> vec4f {
  let slot = 0u;
  let agent = ${scope.use(scope.Agent)}();
  ${scope.beforeSearch.join('\n  ')}
  ${body}
}`;
    const bindings = { picture: bindTexture(source), smoothly: bindSampler() };
    const { piece, before } = scope.piece(name, [attachment, { code, bindings }]);
    if (index === filters.length - 1)
      return { name, stage: 'draw', kernel: fixedKernel(name, layout, before, scope.needs), finish: piece };
    source = drawnTexture(name);
    const draws = [{ source: { ...piece, code: piece.code + screenShader('return finishedAt(uv);') } }];
    return {
      name,
      stage: 'draw',
      kernel: fixedKernel(name, layout, [...before, { target: source, draws }], scope.needs),
    };
  });
}
