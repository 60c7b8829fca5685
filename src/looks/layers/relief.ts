import { d } from 'typegpu';
import { checkChoice, checkKeys } from '../../common/check.ts';
import type { Tunable, Value } from '../../compiler/graph.ts';
import { derived, param } from '../../compiler/value.ts';
import { part } from '../../parts/part.ts';
import { aspect, position3d } from '../../parts/space.ts';
import type { Formula } from '../../program/formula.ts';
import { bodySplat } from '../body-splat.ts';
import { reliefCamera } from '../cameras/relief.ts';
import type { Look, Scene } from '../layer.ts';
import { reliefBodies } from '../relief.ts';
import { layerLook } from '../view.ts';
import type { BodyOptions } from './bodies.ts';

export interface ReliefLookOptions extends Pick<BodyOptions, 'shape'> {
  /** A multiple of the size that suits the count. Default 1. */
  readonly size?: Tunable;
  /** How much far agents darken, from 0 to 1. Default 0.6. */
  readonly depthShading?: Tunable;
  /** `'contain'`, the default, shows the whole world. `'cover'` fills the canvas, and crops the world to do so. */
  readonly fit?: 'contain' | 'cover';
}

/** A 3D swarm in which each agent takes the colour of the child behind it, and nearer ones hide the rest. */
export function relief(options: ReliefLookOptions = {}): Look {
  checkKeys('relief', 'option', options, ['shape', 'size', 'depthShading', 'fit']);
  const fit = checkChoice("relief's fit", options.fit ?? 'contain', ['contain', 'cover']);
  const { shape = 'dot', size: particleSize = 1, depthShading = 0.6 } = options;
  const perspK = param('perspective');
  const col = part({
    name: 'childColor',
    inputs: { seen: reliefCamera(perspK).project(position3d), aspect },
    type: d.vec4f,
    value: `
  let size = vec2f(textureDimensions(layout.$.src));
  let color = textureLoad(layout.$.src, vec2u(clamp(input.seen.xy / vec2f(input.aspect, 1.0) * size, vec2f(), size - 1.0)), 0);
  return vec4f(saturate(color.rgb / max(color.a, 1e-6)), color.a);`,
  });
  const following = (formula: Formula): Value<number> =>
    derived(
      [],
      () => '',
      () => formula,
    );
  const numbers = {
    particleSize,
    depthShading,
    wobbleAmp: 0,
    perspective: following(['*', 0.35, 'param.zoom']),
    transX: following(['*', ['-', 'param.centerX', 0.5], 'aspect']),
    transY: following(['-', 'param.centerYv', 0.5]),
  };
  // The world's middle plane covers the canvas, with a margin since perspective narrows what lies behind it. A wide canvas
  // so shows less of the world, and the dots grow to match.
  const covering = ({ size: [width, height] }: Scene): Record<string, Tunable> => {
    const cover: Formula = ['*', 1.1, ['max', ['/', 'aspect', width!], ['/', 1, height!]]];
    return {
      scale: following(['*', cover, 'param.magnification']),
      spacing: following(['/', ['*', ['*', 4, 'param.bodyR'], ['*', cover, height!]], 'param.scale']),
      perspective: following(['/', 0.25, height!]),
    };
  };
  return layerLook({
    name: 'relief',
    dims: [3],
    inputs: [],
    fromChild: { col },
    ownCamera: true,
    parts: (scene) => ({
      numbers: { ...numbers, ...(fit === 'cover' && covering(scene)) },
      build: (layout) => bodySplat({ ...reliefBodies(layout, { shape, perspK }), capByCount: true }, layout, scene, 1),
    }),
  });
}
