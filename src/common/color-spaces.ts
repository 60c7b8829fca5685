// Culori's functions one by one: its whole colour modes would add 3 kB to every site.
import {
  convertHslToRgb,
  convertHsvToRgb,
  convertLabToLch,
  convertLabToRgb,
  convertLchToLab,
  convertRgbToHsl,
  convertRgbToHsv,
  convertRgbToLab,
} from 'culori/fn';
import { USUAL_SPACES, type Conversions } from './usual-spaces.ts';

/** Every space in which a ramp can be mixed. */
export const ALL_SPACES: Readonly<Record<string, Conversions>> = {
  ...USUAL_SPACES,
  hsl: [[convertRgbToHsl], [convertHslToRgb]],
  hsv: [[convertRgbToHsv], [convertHsvToRgb]],
  lch: [
    [convertRgbToLab, convertLabToLch],
    [convertLchToLab, convertLabToRgb],
  ],
};
