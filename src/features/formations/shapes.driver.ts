import { checkKeys, show } from '../../common/check.ts';
import type { ImageSource } from '../../common/image/decode.ts';
import { isMarkup } from '../../common/image/markup.ts';
import { checkRawImage, isRawImage, type RawImage } from '../../common/image/raster.ts';
import { isPlain } from '../../common/json.ts';
import { checkText, USUAL_FONT } from '../../parts/shapes/check-text.ts';
import type { Surface } from './points.driver.ts';
import { toTriples, type Triples } from './triples.ts';

/**
 * Words, a picture or points. A string is a picture if it is the text of an SVG or looks like the address of an image,
 * and otherwise words. A function gives the points of a surface.
 */
export type Shape =
  | ImageSource
  | RawImage
  | { readonly text: string; readonly font?: string }
  | Triples
  | { readonly points: Triples; readonly colors?: Triples }
  | Surface;

/** A shape that has been checked and copied. */
export type CheckedShape =
  | { readonly text: string; readonly font: string }
  | { readonly image: ImageSource | RawImage }
  | { readonly points: Float32Array; readonly colors: Float32Array | undefined }
  | { readonly surface: Surface };

export const MAX_SHAPES = 32;

const ADDRESS = /^(data:image\/|blob:)|^(?=\S+$)((https?:\/\/|\.{0,2}\/).|.+\.(svg|png|jpe?g|webp|avif|gif)([?#]|$))/i;

/** An array is a list of shapes, unless it starts with a number or with one point. */
export function isShapeList(given: unknown): given is readonly unknown[] {
  if (!Array.isArray(given)) return false;
  const [first] = given as readonly (ArrayLike<unknown> | number | null)[];
  return typeof first !== 'number' && !(typeof first?.[0] === 'number' && first.length <= 3);
}

/** A shape or a list of them. Null and blank words stand for no shape. */
export function checkShapes(given: unknown): CheckedShape[] {
  const list = isShapeList(given) ? given : [given];
  checkShapeCount(list.length);
  return list.flatMap((shape) => (isBlank(shape) ? [] : checkShape(shape)));
}

export const isBlank = (shape: unknown): boolean => shape === null || (typeof shape === 'string' && !shape.trim());

export function checkShapeCount(count: number): void {
  if (count > MAX_SHAPES) throw new RangeError(`A formation has ${show(count)} shapes. Give at most ${MAX_SHAPES}.`);
}

export function checkShape(shape: unknown): CheckedShape {
  if (typeof shape === 'string')
    return isMarkup(shape) && /<svg\b/i.test(shape) ? { image: shape } : checkString(shape);
  if (typeof shape === 'function') return { surface: shape as Surface };
  if (Array.isArray(shape) || ArrayBuffer.isView(shape)) return checkShape({ points: shape });
  if (isRawImage(shape)) {
    checkRawImage(shape);
    return { image: { width: shape.width, height: shape.height, data: Uint8ClampedArray.from(shape.data) } };
  }
  if (isPlain(shape) && 'text' in shape) {
    checkKeys('A shape of text', 'option', shape, ['text', 'font']);
    const { text, font = USUAL_FONT } = shape as { text: string; font?: string };
    checkText(text, font);
    return { text, font };
  }
  if (isPlain(shape) && 'points' in shape) {
    checkKeys('A shape of points', 'option', shape, ['points', 'colors']);
    const given = shape as { points: Triples; colors?: Triples };
    const [points, colors] = [toTriples('points', given.points), given.colors && toTriples('colors', given.colors)];
    if (!colors || (colors.length === points.length && colors.every((level) => level >= 0 && level <= 1)))
      return { points, colors };
    throw new RangeError("A shape's colors must be one [red, green, blue] for each point, from 0 to 1.");
  }
  if (isImageSource(shape)) return { image: shape };
  throw new TypeError(`A shape is ${show(shape)}. Give words, an image or its URL, or points such as [[0, 1, 0]].`);
}

/** Something that a canvas can draw, a file or a URL. */
const isImageSource = (given: unknown): given is ImageSource =>
  !isPlain(given) && ['width', 'displayWidth', 'size', 'href'].some((key) => key in Object(given));

function checkString(text: string): CheckedShape {
  return ADDRESS.test(text.trim()) ? { image: text.trim() } : checkShape({ text });
}
