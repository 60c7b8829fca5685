export { agentSim } from '../core/authoring/agent-sim.ts';
export { orientedShapeOptions, pointShapeOptions } from '../render/shapes.ts';
export * as agentFrame from './agent-frame.ts';
export * as force from './force.ts';
export * as integrator from './integrator.ts';
export * as renderAgents from './render-agents.ts';
export * as drift from '../forces/varied-heading.ts';
export * as torque from '../forces/torques.ts';
export * as channel from '../integrators/channels.ts';
export * as pointSlot from '../render/point-slots.ts';
export * as shapeField from '../shapes/fields.ts';
export * as field from './field.ts';
export { stableFluid } from '../fluid/stable-fluid.ts';
export { imageOutline, textOutline } from '../shapes/outlines.ts';
export { makeClusterFormationInit } from '../spawns/cluster.ts';
export {
  makeBallCloudInit,
  makeEvenScatterInit,
  makeInit,
  makeRestingDirectorInit,
  makeUniformScatterInit,
} from '../spawns/simple.ts';
