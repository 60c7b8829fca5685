import { d } from 'typegpu';
import { checkChoice, checkKeys, checkNumber, show } from '../../common/check.ts';
import { checkRawImage, isRawImage } from '../../common/image/raster.ts';
import { copyArgument } from '../../common/copy-argument.ts';
import type { Tunable } from '../../compiler/graph.ts';
import { driver } from '../../compiler/passes.ts';
import { bindSampler, bindUniform, uniform, upload } from '../../compiler/resources.ts';
import { derived, largestOf } from '../../compiler/value.ts';
import { cycle } from '../../parts/cycle.ts';
import { random } from '../../parts/random.ts';
import type { Look } from '../layer.ts';
import { QUAD_OPTIONS, quadLayer, quadSize, type QuadOptions, type Surface } from './quads.ts';
import { sheetDriver, type SpriteImage } from './sheet.driver.ts';

export interface SpritesOptions extends QuadOptions {
  /** A picture, or several to serve as frames. `color` multiplies it. */
  readonly image?: SpriteImage | readonly SpriteImage[];
  /** Cuts each picture into this many frames across and down. They are numbered row by row. */
  readonly sheet?: readonly [columns: number, rows: number];
  /** Which frame an agent shows, counted from 0 and round again. Default: one of its own, by chance. */
  readonly frame?: Tunable;
  /** Frames per second by which it moves on from there. Default 0. */
  readonly frameRate?: Tunable;
  /** What is drawn if there is no image. Default `'dot'`. */
  readonly shape?: 'dot' | 'square' | 'glow';
}

/** The layers that a texture may have on every GPU. */
const MOST_FRAMES = 256;

const TEXELS_PER_PIXEL = 'max(0.5 * max(pixel.x * $.extent.texels.x, pixel.y * $.extent.texels.y), 1e-6)';

/**
 * Most sizes read one mipmap, at 1.2 to 2 texels a pixel, which is crisp and takes half the reads of a blend of two.
 * Only a short stretch blends into the next, so that a sprite which grows shows no step.
 */
const MIPMAP = `
fn mipmapFor(texelsPerPixel: f32) -> f32 {
  let level = max(log2(texelsPerPixel) - 0.3, 0.0);
  return floor(level) + saturate(4.0 * fract(level) - 3.0);
}`;

const SHAPES = {
  dot: 'saturate((1.0 - length(in.at)) / max(length(pixel * in.at) / max(length(in.at), 1e-6), 1e-6) + 0.5)',
  square: '1.0',
  glow: 'max(exp(-4.5 * dot(in.at, in.at)) - 0.011, 0.0)',
};

/**
 * A picture for each agent: an image, an SVG or an SVG path, an emoji, or a sheet of frames.
 *
 * @example
 * sprites({ image: '🍂', size: '24px', spin: 1, tumble: 3 })
 */
export function sprites(options: SpritesOptions = {}): Look {
  checkKeys('sprites', 'option', options, [...QUAD_OPTIONS, 'image', 'sheet', 'frame', 'frameRate', 'shape']);
  const { image, frameRate = 0 } = options;
  const sheet = copyArgument(options.sheet) ?? ([1, 1] as const);
  if (image === undefined) {
    const unused = ['sheet', 'frame', 'frameRate'].find((key) => key in options);
    if (unused) throw new TypeError(`sprites' ${unused} needs an image.`);
    const shape = checkChoice("sprites' shape", options.shape ?? 'dot', ['dot', 'square', 'glow'] as const);
    return quadLayer('sprites', options, () => ({
      usualColor: '#8ec5ff',
      values: [],
      shade: () => ({ color: SHAPES[shape] }),
    }));
  }
  if (options.shape) throw new TypeError('sprites has both an image and a shape. Give one.');
  const images = [image].flat().map(checkImage);
  if (sheet?.length !== 2) throw new TypeError(`sprites' sheet is ${show(sheet)}. Give [columns, rows].`);
  for (const side of sheet) checkNumber("A side of sprites' sheet", side, { min: 1, integer: true });
  const frames = checkNumber("The number of sprites' frames", images.length * sheet[0] * sheet[1], {
    min: 1,
    max: MOST_FRAMES,
  });

  const start = options.frame ?? derived([random('frame')], (luck) => `${luck} * ${frames}.0`);
  const played =
    frameRate === 0
      ? 0
      : cycle(derived([frameRate], (rate) => `f32(${rate}) / ${frames}.0`, undefined, "sprites' frameRate"));
  const frame = derived(
    [start, played],
    (from, phase) => `floor(f32(${from}) + ${phase} * ${frames}.0)`,
    undefined,
    "sprites' frame",
  );
  const size = largestOf(quadSize('sprites', options)) ?? null;

  return quadLayer('sprites', options, (): Surface => {
    // The driver's `Config` says what these are.
    const Extent = d.struct({ share: d.vec2f, texels: d.vec2f, ink: d.vec2f, out: d.f32 }).$name('SpriteExtent');
    const [texture, extent] = [upload('sprite frames'), uniform('sprite extent', Extent)];
    const before = [driver(sheetDriver, { images, sheet, size, texture, extent })];
    return {
      usualColor: 'white',
      values: frames > 1 ? [frame] : [],
      extent(scope) {
        scope.attachments.set('frames', () => ({ bindings: { extent: bindUniform(extent) }, before }));
        return '$.extent.share';
      },
      shade: () => ({
        bindings: {
          frames: { entry: { texture: d.texture2dArray(d.f32) }, resource: texture },
          smoothly: bindSampler(),
          extent: bindUniform(extent),
        },
        level: `mipmapFor(${TEXELS_PER_PIXEL})`,
        // The quad is trimmed to the ink, and to the texel and a half of that mipmap by which filtering spreads it.
        reach: '$.extent.ink + 3.0 * exp2(ceil(level)) / $.extent.texels',
        // The smallest mipmaps spread the ink into the quad's corners.
        radius: 'max($.extent.out + 0.5 * max(pixel.x, pixel.y), saturate(max(pixel.x, pixel.y)) * length(reach))',
        code: MIPMAP,
        color: `textureSampleLevel($.frames, $.smoothly, in.at * 0.5 + 0.5, ${frames > 1 ? `(i32(in.value0.x) % ${frames} + ${frames}) % ${frames}` : 0}, in.detail.z)`,
      }),
    };
  });
}

function checkImage(image: SpriteImage): SpriteImage {
  if (isRawImage(image)) {
    checkRawImage(image);
    // A copy, so that a later change to the caller's array does not show.
    return { width: image.width, height: image.height, data: Uint8ClampedArray.from(image.data) };
  }
  if (typeof image === 'string' && image.trim()) return image;
  if ('emit' in Object(image))
    throw new TypeError(
      "sprites' image cannot be a prop or a part. Give an array of images, and pick one with `frame`.",
    );
  if (typeof image === 'object' && image !== null && !('createView' in image)) {
    if (Object.getPrototypeOf(image) !== Object.prototype) return image;
    if ('path' in image) {
      checkKeys("sprites' image", 'option', image, ['path', 'viewBox']);
      const { path, viewBox = [0, 0, 24, 24] } = image;
      if (
        typeof path === 'string' &&
        /^\s*m/i.test(path) &&
        viewBox.length === 4 &&
        viewBox.every(Number.isFinite) &&
        viewBox[2] > 0 &&
        viewBox[3] > 0
      )
        return { path, viewBox: [...viewBox] };
      throw new TypeError(
        `sprites' path is ${show(path)} in ${show(viewBox)}. Give SVG path data, which starts with M, and [x, y, width, height].`,
      );
    }
  }
  throw new TypeError(
    `sprites' image is ${show(image)}. Give a URL, an SVG, an emoji, { path }, an image, a canvas or { width, height, data }.`,
  );
}
