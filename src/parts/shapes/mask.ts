import { context2d, decode, readingPixels, sizeOf, type ImageSource } from '../../common/image/decode.ts';
import { checkRawImage, isRawImage, type RawImage } from '../../common/image/raster.ts';
import type { Pen } from './fonts.ts';

/** How much of each pixel is inside a shape, from 0 to 1. */
export interface Mask {
  readonly width: number;
  readonly height: number;
  readonly coverage: Float32Array;
}

/** Masks are drawn about this large: twice the field made from them. */
const SIDE = 1024;

/** Lines of text in black, centred, in the fonts that have loaded so far. */
export function textPixels(text: string, pen: Pen): RawImage {
  const ruler = pen(1, 1);
  const lines = text.split(/\r?\n/);
  const measures = lines.map((line) => ruler.measureText(line));
  const lineHeight = measures[0]!.fontBoundingBoxAscent + measures[0]!.fontBoundingBoxDescent;
  const [width, height] = [
    Math.max(...measures.map((measure) => measure.width)) + lineHeight,
    (lines.length + 1) * lineHeight,
  ];
  const scale = SIDE / Math.max(width, height);
  const context = pen(Math.ceil(width * scale), Math.ceil(height * scale));
  context.scale(scale, scale);
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle' });
  lines.forEach((line, index) => context.fillText(line, width / 2, (index + 1) * lineHeight));
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

export async function imagePixels(source: ImageSource | RawImage): Promise<RawImage> {
  if (isRawImage(source)) {
    checkRawImage(source);
    return source;
  }
  const { drawable } = await decode(source);
  const size = sizeOf(drawable);
  const [width, height] = size.map((side) => Math.max(Math.round((side * SIDE) / Math.max(...size)), 1)) as [
    number,
    number,
  ];
  const context = context2d(width, height);
  context.drawImage(drawable, 0, 0, width, height);
  return readingPixels(() => context.getImageData(0, 0, width, height));
}

/** The pixels along a picture's edges, and their median red, green and blue. */
export function borderOf({ width, height, data }: RawImage): { border: number[]; paper: number[] } {
  const border: number[] = [];
  for (let x = 0; x < width; x++) border.push(x, (height - 1) * width + x);
  for (let y = 0; y < height; y++) border.push(y * width, y * width + width - 1);
  const paper = [0, 1, 2].map(
    (channel) => border.map((pixel) => data[pixel * 4 + channel]!).toSorted((a, b) => a - b)[border.length >> 1]!,
  );
  return { border, paper };
}

/** The opaque parts; or, in a picture with no transparency, whatever differs from the colour of its border. */
export function maskOf({ width, height, data }: RawImage): Mask {
  const coverage = new Float32Array(width * height).map((_, pixel) => data[pixel * 4 + 3]! / 255);
  if (coverage.every((alpha) => alpha > 0.5)) {
    const { paper } = borderOf({ width, height, data });
    for (let pixel = 0; pixel < coverage.length; pixel++) {
      const apart = (channel: number): number => Math.abs(data[pixel * 4 + channel]! - paper[channel]!);
      coverage[pixel] = Math.max(apart(0), apart(1), apart(2));
    }
  }
  const strongest = coverage.reduce((most, value) => Math.max(most, value), 0);
  return { width, height, coverage: coverage.map((value) => value / (strongest || 1)) };
}
