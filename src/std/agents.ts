export { agentSim } from '../core/authoring/agent-sim.ts';
export { orientedShapeOptions } from '../render/shapes.ts';
export * as agentFrame from './agent-frame.ts';
export * as force from './force.ts';
export * as integrator from './integrator.ts';
export * as renderAgents from './render-agents.ts';
export { makeClusterFormationInit, makeInit, makeUniformScatterInit } from './spawns.ts';
