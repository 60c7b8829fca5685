import { checkCallback, checkKeys } from '../common/check.ts';
import { Opaque } from '../common/opaque.ts';
import { PropValues, type PropContext } from '../common/props.ts';
import { compile } from '../compiler/compile.ts';
import { checkPropNeeds, type Layout } from '../compiler/layout.ts';
import { needsOfModel, type Model } from '../compiler/model.ts';
import type { Compiled } from '../program/program.ts';
import { checkDefinition, type Definition } from '../runtime/definition.ts';
import * as extras from '../runtime/extras.ts';
import type { Simulation } from '../runtime/simulation.ts';

/** A simulation that is compiled at run time, from the Model that its form builds. */
export interface ModelSimulation extends Simulation {
  /** Gives the Model for these compile-time props, or null for no simulation. */
  model(name: string, context: PropContext): Model | null;
}

/** A swarm's own Model, by its `simulation`. Only a copy of that is read as an `agentSim`'s options, by its `model`. */
export const swarmModels = new WeakMap<object, ModelSimulation['model']>();

/** The `model` for an `agentSim` that is built on a swarm's layout. */
export const modelsByLayout = new WeakMap<Layout, ModelSimulation['model']>();

export function modelOf(simulation: Simulation, name: string, context: PropContext): Model | null {
  return (swarmModels.get(simulation) ?? (simulation as ModelSimulation).model).call(simulation, name, context);
}

/** @internal What the simulation of every form has. `compile` is a method, so that it follows a copy with changed options. */
export const SIMULATION_METHODS: Pick<Simulation, 'compile' | 'extras'> = {
  compile(this: ModelSimulation, name: string, context: PropContext): Compiled | null {
    const model = checkedModel(this, name, context);
    return model && compile(model);
  },
  extras: () => extras,
};

function checkedModel(simulation: Simulation, name: string, context: PropContext): Model | null {
  const model = modelOf(simulation, name, context);
  if (model) checkPropNeeds(name, needsOfModel(model), context.precompiling?.peek ?? context.getCpuValue);
  return model;
}

const PROP_OPTIONS = [
  'default',
  'defaultByGpu',
  'transform',
  'load',
  'compileTime',
  'compileTimeWhen',
  'variants',
  'min',
  'max',
  'integer',
  'choices',
  'description',
  'ui',
];

/** Checks a definition, and builds its Model once with the default props, so that a mistake shows where it is written. */
export function define<Props>(given: Definition<Props>): Definition<Props> {
  const definition = Object.assign(new Opaque(), given);
  const { name, props, simulation } = checkDefinition(definition);
  checkCallback(`${name}'s onClick`, given.onClick);
  for (const [key, spec] of Object.entries(props)) {
    if (spec?.default === undefined)
      throw new TypeError(`${name}'s prop "${key}" has no default. Write { default: … }.`);
    checkKeys(`${name}'s prop "${key}"`, 'option', spec, PROP_OPTIONS);
  }
  checkedModel(simulation, name, {
    getCpuValue: PropValues.defaults(name, props).get,
    tier: 'desktop',
  });
  return definition;
}
