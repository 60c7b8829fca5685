import { show } from '../common/check.ts';
import type { Size } from '../common/frame.ts';
import {
  context2d,
  decode,
  hasFrame,
  readingPixels,
  sizeOf,
  type Decoded,
  type ImageSource,
} from '../common/image/decode.ts';
import { checkRawImage, isRawImage, premultiplied, type RawImage } from '../common/image/raster.ts';
import type { ChildFit } from './child.ts';
import type { Engine } from './engine.ts';
import { fitSize } from './extent.ts';
import { Blit } from './gpu/blit.ts';
import type { Slot } from './gpu/pass.ts';
import type { Recorder } from './gpu/recorder.ts';
import { sizedTexture, type SizedTexture } from './gpu/texture.ts';

/** The long side at which an SVG is drawn. */
const SVG_SIDE = 2048;

/** What a child is drawn by. */
export interface Painter {
  /** Set if it is a simulation. */
  readonly engine?: Engine;
  tick?(): void;
  /** Brings `target` up to date. `blank` says that it holds nothing of this child yet. */
  paint(target: GPUTexture, lag: number, blank: boolean): void;
  destroy(): void;
}

/** A picture on the GPU, premultiplied. One with `refresh` can change by itself. */
interface Picture {
  readonly view: Slot<GPUTextureView>;
  readonly size: Size;
  refresh?(): void;
  destroy(): void;
}

export async function pictureChild(
  recorder: Recorder,
  source: ImageSource | RawImage | GPUTexture,
  fit: ChildFit,
): Promise<Painter> {
  const picture = await openPicture(recorder, source);
  const blit = new Blit(recorder, picture, 'rgba8unorm');
  await blit.pass.pipeline().compile();

  let paintedIn = -1;
  return {
    paint(target, _lag, blank) {
      if (!blank && (!picture.refresh || paintedIn === recorder.submits)) return;
      picture.refresh?.();
      const [width, height] = picture.size;
      const wider = target.width / target.height / (width / height);
      const zoom = fit === 'cover' ? Math.max(wider, 1) : Math.min(wider, 1);
      if (fit === 'fill') blit.draw(target);
      else blit.draw(target, wider / zoom, 1 / zoom);
      paintedIn = recorder.submits;
    },
    destroy: () => picture.destroy(),
  };
}

async function openPicture(recorder: Recorder, source: ImageSource | RawImage | GPUTexture): Promise<Picture> {
  const isObject = typeof source === 'object' && source !== null;
  if (isObject && 'createView' in source) return texturePicture(source);
  if (isRawImage(source)) {
    checkRawImage(source);
    const { width, height, data } = premultiplied(source, recorder.device.limits.maxTextureDimension2D);
    const held = pictureTexture(recorder);
    held.resize([width, height]);
    recorder.device.queue.writeTexture({ texture: held.texture() }, data, { bytesPerRow: width * 4 }, [width, height]);
    return held;
  }
  const known = isObject
    ? Object.getPrototypeOf(source) !== Object.prototype && !('length' in source)
    : typeof source === 'string';
  if (known) return drawablePicture(recorder, await decode(source));
  throw new TypeError(
    `The child is ${show(source)}. Give a URL, an image, a video, a canvas, { width, height, data }, a GPUTexture or a definition.`,
  );
}

function pictureTexture(recorder: Recorder): SizedTexture {
  return sizedTexture(recorder, 'child', 'rgba8unorm', GPUTextureUsage.COPY_DST);
}

function texturePicture(texture: GPUTexture): Picture {
  const { usage, format, dimension, depthOrArrayLayers, sampleCount, width, height } = texture;
  const filterable = !/int|32float|depth|stencil/.test(format);
  if (
    !(usage & GPUTextureUsage.TEXTURE_BINDING) ||
    !filterable ||
    dimension !== '2d' ||
    depthOrArrayLayers * sampleCount > 1
  ) {
    throw new TypeError(
      `This ${format} texture cannot be a child. Give a plain 2D one with TEXTURE_BINDING usage, such as rgba8unorm or rgba16float.`,
    );
  }
  const view = texture.createView();
  return { view: () => view, size: [width, height], refresh() {}, destroy() {} };
}

function drawablePicture(recorder: Recorder, { drawable, scalable }: Decoded): Picture {
  const held = pictureTexture(recorder);
  const { queue, limits } = recorder.device;
  const live = 'videoWidth' in drawable || 'getContext' in drawable;
  // Browsers differ in whether a direct copy of an <img> heeds its orientation; drawing always does.
  let copiesDirectly = !('naturalWidth' in drawable);
  let scaler: OffscreenCanvasRenderingContext2D | undefined;

  function upload(): void {
    const own = sizeOf(drawable);
    // A video that is seeking or loading, or a collapsed canvas, keeps its last picture.
    if (own.includes(0) || ('videoWidth' in drawable && !hasFrame(drawable))) return;
    const enlarge = scalable ? Math.max(Math.floor(SVG_SIDE / Math.max(...own)), 1) : 1;
    const [width, height] = fitSize([own[0] * enlarge, own[1] * enlarge], Infinity, limits.maxTextureDimension2D);
    held.resize([width, height]);
    const direct = copiesDirectly && width === own[0] && height === own[1];
    if (!direct) {
      if (scaler?.canvas.width !== width || scaler.canvas.height !== height) scaler = context2d(width, height);
      scaler.clearRect(0, 0, width, height);
      scaler.drawImage(drawable, 0, 0, width, height);
      // Refuses a foreign picture before WebGPU does, which would also log a misleading warning.
      readingPixels(() => scaler!.getImageData(0, 0, 1, 1));
    }
    const source = direct ? drawable : scaler!.canvas;
    const destination = { texture: held.texture(), premultipliedAlpha: true };
    try {
      readingPixels(() => queue.copyExternalImageToTexture({ source }, destination, [width, height]));
    } catch (error) {
      // Firefox copies no video or VideoFrame, but does draw them.
      if (!direct || !(error instanceof TypeError)) throw error;
      copiesDirectly = false;
      upload();
    }
    if (!live) scaler = undefined;
  }

  try {
    upload();
  } catch (error) {
    held.destroy();
    throw error;
  }
  return live ? Object.assign(held, { refresh: upload }) : held;
}
