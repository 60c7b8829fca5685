/** Whether a string is the text of an SVG, and not a URL. */
export const isMarkup = (text: string): boolean => text.trimStart().startsWith('<');
