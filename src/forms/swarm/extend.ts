import { checkKeys, checkNumber } from '../../common/check.ts';
import type { AnyProps, PropSpecs } from '../../common/props.ts';
import { toBehaviors } from '../../compiler/action.ts';
import type { Behavior } from '../../compiler/graph.ts';
import type { Emitter } from '../../features/emitters/emitter.ts';
import type { Look } from '../../looks/layer.ts';
import { checkDefinition, type Definition } from '../../runtime/definition.ts';
import type { ByProps } from './compile-time.ts';
import { checkEmitters } from './emitters.ts';
import type { SwarmOptions } from './options.ts';
import type { DeclaredProps, SwarmProp } from './props.ts';
import { swarm, swarmOptions } from './swarm.ts';
import { WORLD_PROPS } from './worlds.ts';

/** `measures` and `events` are added to the effect's own. */
export interface Extension<Given, Props> extends Pick<
  SwarmOptions<never>,
  'measures' | 'series' | 'events' | 'maxEvents'
> {
  /** Default: the effect's own, so that it also opens the effect's snapshots. */
  readonly name?: string;
  /** Behaviours to add after the effect's own. */
  readonly steer?: ByProps<readonly Behavior[], Props & DeclaredProps<Given>>;
  /** Emitters to add after the effect's own. */
  readonly emitters?: readonly Emitter[];
  /** Replaces the effect's look. */
  readonly look?: ByProps<Look, Props & DeclaredProps<Given>>;
  /** More props. A plain value for one that the effect has changes its default. */
  readonly props?: Given;
}

/**
 * A ready-made effect, or any `swarm()`, with more behaviours, another look or more props.
 *
 * @example
 * const Homing = extend(Boids, { props: { pull: 0.3 }, steer: [seek({ x: 0.5, y: 0.5 }, { weight: prop('pull') })] });
 */
export function extend<Props, const Given extends Readonly<Record<string, SwarmProp>> = Record<never, never>>(
  effect: Definition<Props>,
  extension: Extension<Given, NoInfer<Props>>,
): Definition<Props & DeclaredProps<Omit<Given, keyof Props>>> {
  const base = swarmOptions.get(checkDefinition(effect).simulation);
  if (!base)
    throw new TypeError(
      `extend needs a ready-made effect or a swarm(), but ${effect.name} is precompiled or was made in another form. Import ready-made effects from 'flockwork/shaders'.`,
    );
  checkKeys('extend', 'option', extension, [
    'name',
    'steer',
    'emitters',
    'look',
    'props',
    'measures',
    'series',
    'events',
    'maxEvents',
  ]);
  const { steer: added = [], props = {}, ...replaced } = extension;
  checkKeys("extend's props", 'prop', props, Object.keys(props ?? {}));

  // A swarm adds the props of its worlds for itself.
  const own = Object.entries(effect.props).filter(([key]) => !base.worlds || !WORLD_PROPS.includes(key));
  const specs = Object.fromEntries(own) as PropSpecs<AnyProps>;
  const merged = Object.entries(props).map(([key, given]) => {
    const isSpec = typeof given === 'object' && given !== null && 'default' in given;
    // A default of the user's own holds on every class of GPU.
    const { defaultByGpu: _, ...spec } = specs[key] ?? {};
    if (!isSpec && typeof specs[key]?.default === 'number') checkNumber(`extend's prop "${key}"`, given);
    return [key, Object.hasOwn(specs, key) && !isSpec ? { ...spec, default: given } : given];
  });
  const lists = [base.steer ?? [], added] as ByProps<readonly Behavior[], object>[];
  const steer = (given: object): Behavior[] =>
    lists.flatMap((list) => toBehaviors("extend's steer", typeof list === 'function' ? list(given) : list));
  const emitters = [...(base.emitters ?? []), ...checkEmitters('extend', extension)];
  return swarm({
    ...base,
    ...replaced,
    steer,
    emitters,
    measures: { ...base.measures, ...extension.measures },
    events: { ...base.events, ...extension.events },
    props: { ...specs, ...Object.fromEntries(merged) },
  } as never) as never;
}
