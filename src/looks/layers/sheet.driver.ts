import { shorten } from '../../common/check.ts';
import { warnOnce } from '../../common/warn.ts';
import { context2d, decode, readingPixels, sizeOf, type ImageSource } from '../../common/image/decode.ts';
import { isRawImage, type RawImage } from '../../common/image/raster.ts';
import type { Formula } from '../../program/formula.ts';
import type { Resource } from '../../program/program.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import { cutFrame, inkReach, mipmaps } from './frames.driver.ts';
import { external } from '../../runtime/externals.ts';

/** A URL, the text of an SVG, an emoji, SVG path data in its `viewBox` (default 24×24), a picture of the page, or pixels. */
export type SpriteImage =
  | ImageSource
  | RawImage
  | { readonly path: string; readonly viewBox?: readonly [x: number, y: number, width: number, height: number] };

interface Config {
  readonly images: readonly SpriteImage[];
  readonly sheet: readonly [number, number];
  /** The largest sprite in canvas heights, if the CPU knows it. */
  readonly size: Formula | null;
  readonly texture: Resource;
  /**
   * Three pairs: the share of a sprite's size that the frames' width and height take, which is zero while there are none;
   * those sides in texels; and how far the ink reaches from the middle, from 0 to 1. Then its reach in any direction.
   */
  readonly extent: Resource;
}

/** A loaded picture, which gives its pixels at about the size asked for if it can. */
interface Art {
  readonly width: number;
  readonly height: number;
  pixels(scale: number): RawImage;
}

/** A frame's longer side in texels, and the most texels in all the frames. */
const SIDE = { least: 32, usual: 512, most: 2048 };
const MOST_TEXELS = 2 ** 23;
const EMOJI = /^[\p{Extended_Pictographic}\p{Emoji_Component}]{1,16}$/u;

/** Loads the sprites' pictures, and draws them again whenever the sprites outgrow them. */
export function sheetDriver(context: DriverContext, { images, sheet, size, texture, extent }: Config): Driver {
  const [columns, rows] = sheet;
  const wanted = context.inputs.watch(size === null ? SIDE.usual : ['*', ['*', size, 'outputHeight'], 1.5]);
  const most = Math.min(SIDE.most, 2 ** Math.floor(Math.log2(MOST_TEXELS / (images.length * columns * rows)) / 2));
  let art: readonly (Art | undefined)[] = images.map(() => undefined);
  let side = 0;
  let uploaded: unknown;

  function upload(): void {
    const loaded = art.flatMap((each) => each ?? []);
    // All frames share one shape, which is the least that holds each of them at full size.
    const shares = loaded.map(({ width, height }) => {
      const longer = Math.max(width / columns, height / rows);
      return [width / columns / longer, height / rows / longer] as const;
    });
    const shape = [0, 1].map((axis) => Math.max(0, ...shares.map((each) => each[axis]!)));
    const [width, height] = shape.map((share) => 2 ** Math.max(Math.round(Math.log2(share * side)), 0)) as [
      number,
      number,
    ];
    const frames = art.flatMap((each) => {
      const pixels = each?.pixels(side / Math.max(each.width / columns, each.height / rows));
      const share = each && shares[loaded.indexOf(each)]!;
      return Array.from({ length: columns * rows }, (_, frame) =>
        pixels && share
          ? cutFrame(pixels, sheet, frame, [share[0] / shape[0]!, share[1] / shape[1]!], [width, height])
          : new Uint8Array(width * height * 4),
      );
    });
    const slot = external(context, texture.key);
    slot.writeLayers(
      [width, height],
      frames.map((frame) => mipmaps(frame, width, height)),
    );
    uploaded = slot.current;
    context.uniform(extent.key).f32.set([...shape, width, height, ...inkReach(frames, width, height)]);
    context.uniform(extent.key).changed();
  }

  const report = (error: unknown): undefined => {
    warnOnce(`sprites cannot draw an image. ${(error as Error).message}`);
  };
  return {
    ready: Promise.all(images.map((image) => open(image).catch(report))).then((opened) => {
      art = opened;
      uploaded = undefined;
    }),
    run() {
      wanted.update();
      const needed = Math.min(2 ** Math.ceil(Math.log2(Math.max(wanted.value || 0, SIDE.least))), most);
      if (needed <= side && uploaded && uploaded === external(context, texture.key).current) return;
      side = Math.max(side, needed);
      upload();
    },
  };
}

async function open(image: SpriteImage): Promise<Art> {
  if (isRawImage(image)) {
    let alpha = 3;
    while (image.data[alpha] === 0) alpha += 4;
    if (alpha >= image.data.length) throw new Error('Its pixels are all transparent.');
    return { width: image.width, height: image.height, pixels: () => image };
  }
  if (typeof image === 'object' && 'path' in image) {
    const [x, y, width, height] = image.viewBox!;
    return drawn(width, height, `The path "${shorten(image.path)}"`, (pen) => {
      pen.translate(-x, -y);
      // oxlint-disable-next-line unicorn/no-array-fill-with-reference-type -- It is a canvas, and no array.
      pen.fill(new Path2D(image.path));
    });
  }
  if (typeof image === 'string' && EMOJI.test(image)) {
    const font = '100px "Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif';
    const box = Object.assign(context2d(1, 1), { font }).measureText(image);
    const [left, top] = [box.actualBoundingBoxLeft + 2, box.actualBoundingBoxAscent + 2];
    return drawn(left + box.actualBoundingBoxRight + 2, top + box.actualBoundingBoxDescent + 2, image, (pen) =>
      Object.assign(pen, { font }).fillText(image, left, top),
    );
  }
  const { drawable } = await decode(image);
  const [width, height] = sizeOf(drawable);
  // The caller may close a bitmap or redraw a canvas, so all but an <img> are read at once.
  const art = drawn(width, height, 'The image', (pen) => pen.drawImage(drawable, 0, 0, width, height));
  if ('naturalWidth' in drawable) return art;
  const pixels = art.pixels(Math.min(1, (2 * SIDE.most) / Math.max(width, height)));
  return { width, height, pixels: () => pixels };
}

/** It is drawn once now, small, so that a picture which is empty or cannot be read is reported as it loads. */
function drawn(
  width: number,
  height: number,
  what: string,
  draw: (pen: OffscreenCanvasRenderingContext2D) => void,
): Art {
  function pixels(scale: number): ImageData {
    const [across, down] = [Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1)];
    const pen = Object.assign(context2d(across, down), { fillStyle: 'white' });
    pen.scale(across / width, down / height);
    draw(pen);
    return readingPixels(() => pen.getImageData(0, 0, across, down));
  }
  if (width * height > 0 && pixels(128 / Math.max(width, height)).data.some((value) => value > 0))
    return { width, height, pixels };
  throw new Error(`${what} is empty. Check that it draws something inside its bounds.`);
}
