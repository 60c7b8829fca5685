import { parseCss } from '#parse-css';
import { checkChoice, show } from './check.ts';
import { convert, type Channels, type Conversions } from './usual-spaces.ts';

/** Red, green, blue and alpha from 0 to 1, in sRGB as CSS writes them, not premultiplied. */
export interface Color {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly w: number;
}

/** In the order of their numbers. */
const COLOR_SPACES = ['linear', 'oklch', 'oklab', 'hsl', 'hsv', 'lch'] as const;
export type ColorSpace = (typeof COLOR_SPACES)[number];

/** The colour spaces, for a `select` control. */
export const colorSpaceOptions: readonly { label: string; value: ColorSpace }[] = [
  { label: 'Linear RGB', value: 'linear' },
  { label: 'OKLCh', value: 'oklch' },
  { label: 'OKLab', value: 'oklab' },
  { label: 'HSL', value: 'hsl' },
  { label: 'HSV', value: 'hsv' },
  { label: 'LCh', value: 'lch' },
];

/** Prop transform from any CSS colour. Colours outside sRGB are clipped to it. */
export function transformColor(css: string): Color {
  const parsed = typeof css === 'string' && parseCss(css);
  if (parsed) return toColor(parsed);
  throw new TypeError(
    `${show(css)} is not a colour. Give one such as "#8ec5ff" or "tomato". A var() must be set on a mounted canvas.`,
  );
}

/** Prop transform from a colour space's name to its number: linear 0, oklch 1, oklab 2, hsl 3, hsv 4, lch 5. */
export function transformColorSpace(name: string): number {
  return COLOR_SPACES.indexOf(checkChoice('The colour space', name, COLOR_SPACES));
}

export function colorSpaceName(space: ColorSpace | number): ColorSpace {
  return checkChoice(
    'The colour space',
    typeof space === 'number' ? (COLOR_SPACES[space] ?? space) : space,
    COLOR_SPACES,
  );
}

/** The colour at t from 0 to 1. Hues take the short way round, and a grey borrows the other end's hue. */
export function colorRamp(from: Color, to: Color, [fromRgb, toRgb]: Conversions): (t: number) => Color {
  const [start, end] = [from, to].map(({ x, y, z }) => convert({ r: x, g: y, b: z }, fromRgb)) as [Channels, Channels];
  const channels = Object.keys({ ...start, ...end }).filter((key) => key !== 'mode');
  return (t) => {
    const mixed = channels.map((key) => {
      const first = start[key] ?? end[key] ?? 0;
      let change = (end[key] ?? first) - first;
      if (key === 'h' && Math.abs(change) > 180) change -= 360 * Math.sign(change);
      return [key, first + change * t];
    });
    return toColor({ ...convert(Object.fromEntries(mixed), toRgb), alpha: from.w + (to.w - from.w) * t });
  };
}

function toColor({ r, g, b, alpha = 1 }: Channels): Color {
  const clip = (channel = 0): number => Math.min(Math.max(channel || 0, 0), 1);
  return { x: clip(r), y: clip(g), z: clip(b), w: clip(alpha) };
}
