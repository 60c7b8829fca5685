// `#parse-css` in a page or a worker, where a canvas reads colours and no parser need be shipped.
import type { Channels } from './usual-spaces.ts';

/** What only a page works out, as in Node: `currentColor`, the functions of other colours, and the system colours. */
const FOLLOWS_PAGE =
  /currentcolor|\(.*\(|light-dark|color-mix|from|canvas|text|accent|button|field|highlight|mark|selected/i;

let context: OffscreenCanvasRenderingContext2D | undefined;

/** A written-out CSS colour as sRGB, unclipped, with its alpha; or undefined. */
export function parseCss(css: string): Channels | undefined {
  if (css.length > 1000 || FOLLOWS_PAGE.test(css)) return undefined;
  const hex = parseHex(css.trim());
  const plain = hex ? undefined : serialize(css.trim());
  if (!plain) return hex;
  // A browser without relative colours gives bytes, as `#rrggbb` or `rgba()`.
  const text = serialize(`color(from ${css} srgb r g b / alpha)`) ?? plain;
  const [r, g, b, alpha] = text.match(/-?[\d.]+(e[-+]?\d+)?|none/g)?.map((word) => Number(word) || 0) ?? [];
  if (text.startsWith('color(srgb ')) return { r, g, b, alpha };
  return text.startsWith('rgb') ? { r: r! / 255, g: g! / 255, b: b! / 255, alpha } : parseHex(text);
}

/** A canvas would round the alpha. */
function parseHex(css: string): Channels | undefined {
  if (!/^#([\da-f]{3,4}|([\da-f]{2}){3,4})$/i.test(css)) return undefined;
  const digits = css.slice(1).match(css.length > 5 ? /../g : /./g)!;
  const [r, g, b, alpha] = digits.map((byte) => parseInt(byte.padEnd(2, byte), 16) / 255);
  return { r, g, b, alpha };
}

/** A canvas keeps its last style when it is given one that is no colour. */
function serialize(css: string): string | undefined {
  context ??= new OffscreenCanvas(1, 1).getContext('2d')!;
  context.fillStyle = context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = css;
  return typeof context.fillStyle === 'string' ? context.fillStyle : undefined;
}
