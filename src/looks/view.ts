import { d } from 'typegpu';
import { possessive } from '../common/check.ts';
import { screenShader } from '../common/screen-shader.ts';
import { numberParam, type Feature, type ParamSource, type StepSource } from '../compiler/feature.ts';
import type { Tunable, Value } from '../compiler/graph.ts';
import { fixedKernel } from '../compiler/kernel.ts';
import type { Layout } from '../compiler/layout.ts';
import { driver } from '../compiler/passes.ts';
import { OUTPUT } from '../compiler/resources.ts';
import { KernelScope } from '../compiler/scope.ts';
import { formulaOf, needsOf, toValue } from '../compiler/value.ts';
import { colorParams } from '../parts/paint.ts';
import type { Formula } from '../program/formula.ts';
import { orbitDriver } from './cameras/cameras.driver.ts';
import { flatCamera } from './cameras/flat.ts';
import type { Layer, LayerPasses, Look, Scene } from './layer.ts';
import { fittedScale, usualBodyRadius } from './view.driver.ts';

/** A layer as a look by itself. */
export function layerLook(layer: Layer): Look {
  const { name, dims, inputs, fromChild } = layer;
  return { name, dims, inputs, fromChild, layer, feature: (scene) => layersFeature(name, scene, [layer]) };
}

/**
 * Layers as a feature: their params with those of a camera that fits the world to the canvas, their kernels, and the
 * one render pass in which they are all drawn. `camera` replaces params of that camera, by key.
 */
export function layersFeature(
  name: string,
  scene: Scene,
  layers: readonly Layer[],
  camera: Layer['view'] = {},
): Feature {
  const parts = layers.map((layer, index) => layer.parts(scene, index === 0 ? '' : `_${index}`));
  const turns = scene.state.dims === 3 && !layers[0]!.ownCamera;
  const numbers: Record<string, Tunable> = Object.assign(
    // Forces that work in the plane of the view read these too.
    { orbitRate: 0.1, orbitPitch: turns ? 0.3 : 0 },
    ...layers.map(({ view }) => view),
    ...parts.map((each) => each.numbers),
    camera,
  );
  const colors = colorParams(parts.flatMap(({ paints = {} }) => Object.entries(paints)));
  const own = Object.entries(numbers).map(
    ([key, tunable]) => [key, formulaOf(`${possessive(name)} ${key}`, tunable)] as const,
  );
  const scalars = [...Object.entries(viewParams(scene)), ...own].map(([key, value]) => [key, numberParam(value)]);
  const row = (...value: number[]): ParamSource => ({ type: d.vec4f, value });
  return {
    entries: { src: { texture: d.texture2d(d.f32) } },
    // A relief's camera has y down.
    params: {
      ...Object.fromEntries(scalars),
      rowX: row(1, 0, 0, 0),
      rowY: row(0, -1, 0, 0),
      rowZ: row(0, 0, 1, 0),
      ...colors.params,
    },
    colorProps: colors.colorProps,
    needs: Object.values(numbers).flatMap((tunable) => needsOf(toValue(name, tunable))),
    steps(layout): StepSource[] {
      const built = [
        ...(scene.under ? [underlay(layout, scene.under)] : []),
        ...parts.map((each) => each.build(layout)),
      ];
      const turning = turns ? [driver(orbitDriver, { rate: Object.fromEntries(own)['orbitRate']! })] : [];
      const render = { target: OUTPUT, draws: built.flatMap(({ draws }) => draws) };
      return [
        { name: 'camera', stage: 'frame', kernel: fixedKernel('camera', layout, turning) },
        ...built.flatMap(({ steps }) => steps),
        { name: 'layers', stage: 'draw', kernel: fixedKernel('layers', layout, [render]) },
      ];
    },
  };
}

/** What other features draw under the agents. */
function underlay(layout: Layout, colorAt: NonNullable<Scene['under']>): LayerPasses {
  const place: Value<d.v2f> = { type: d.vec2f, label: 'pixel place', emit: () => 'uv * vec2f($.clock.aspect, 1.0)' };
  const color = colorAt(flatCamera().toWorld(place));
  if (!color) return { steps: [], draws: [] };
  const scope = new KernelScope('The fields', layout, 2);
  const result = scope.read(color);
  const { piece, before } = scope.piece('underlay');
  const code = piece.code + screenShader(`${scope.beforeSearch.join('\n  ')}\n  return ${result};`);
  return {
    steps: [{ name: 'underlay', stage: 'draw', kernel: fixedKernel('underlay', layout, before, scope.needs) }],
    draws: [{ source: { ...piece, code } }],
  };
}

function viewParams({ size, count }: Scene): Record<string, Formula> {
  const shift = (center: Formula, aim: Formula): Formula => ['-', center, ['*', aim, 'param.scale']];
  const middle = (side: Formula): Formula => (size.length === 2 ? ['/', side, 2] : ['??', 'param.pivot', 0]);
  return {
    bodyR: ['*', [usualBodyRadius, count], 'param.magnification'],
    magnification: 1,
    scale: ['*', [fittedScale, 'aspect', ...size], 'param.magnification'],
    viewScale: 'param.scale',
    viewX: shift(['*', 'aspect', 'param.centerX'], 'param.lookX'),
    viewY: shift('param.centerYv', 'param.lookY'),
    ...Object.fromEntries(size.map((side, axis) => [`look${'XYZ'[axis]}`, middle(side)])),
    centerX: 0.5,
    centerYv: 0.5,
    // The camera stands the same number of diagonals away from a world of any size.
    perspective: ['/', 1.15, ['hypot', ...size]],
    yaw: 0,
    orbitYaw: ['+', 'param.yaw', ['??', 'camera.yaw', 0]],
    zoom: 'param.scale',
    spacing: ['/', ['*', 4, 'param.bodyR'], 'param.scale'],
  };
}
