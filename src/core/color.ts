import {
  getMode,
  interpolate,
  modeA98,
  modeHsl,
  modeHsv,
  modeHwb,
  modeLab,
  modeLch,
  modeLrgb,
  modeOklab,
  modeOklch,
  modeP3,
  modeProphoto,
  modeRec2020,
  modeRgb,
  modeXyz50,
  modeXyz65,
  converter,
  parse,
  useMode,
  type Color as ParsedColor,
} from 'culori/fn';
import { checkChoice, show } from './check.ts';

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
  loadModes();
  const parsed = typeof css === 'string' ? parse(css.trim().toLowerCase()) : undefined;
  if (!parsed)
    throw new TypeError(
      `${show(css)} is not a colour. Give one written out, such as "#8ec5ff" or "tomato"; read a var() with getComputedStyle first.`,
    );
  return toColor(parsed);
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
export function colorRamp(from: Color, to: Color, space: ColorSpace): (t: number) => Color {
  loadModes();
  const ends = [from, to].map(({ x, y, z, w }): ParsedColor => ({ mode: 'rgb', r: x, g: y, b: z, alpha: w }));
  const mix = interpolate(ends, space === 'linear' ? 'lrgb' : space);
  return (t) => toColor(mix(t));
}

function toColor(color: ParsedColor): Color {
  const { r, g, b, alpha } = converter('rgb')(color);
  const clip = (channel = 0): number => Math.min(Math.max(channel, 0), 1);
  return { x: clip(r), y: clip(g), z: clip(b), w: clip(alpha ?? 1) };
}

let modesLoaded = false;

function loadModes(): void {
  if (modesLoaded) return;
  modesLoaded = true;
  const everyday = [modeRgb, modeLrgb, modeHsl, modeHsv, modeHwb, modeLab, modeLch, modeOklab, modeOklch];
  const wide = [modeP3, modeRec2020, modeA98, modeProphoto, modeXyz50, modeXyz65];
  for (const mode of [...everyday, ...wide]) if (!getMode(mode.mode)) useMode(mode);
}
