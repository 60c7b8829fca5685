import {
  convertLabToLch,
  convertLchToLab,
  convertLrgbToRgb,
  convertOklabToRgb,
  convertRgbToLrgb,
  convertRgbToOklab,
} from 'culori/fn';

/** A colour by its channels' letters. One that is missing, such as the hue of a grey, is undefined. */
export type Channels = Readonly<Record<string, number | undefined>>;

/** Applied from left to right. */
export type Conversion = readonly ((color: never) => unknown)[];
export type Conversions = readonly [fromRgb: Conversion, toRgb: Conversion];

/** The colour spaces that every site ships. The others come with the runtime's extras. */
export const USUAL_SPACES: Readonly<Record<string, Conversions>> = {
  linear: [[convertRgbToLrgb], [convertLrgbToRgb]],
  oklab: [[convertRgbToOklab], [convertOklabToRgb]],
  oklch: [
    [convertRgbToOklab, convertLabToLch],
    [convertLchToLab, convertOklabToRgb],
  ],
};

export const convert = (color: unknown, steps: Conversion): Channels =>
  steps.reduce((result, step) => step(result as never), color) as Channels;
