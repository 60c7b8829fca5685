import { checkChoice, checkKeys, possessive, show } from '../../common/check.ts';
import type { ColorSpace } from '../../common/color.ts';
import type { Dims } from '../../common/frame.ts';
import { copyArgument } from '../../common/copy-argument.ts';
import { SIZE_REF_RES } from '../../common/tier.ts';
import type { Tunable } from '../../compiler/graph.ts';
import type { Layout } from '../../compiler/layout.ts';
import { column, derived, param } from '../../compiler/value.ts';
import type { Paint, Prop } from '../../parts/live.ts';
import type { LayerParts, Look, Scene } from '../layer.ts';
import { orientedBodies } from '../oriented-world.ts';
import type { Bodies } from '../splat.ts';
import { layerLook } from '../view.ts';
import { volumeBodies } from '../volume.ts';
import { BODY_OPTIONS, bodyPasses, bodyRadius, type BodyOptions } from './bodies.ts';
import { gradient } from './gradient.ts';

export interface RampLookOptions extends BodyOptions {
  /** A ramp of up to eight colours, from calm to excited; or one per kind. More than two are mixed in sRGB. */
  readonly colors?: readonly Paint[];
  /** From 0 (calm) to 1: how hard an agent steers (the default), its share of top speed, or any part or column. Or `'kind'`. */
  readonly colorBy?: 'effort' | 'speed' | 'kind' | Tunable;
  /** Where two colours are mixed. It may be a prop that holds the name. Default `'oklab'`. */
  readonly colorSpace?: ColorSpace | Prop;
  /** From 0 to 1. Default: none. */
  readonly trails?: Tunable | undefined;
  /** Dims the tail of an arrow, streak or glow, and draws a glow out along its heading. Default true. */
  readonly comet?: boolean;
  /** Scales how opaque all the bodies are. Default 1. */
  readonly exposure?: Tunable;
  /** In 2D: scales a body's length and not its width, from 0.1 to 16. Default 1. */
  readonly stretch?: Tunable;
}

export interface VolumeLookOptions extends RampLookOptions {
  /** In 3D: from 0 (the shape as it is) to 1 (a glow). Default 0. */
  readonly softness?: Tunable;
  /** Radians per second that the camera circles. Default 0.1. */
  readonly orbit?: Tunable;
  /** Radians that it looks down by. Default 0.3. */
  readonly pitch?: Tunable;
}

const KIND_COLORS = ['#8ec5ff', '#ff8a5c', '#9be38a', '#ff7ad9', '#ffd866', '#b79cff', '#5fe0d0', '#f2f2f2'];
const OPTIONS = [
  'colors',
  'colorBy',
  'colorSpace',
  'trails',
  'comet',
  'exposure',
  'stretch',
  'softness',
  'orbit',
  'pitch',
];

/** Agents that show their heading, coloured from calm to excited. In 3D it is `volume` with arrows. */
export function arrows(options: VolumeLookOptions = {}): Look {
  return rampLook('arrows', [2, 3], copyArgument({ shape: 'arrow', ...options }));
}

/** A 3D swarm in perspective, by default of dots. */
export function volume(options: VolumeLookOptions = {}): Look {
  return rampLook('volume', [3], copyArgument(options));
}

function rampLook(name: string, dims: readonly Dims[], options: VolumeLookOptions): Look {
  checkKeys(name, 'option', options, [...BODY_OPTIONS, ...OPTIONS]);
  const {
    shape = 'dot',
    colorBy = 'effort',
    colorSpace = 'oklab',
    brightness = 1,
    comet = true,
    exposure = 1,
    stretch = 1,
    trails,
  } = options;
  const { colors = colorBy === 'kind' ? KIND_COLORS : ['#8ec5ff', '#ff7ad9'] } = options;
  if (!Array.isArray(colors) || colors.length === 0 || colors.length > 8) {
    throw new TypeError(
      `${possessive(name)} colors are ${show(colors)}. Give one to eight, such as ['gold', 'tomato'].`,
    );
  }
  if (typeof colorBy === 'string') checkChoice(`${possessive(name)} colorBy`, colorBy, ['effort', 'speed', 'kind']);
  if (typeof trails === 'number' && (trails < 0 || trails > 1))
    console.warn(
      `${possessive(name)} trails is ${trails}, and is drawn as ${trails < 0 ? 0 : 1}. Give a number from 0 to 1.`,
    );
  const along = colorBy === 'effort' ? column('agit') : colorBy;
  const radius = bodyRadius(name, options);
  const ramp = { colorSpace, exposure, trails: { baked: trails !== undefined } };
  const kept = derived(
    [trails ?? 0],
    (given) => given,
    (given) => ['*', ['min', ['max', given, 0], 1], 0.92],
  );

  function parts(scene: Scene, suffix: string): LayerParts {
    const { state, maxSpeed } = scene;
    const paints =
      colors.length > 2
        ? Object.fromEntries(colors.map((paint, stop) => [`stop${stop}${suffix}`, paint]))
        : { [`colA${suffix}`]: colors[0]!, [`colB${suffix}`]: colors[1] ?? colors[0]! };
    const keys = Object.keys(paints);
    const misplaced = state.dims === 2 ? 'softness' : 'stretch';
    if (misplaced in options)
      throw new TypeError(`${possessive(name)} ${misplaced} has no effect in ${state.dims}D. Leave it out.`);
    const agitation =
      along === 'speed'
        ? derived([maxSpeed], (top) => `length(agent.vel) / max(${top}, 1e-12)`)
        : along === 'kind'
          ? derived([], () => `f32(agent.kind % ${colors.length}u) / ${Math.max(colors.length - 1, 1)}.0`)
          : along;
    const color = colors.length > 2 ? gradient(keys, agitation) : undefined;
    const shared = { shape, comet, agitation, brightness, ramp, color };
    const heading = 'angle' in state.fields ? 'angle' : 'velocity';
    const size = derived([radius], (given) => `${given} * ${SIZE_REF_RES}.0`);
    const bodies = (layout: Layout): Bodies =>
      state.dims === 2
        ? orientedBodies(layout, { ...shared, heading, stretch, bodyRadius: radius }, suffix)
        : volumeBodies(layout, { ...shared, perspective: param('perspective'), size }, suffix);
    return {
      paints,
      numbers: { [`trails${suffix}`]: kept, [`softness${suffix}`]: options.softness ?? 0 },
      // With more than two colours, each body's alpha is part of its brightness.
      build: (layout) => bodyPasses(bodies(layout), layout, scene, radius, color ? [] : keys),
    };
  }
  return layerLook({
    name,
    dims,
    inputs: [radius, brightness, stretch, typeof along === 'string' ? 0 : along],
    view: {
      ...(options.orbit !== undefined && { orbitRate: options.orbit }),
      ...(options.pitch !== undefined && { orbitPitch: options.pitch }),
    },
    parts,
  });
}
