export { d, std, tgpu } from 'typegpu';

export type { AgentSimConfig, AgentSystem } from '../core/authoring/agent-sim.ts';
export type { Baked, PipelineSpec } from '../core/authoring/bake.ts';
export { defineShader, type Definition, type PropsOf } from '../core/authoring/definition.ts';
export { readAgentFrame, type AgentFrame, type FrameParams } from '../core/authoring/frame.ts';
export type { Kernel } from '../core/authoring/kernel.ts';
export type { Layout } from '../core/authoring/needs.ts';
export { makeCpuValueGetter, type PropSpec, type PropUi } from '../core/authoring/props.ts';
export { resolveRenderRes, SIZE_REF_RES } from '../core/authoring/tier.ts';
export { colorSpaceOptions, transformColor, transformColorSpace, type Color, type ColorSpace } from '../core/color.ts';
export { over, type ComposeContext } from '../core/authoring/compose.ts';
export { evenHome } from '../core/motion/even-home.ts';
export { angle, FieldSample, type DirectorField, type Torque } from '../core/motion/director.ts';
export { surfaceOf, type ShapeField } from '../core/parts/shape-field.ts';
export { aspect, orbit, position3d } from '../core/parts/space.ts';
export type { ImageSource } from '../image/decode.ts';
export type { Outline } from '../image/distance-field.ts';
export type { RawImage } from '../image/raster.ts';
export type { FlatShape } from '../shapes/flat.ts';
export type { SolidShape } from '../shapes/solid.ts';
export type { AgentShape } from '../render/shapes.ts';

export * from './agents.ts';
export * as agents from './agents.ts';
export * from './parts.ts';
export * as sim from './sim.ts';
