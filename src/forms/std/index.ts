export { d, std, tgpu } from 'typegpu';

export type { AgentSimConfig, AgentSystem } from './config.ts';
export type { Baked } from './config.ts';
export type { PipelineSpec } from '../../compiler/pipeline-spec.ts';
export { defineShader } from './define-shader.ts';
export type { Definition, PropsOf } from '../../runtime/definition.ts';
export { readAgentFrame, type AgentFrame, type FrameParams } from '../../common/frame.ts';
export type { Kernel } from '../../compiler/kernel.ts';
export type { Layout } from '../../compiler/layout.ts';
export { makeCpuValueGetter, type LoadContext, type PropSpec, type PropUi } from '../../common/props.ts';
export { resolveRenderRes, SIZE_REF_RES } from '../../common/tier.ts';
export {
  colorSpaceOptions,
  transformColor,
  transformColorSpace,
  type Color,
  type ColorSpace,
} from '../../common/color.ts';
export { over, type ComposeContext } from '../../compiler/compose.ts';
export { evenHome } from '../../parts/even-home.ts';
export { angle, FieldSample, type DirectorField, type Torque } from '../../parts/director.ts';
export { surfaceOf, type ShapeField } from '../../parts/shapes/shape-field.ts';
export { aspect, position3d } from '../../parts/space.ts';
export { orbit } from '../../looks/cameras/orbit.ts';
export type { ImageSource } from '../../common/image/decode.ts';
export type { Outline } from '../../parts/shapes/distance-field.ts';
export type { RawImage } from '../../common/image/raster.ts';
export type { FlatShape } from '../../parts/shapes/flat.ts';
export type { SolidShape } from '../../parts/shapes/solid.ts';
export type { AgentShape } from '../../looks/shapes.ts';

export * from './agents.ts';
export * as agents from './agents.ts';
export * from './parts.ts';
export * as sim from './sim.ts';
