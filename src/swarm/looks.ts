import { d } from 'typegpu';
import type { Layout } from '../core/authoring/needs.ts';
import { SIZE_REF_RES } from '../core/authoring/tier.ts';
import { checkChoice, checkKeys, show } from '../core/check.ts';
import type { ColorSpace } from '../core/color.ts';
import type { Prop } from '../core/parts/live.ts';
import { part } from '../core/parts/part.ts';
import { aspect, position3d, reliefView } from '../core/parts/space.ts';
import { column, derived, param, type Dims, type Input, type Tunable, type Value } from '../core/parts/value.ts';
import { orientedWorld } from '../render/oriented-world.ts';
import { pointWorld } from '../render/point-world.ts';
import { relief as reliefRenderer } from '../render/relief.ts';
import type { AgentShape } from '../render/shapes.ts';
import type { Renderer } from '../render/splat.ts';
import { volume as volumeRenderer } from '../render/volume.ts';

/** A CSS colour, or a prop that holds one. */
export type Paint = string | Prop;

/** How a swarm is drawn. */
export interface Look {
  readonly name: string;
  readonly dims: readonly Dims[];
  /** Colour params by key. */
  readonly paints: Readonly<Record<string, Paint>>;
  /** Number params by key, which may follow props. */
  readonly numbers: Readonly<Record<string, Tunable>>;
  /** Set if it takes in the child: the columns that it has each tick write. */
  readonly fromChild?: Readonly<Record<string, Input>>;
  render(layout: Layout, dims: Dims, maxSpeed: Tunable): Renderer;
}

interface LookOptions {
  readonly shape?: AgentShape;
  /** A multiple of the size that suits the count. Default 1. */
  readonly size?: Tunable;
  /** Per agent. Default 1. */
  readonly brightness?: Tunable;
}

export interface RampLookOptions extends LookOptions {
  /** Calm and excited, or one colour. */
  readonly colors?: readonly [Paint, Paint] | readonly [Paint];
  /** From 0 (calm) to 1: how hard an agent steers (the default), its share of top speed, or any part or column. */
  readonly colorBy?: 'effort' | 'speed' | Tunable;
  readonly colorSpace?: ColorSpace;
  /** From 0 to 1. Default: none. */
  readonly trails?: Tunable;
}

export interface VolumeLookOptions extends RampLookOptions {
  /** Radians per second that the camera circles. Default 0.1. */
  readonly orbit?: Tunable;
  /** Radians that it looks down by. Default 0.3. */
  readonly pitch?: Tunable;
}

const RAMP_OPTIONS = ['shape', 'size', 'brightness', 'colors', 'colorBy', 'colorSpace', 'trails'];

/** Agents that show their heading, coloured from calm to excited. In 3D it is `volume` with arrows. */
export function arrows(options: VolumeLookOptions = {}): Look {
  return rampLook('arrows', [2, 3], { shape: 'arrow', ...options });
}

/** A 3D swarm in perspective, by default of dots. */
export function volume(options: VolumeLookOptions = {}): Look {
  return rampLook('volume', [3], options);
}

function rampLook(name: string, dims: readonly Dims[], options: VolumeLookOptions): Look {
  checkKeys(name, 'option', options, [...RAMP_OPTIONS, 'orbit', 'pitch']);
  const {
    shape = 'dot',
    colors = ['#8ec5ff', '#ff7ad9'],
    colorBy = 'effort',
    colorSpace = 'oklab',
    brightness = 1,
    trails,
  } = options;
  if (!Array.isArray(colors) || ![1, 2].includes(colors.length)) {
    throw new TypeError(`${name}'s colors are ${show(colors)}. Give one or two, such as ['gold', 'tomato'].`);
  }
  if (typeof colorBy === 'string') checkChoice(`${name}'s colorBy`, colorBy, ['effort', 'speed']);
  const excitement = (maxSpeed: Tunable): Tunable => {
    if (colorBy === 'speed') return derived([maxSpeed], (top) => `length(agent.vel) / max(${top}, 1e-12)`);
    return colorBy === 'effort' ? column('agit') : colorBy;
  };
  const radius = bodyRadius(name, options);
  const ramp = { colorSpace, exposure: 1, trails: { baked: trails !== undefined } };
  return {
    name,
    dims,
    paints: { colA: colors[0], colB: colors[1] ?? colors[0] },
    numbers: {
      trails: derived(
        [trails ?? 0],
        (given) => given,
        (given) => Math.min(Math.max(given, 0), 1) * 0.92,
      ),
      orbitRate: options.orbit ?? 0.1,
      orbitPitch: options.pitch ?? 0.3,
      softness: 0,
    },
    render: (layout, inDims, maxSpeed) =>
      inDims === 2
        ? orientedWorld(layout, {
            shape,
            comet: true,
            agitation: excitement(maxSpeed),
            brightness,
            bodyRadius: radius,
            ramp,
          })
        : volumeRenderer(layout, {
            shape,
            comet: true,
            agitation: excitement(maxSpeed),
            brightness,
            ramp,
            size: derived([radius], (given) => `${given} * ${SIZE_REF_RES}.0`),
          }),
  };
}

/** Flat motes in one colour. */
export function motes(options: LookOptions & { readonly color?: Paint; readonly softness?: Tunable } = {}): Look {
  checkKeys('motes', 'option', options, ['shape', 'size', 'brightness', 'color', 'softness']);
  const { shape = 'dot', color = '#8ec5ff', brightness = 1, softness = 0.1 } = options;
  const radius = bodyRadius('motes', options);
  return {
    name: 'motes',
    dims: [2],
    paints: { color },
    numbers: {},
    render: (layout) => pointWorld(layout, { shape, brightness, softness, bodyRadius: radius }),
  };
}

/** A 3D swarm in which each agent takes the colour of the child behind it, and nearer ones hide the rest. */
export function relief(options: Omit<LookOptions, 'brightness'> & { readonly depthShading?: Tunable } = {}): Look {
  checkKeys('relief', 'option', options, ['shape', 'size', 'depthShading']);
  const perspK = derived([param('zoom')], (zoom) => `0.35 * ${zoom}`);
  const col = part({
    name: 'childColor',
    inputs: { seen: reliefView(position3d, perspK), aspect },
    type: d.vec4f,
    value: `
  let size = vec2f(textureDimensions(layout.$.src));
  let color = textureLoad(layout.$.src, vec2u(clamp(input.seen.xy / vec2f(input.aspect, 1.0) * size, vec2f(), size - 1.0)), 0);
  return vec4f(saturate(color.rgb / max(color.a, 1e-6)), color.a);`,
  });
  return {
    name: 'relief',
    dims: [3],
    paints: {},
    numbers: {
      particleSize: options.size ?? 1,
      depthShading: options.depthShading ?? 0.6,
      wobbleAmp: 0,
      transX: 0,
      transY: 0,
    },
    fromChild: { col },
    render: (layout) => reliefRenderer(layout, { shape: options.shape ?? 'dot', perspK }),
  };
}

function bodyRadius(name: string, { size = 1 }: LookOptions): Value<number> {
  return derived([param('bodyR'), size], (suited, times) => `${suited} * ${times}`, undefined, `${name}'s size`);
}
