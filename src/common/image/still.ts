import { context2d, decode, sizeOf, type ImageSource } from './decode.ts';
import { isMarkup } from './markup.ts';
import { checkRawImage, isRawImage, type RawImage } from './raster.ts';

/** An address or a file that CSS can show for a picture. */
export async function stillOf(source: ImageSource | RawImage): Promise<string | Blob> {
  // An SVG may need repair, which `decode` does.
  if (
    (typeof source === 'string' && isMarkup(source)) ||
    (source instanceof Blob && source.type.startsWith('image/svg'))
  )
    return stillOf((await decode(source)).drawable);
  if (source instanceof Blob) return source;
  if (typeof source === 'string' || source instanceof URL) return String(source).trim();
  if ('naturalWidth' in source) return source.currentSrc || source.src;
  return (await painted(source)).canvas.convertToBlob();
}

async function painted(source: ImageSource | RawImage): Promise<OffscreenCanvasRenderingContext2D> {
  if (isRawImage(source)) {
    checkRawImage(source);
    const context = context2d(source.width, source.height);
    context.putImageData(new ImageData(Uint8ClampedArray.from(source.data), source.width), 0, 0);
    return context;
  }
  const { drawable } = await decode(source);
  const context = context2d(...sizeOf(drawable));
  context.drawImage(drawable, 0, 0);
  return context;
}
