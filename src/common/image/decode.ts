import { show } from '../check.ts';
import { isMarkup } from './markup.ts';
import { htmlToSvg, svgUrl } from './svg.ts';

/** Something that a 2D canvas can draw. */
export type Drawable =
  | HTMLImageElement
  | HTMLVideoElement
  | HTMLCanvasElement
  | OffscreenCanvas
  | ImageBitmap
  | VideoFrame;
/** A drawable, a file, a URL, or the text of an SVG. */
export type ImageSource = Drawable | Blob | URL | string;

export interface Decoded {
  readonly drawable: Drawable;
  /** An SVG, which is as sharp at any size. */
  readonly scalable: boolean;
}

/** A drawable's own size in pixels. An SVG with none is 300×150, as in a page. */
export function sizeOf(drawable: Drawable): [number, number] {
  if ('videoWidth' in drawable) return [drawable.videoWidth, drawable.videoHeight];
  if ('displayWidth' in drawable) return [drawable.displayWidth, drawable.displayHeight];
  if ('naturalWidth' in drawable) return [drawable.naturalWidth || 300, drawable.naturalHeight || 150];
  return [drawable.width, drawable.height];
}

/** Waits until a source can be drawn. The browser decodes it, so orientation and colour are as in an `<img>`. */
export async function decode(source: ImageSource): Promise<Decoded> {
  if (source instanceof Blob) return decodeBlob(source);
  if (typeof source === 'string') return isMarkup(source) ? decodeSvg(source) : decodeUrl(source);
  if (source instanceof URL) return decodeUrl(source.href);
  if ('naturalWidth' in source) {
    await source.decode().catch((cause: unknown) => failToLoad(source.src, cause));
    return { drawable: source, scalable: isSvg(source.currentSrc) };
  }
  if ('videoWidth' in source) await firstFrame(source);
  return { drawable: source, scalable: false };
}

export function context2d(
  width: number,
  height: number,
  scope: typeof globalThis = globalThis,
): OffscreenCanvasRenderingContext2D {
  if (typeof OffscreenCanvas === 'undefined') {
    throw new Error('Drawing text and images needs a browser. Elsewhere, give the pixels as { width, height, data }.');
  }
  const context = new scope.OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingQuality = 'high';
  return context;
}

/** Runs `read`, and explains the error if the browser refuses to read another site's pixels. */
export function readingPixels<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    if ((cause as Error).name !== 'SecurityError') throw cause;
    throw new Error(
      'This picture is from another origin, so it cannot be read. Serve it with CORS, and set crossOrigin on its element.',
      { cause },
    );
  }
}

const isSvg = (url: string): boolean => /^data:image\/svg|\.svgz?([?#]|$)/i.test(url);

/** The HTML parser comes second, because a page that requires Trusted Types forbids it. */
async function decodeSvg(text: string): Promise<Decoded> {
  if (typeof Image === 'undefined')
    throw new Error('Decoding an SVG needs a browser page. Elsewhere, give the pixels as { width, height, data }.');
  return decodeUrl(svgUrl(text)).catch(() => decodeUrl(svgUrl(htmlToSvg(text))));
}

async function decodeUrl(url: string): Promise<Decoded> {
  if (typeof Image !== 'undefined') return decode(Object.assign(new Image(), { crossOrigin: 'anonymous', src: url }));
  needBrowser();
  const response = await fetch(url).catch((cause: unknown) => failToLoad(url, cause));
  return response.ok ? decodeBlob(await response.blob()) : failToLoad(url, response.status);
}

async function decodeBlob(blob: Blob): Promise<Decoded> {
  needBrowser();
  if (blob.type.startsWith('image/svg') && typeof Image !== 'undefined') return decodeSvg(await blob.text());
  const drawable = await createImageBitmap(blob).catch((cause: unknown) => {
    throw new Error(
      `This file (${blob.type || 'of no type'}) is not an image that can be decoded here. Give a PNG, JPEG or WebP.`,
      { cause },
    );
  });
  return { drawable, scalable: false };
}

function needBrowser(): void {
  if (typeof createImageBitmap !== 'undefined') return;
  throw new Error('Decoding an image needs a browser. Elsewhere, give the pixels as { width, height, data }.');
}

function failToLoad(url: string, cause: unknown): never {
  const fix = /^(data|blob):/.test(url)
    ? "it is a whole image, and that the page's content security policy allows it"
    : 'it exists, that it is an image, and that another origin serves it with CORS';
  throw new Error(`The image ${show(url)} did not load. Check that ${fix}.`, { cause });
}

const FRAME_WAIT_MS = 10_000;
const FRAME_POLL_MS = 20;

async function firstFrame(video: HTMLVideoElement): Promise<void> {
  const waiting = new AbortController();
  while (!video.error && video.readyState < video.HAVE_CURRENT_DATA) {
    await new Promise((wake) => {
      for (const event of ['loadeddata', 'seeked', 'error'])
        video.addEventListener(event, wake, { signal: waiting.signal });
    });
  }
  waiting.abort();
  if (video.error || !video.videoWidth)
    throw new Error(
      `The video did not load (${video.error?.message || 'it has no picture'}). Check its address and format.`,
    );
  // This polls, since no event reliably tells of the frame.
  for (let waited = 0; waited < FRAME_WAIT_MS && !hasFrame(video); waited += FRAME_POLL_MS)
    await new Promise((wake) => setTimeout(wake, FRAME_POLL_MS));
}

/** Whether a video has a frame to copy now. If it is only idle, it is asked for one. */
export function hasFrame(video: HTMLVideoElement): boolean {
  if (video.readyState < video.HAVE_CURRENT_DATA) return false;
  try {
    new VideoFrame(video).close();
    return true;
  } catch (error) {
    // Chromium calls an unplayed video ready, but decodes no frame of it before this.
    video.requestVideoFrameCallback?.(() => {});
    // Another origin's video, or a browser with no VideoFrame, fails in another way. Its readyState is trusted.
    return (error as Error).name !== 'InvalidStateError';
  }
}
