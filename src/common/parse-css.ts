// `#parse-css` outside a browser. The `imports` of package.json choose between this file and parse-css.browser.ts.
import {
  convertA98ToXyz65,
  convertHwbToRgb,
  convertLabToRgb,
  convertLrgbToRgb,
  convertP3ToXyz65,
  convertProphotoToXyz50,
  convertRec2020ToXyz65,
  convertXyz50ToRgb,
  convertXyz65ToRgb,
  getMode,
  modeRgb,
  parse,
  parseHsl,
  parseHslLegacy,
  parseHwb,
  parseLab,
  parseLch,
  parseOklab,
  parseOklch,
  useMode,
  useParser,
} from 'culori/fn';
import { ALL_SPACES } from './color-spaces.ts';
import { convert, type Channels, type Conversion } from './usual-spaces.ts';

const asXyz = ({ r, g, b }: Channels): Channels => ({ x: r, y: g, z: b });

/** By the names of CSS's functions, then by those of `color()`'s spaces, whose channels arrive as r, g and b. */
const CSS_TO_RGB: Readonly<Record<string, Conversion>> = {
  hsl: ALL_SPACES['hsl']![1],
  lch: ALL_SPACES['lch']![1],
  oklab: ALL_SPACES['oklab']![1],
  oklch: ALL_SPACES['oklch']![1],
  rgb: [],
  hwb: [convertHwbToRgb],
  lab: [convertLabToRgb],
  'color(srgb': [],
  'color(srgb-linear': [convertLrgbToRgb],
  'color(display-p3': [convertP3ToXyz65, convertXyz65ToRgb],
  'color(a98-rgb': [convertA98ToXyz65, convertXyz65ToRgb],
  'color(rec2020': [convertRec2020ToXyz65, convertXyz65ToRgb],
  'color(prophoto-rgb': [convertProphotoToXyz50, convertXyz50ToRgb],
  'color(xyz': [asXyz, convertXyz65ToRgb],
  'color(xyz-d65': [asXyz, convertXyz65ToRgb],
  'color(xyz-d50': [asXyz, convertXyz50ToRgb],
};

/** A written-out CSS colour as sRGB, unclipped, with its alpha; or undefined. */
export function parseCss(css: string): Channels | undefined {
  // No colour is this long, and culori takes seconds to refuse megabytes of text.
  if (css.length > 1000) return undefined;
  if (!getMode('rgb')) useMode(modeRgb);
  for (const parser of [parseHsl, parseHslLegacy, parseHwb, parseLab, parseLch, parseOklab, parseOklch])
    useParser(parser as never);
  const text = css.trim().toLowerCase().replaceAll(/\s+/g, ' ').replace('( ', '(');
  // Culori would take a word such as "bad" for hexadecimal.
  if (/^[\da-f]+$/.test(text)) return undefined;
  const profile = /^color\([\w-]+/.exec(text)?.[0];
  try {
    const parsed = parse(profile ? text.replace(profile, 'color(srgb') : text);
    const steps = parsed && CSS_TO_RGB[profile ?? parsed.mode];
    return steps && { ...convert(parsed, steps), alpha: parsed.alpha };
  } catch {
    // Culori throws on some unfinished text, such as "color(".
    return undefined;
  }
}
