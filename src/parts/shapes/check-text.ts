import { checkNumber, show } from '../../common/check.ts';

export const USUAL_FONT = '800 100px system-ui, sans-serif';
/** More characters than this are far too fine for any shape. */
const MAX_TEXT_LENGTH = 10_000;
const MAX_FONT_LENGTH = 2000;

export function checkText(text: string, font: string): void {
  for (const [name, value] of Object.entries({ text, font }))
    if (typeof value !== 'string') throw new TypeError(`The ${name} is ${show(value)}. Give a string.`);
  checkNumber("The font's length", font.length, { max: MAX_FONT_LENGTH, integer: true });
  checkNumber("The text's length", text.length, { max: MAX_TEXT_LENGTH, integer: true });
}
