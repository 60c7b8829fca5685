import { stillOf } from '../common/image/still.ts';
import type { ChildFit, ChildSource } from './child.ts';

/**
 * Shows a still picture in place of an effect, until `signal` aborts. It is the canvas's CSS background, since a
 * canvas keeps one kind of context for life, and WebGPU may have taken it or may need it again.
 */
export async function showFallback(
  { style }: HTMLCanvasElement,
  source: ChildSource | null,
  fit: ChildFit,
  signal: AbortSignal,
): Promise<void> {
  const picture = await addressOrFile(source);
  if (!picture || signal.aborted) return;
  const url = picture instanceof Blob ? URL.createObjectURL(picture) : picture;
  const background = {
    backgroundImage: `url(${JSON.stringify(url)})`,
    backgroundSize: fit === 'fill' ? '100% 100%' : fit,
    backgroundPosition: 'center',
    backgroundRepeat: 'no-repeat',
  };
  const before = Object.keys(background).map((key) => [key, style[key as keyof typeof background]]);
  Object.assign(style, background);
  signal.addEventListener('abort', () => {
    Object.assign(style, Object.fromEntries(before));
    if (url !== picture) URL.revokeObjectURL(url);
  });
}

async function addressOrFile(source?: ChildSource | null): Promise<string | Blob | undefined> {
  if (!source) return undefined;
  if (typeof source === 'string' && !source.includes('<')) return source.trim();
  if (typeof source === 'object' && 'definition' in source) return addressOrFile(source.child);
  if (typeof source === 'object' && ('simulation' in source || 'createView' in source)) return undefined;
  return stillOf(source);
}
