import { checkNumber } from '../../common/check.ts';
import type { ImageSource } from '../../common/image/decode.ts';
import { outlineOf, type Outline } from './distance-field.ts';
import { checkText, USUAL_FONT } from './check-text.ts';
import { followText } from './fonts.ts';
import { imagePixels, maskOf, textPixels } from './mask.ts';
import type { RawImage } from '../../common/image/raster.ts';

export interface OutlineFit {
  /** The box that the ink is scaled to fit, in shape units. Default 1 by 1. */
  readonly width?: number;
  readonly height?: number;
  /** Texels along a side of the distance field. Default 512. */
  readonly size?: number;
}

/**
 * The outline of some text, which may have several lines. `font` is a CSS font, whose size is ignored. It needs a browser.
 * The outline follows the page's fonts and language, so read its members in each frame. If `canvas` is given, that page is
 * the document that it is in, such as a frame's.
 */
export async function textOutline(
  text: string,
  options: OutlineFit & { readonly font?: string | undefined; readonly canvas?: HTMLCanvasElement | undefined } = {},
): Promise<Outline> {
  const { font = USUAL_FONT, canvas } = options;
  checkText(text, font);
  const latest = await followText(text, font, canvas, (pen) => fitted(textPixels(text, pen), options));
  return {
    get distances() {
      return latest().distances;
    },
    get halfSize() {
      return latest().halfSize;
    },
  };
}

/** The outline of a picture's opaque parts or, if it is all opaque, of whatever differs from its border. */
export async function imageOutline(source: ImageSource | RawImage, options: OutlineFit = {}): Promise<Outline> {
  return fitted(await imagePixels(source), options);
}

function fitted(pixels: RawImage, { width = 1, height = 1, size = 512 }: OutlineFit): Outline {
  checkNumber("An outline's size", size, { min: 16, max: 2048, integer: true });
  for (const side of [width, height]) checkNumber("A side of an outline's box", side, { min: 1e-3 });
  return outlineOf(maskOf(pixels), size, width, height);
}
