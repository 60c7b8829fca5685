import { show } from '../../common/check.ts';
import { isMarkup } from '../../common/image/markup.ts';
import type { LoadContext } from '../../common/props.ts';
import { warnOnce } from '../../common/warn.ts';
import { followText } from '../../parts/shapes/fonts.ts';
import { imagePixels, textPixels } from '../../parts/shapes/mask.ts';
import { pictureFigure } from './picture.driver.ts';
import type { Figure } from './places.driver.ts';
import { cloud, listFigure, surfaceFigure } from './points.driver.ts';
import type { CheckedShape } from './shapes.driver.ts';

/** What a prop that holds shapes gives once they have loaded. */
export interface LoadedShapes {
  /** Each gives a shape's figure. That of words changes with the page's fonts. */
  readonly figures: readonly (() => Figure)[];
}

/** It never rejects: a shape that fails is reported, and a cloud takes its place. */
export async function loadShapes(shapes: readonly CheckedShape[], place?: LoadContext): Promise<LoadedShapes> {
  const figures = shapes.map((shape) =>
    figureOf(shape, place?.canvas).catch((error: unknown) => {
      const given = 'text' in shape ? shape.text : 'image' in shape ? shape.image : undefined;
      const name = typeof given === 'string' && !isMarkup(given) ? `the shape ${show(given)}` : 'one of its shapes';
      warnOnce(`A formation shows a cloud in place of ${name}. ${(error as Error).message}`);
      return always(cloud());
    }),
  );
  return { figures: await Promise.all(figures) };
}

const always = (figure: Figure) => (): Figure => figure;

async function figureOf(shape: CheckedShape, canvas: HTMLCanvasElement | undefined): Promise<() => Figure> {
  if ('points' in shape) return always(listFigure(shape.points, shape.colors));
  if ('surface' in shape) return always(surfaceFigure(shape.surface));
  if ('image' in shape) return always(pictureFigure(await imagePixels(shape.image), false));
  return followText(shape.text, shape.font, canvas, (pen) => pictureFigure(textPixels(shape.text, pen), true));
}
