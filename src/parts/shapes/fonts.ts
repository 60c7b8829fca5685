import { show } from '../../common/check.ts';
import { warnOnce } from '../../common/warn.ts';
import { context2d } from '../../common/image/decode.ts';
import { pageReads } from '../../common/page-reads.ts';

/** Makes a 2D context that is ready to write some text. */
export type Pen = (width: number, height: number) => OffscreenCanvasRenderingContext2D;

/** A window, or a worker's global object, which has no document. */
type Scope = typeof globalThis;

/** The properties of a 2D context that decide how text looks. */
interface TextStyle {
  readonly font: string;
  readonly lang: string;
  readonly direction: CanvasDirection;
}

/** Browsers wait about this long for a web font before they show the next one in the list. */
const FONT_WAIT_MS = 3000;
/** No event tells of a font that a script adds, so text in use is measured again this often. */
const FONT_CHECK_MS = 500;
/** A font has at most a style with its angle, a variant, a weight and a width before its size. */
const MAX_WORDS_BEFORE_SIZE = 5;

/** For each document, the text that was last asked for in each font. */
const wantedFonts = new WeakMap<EventTarget, Map<string, string>>();
/** How many times a page has finished loading fonts, since the first call of `loadFont`. */
let loadCount = 0;

/**
 * Draws text once its font has loaded, as the canvas's document would. The result gives the drawing, made again whenever
 * the text would look different.
 */
export async function followText<Drawing>(
  text: string,
  font: string,
  canvas: HTMLCanvasElement | undefined,
  draw: (pen: Pen) => Drawing,
): Promise<() => Drawing> {
  const presentScope = (): Scope => canvas?.ownerDocument.defaultView ?? globalThis;
  let scope = presentScope();
  await loadFont(scope, sizedFont(scope, font), text);
  let appearance = '';
  let drawing: Drawing;
  let [checkedMs, checkedLoads] = [performance.now(), loadCount];

  function drawIfChanged(): void {
    const hasMoved = scope !== presentScope();
    scope = presentScope();
    const [style, before] = [textStyle(scope, font), appearance];
    if (hasMoved) void loadFont(scope, style.font, text);
    // A context has only the web fonts of the window that made it.
    const pen: Pen = (width, height) => Object.assign(context2d(width, height, scope), style);
    appearance = appearanceOf(style, pen(1, 1).measureText(text));
    if (appearance !== before) drawing = draw(pen);
  }

  drawIfChanged();
  return () => {
    pageReads.count++;
    if (loadCount === checkedLoads && performance.now() - checkedMs < FONT_CHECK_MS) return drawing;
    [checkedMs, checkedLoads] = [performance.now(), loadCount];
    try {
      drawIfChanged();
    } catch (error) {
      warnOnce(`The text ${show(text)} keeps its old font. ${(error as Error).message}`);
    }
    return drawing;
  };
}

/** A CSS font, with or without a size, in the page's present language and direction. */
function textStyle(scope: Scope, font: string): TextStyle {
  const root = scope.document?.documentElement;
  return {
    font: sizedFont(scope, font),
    lang: root?.lang || 'inherit',
    direction: root?.dir === 'rtl' ? 'rtl' : 'inherit',
  };
}

/** A string that changes when the text would look different. */
function appearanceOf(style: TextStyle, metrics: TextMetrics): string {
  const { width, actualBoundingBoxAscent, actualBoundingBoxDescent, actualBoundingBoxRight } = metrics;
  return JSON.stringify([style, width, actualBoundingBoxAscent, actualBoundingBoxDescent, actualBoundingBoxRight]);
}

/** Waits a while for the web fonts that some text needs. One that fails is left to the next in the list, as in CSS. */
async function loadFont(scope: Scope, font: string, text: string): Promise<void> {
  // A worker has its fonts on its global object.
  const page = scope.document ?? scope;
  const { fonts } = page;
  if (!fonts) return;
  wantedFonts.set(page, new Map(wantedFonts.get(page)).set(font, text));
  fonts.addEventListener('loadingdone', countLoad);
  scope.document?.addEventListener('load', loadWantedFonts, true);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeout = new Promise((resolve) => (timer = setTimeout(resolve, FONT_WAIT_MS)));
  await Promise.race([fonts.load(font, text).catch(() => fonts.ready), timeout]);
  clearTimeout(timer);
}

function countLoad(): void {
  loadCount++;
}

/** A new stylesheet may declare a wanted font, which the browser fetches only once something asks for it. */
function loadWantedFonts({ target, currentTarget }: Event): void {
  if (!('sheet' in target!)) return;
  const page = currentTarget as Document;
  for (const [font, text] of wantedFonts.get(page)!) page.fonts.load(font, text).catch(() => {});
}

/** The browser parses the font. If it lacks a size, one is tried at each place where it could stand, from the last. */
function sizedFont(scope: Scope, font: string): string {
  const ruler = context2d(1, 1);
  const parses = (candidate: string): boolean => {
    ruler.font = '1px unparsed';
    ruler.font = candidate;
    return ruler.font !== '1px unparsed';
  };
  const given = substituteVariables(scope, font).trim();
  // The size is ignored, since the text is fitted afterwards, but a tiny one is measured too coarsely.
  if (parses(given)) return /(^| )\d(\.\d+)?px/.test(ruler.font) ? ruler.font.replace(/[\d.]+px/, '100px') : given;
  const words = given.split(/\s+/);
  for (let at = Math.min(words.length - 1, MAX_WORDS_BEFORE_SIZE); at >= 0; at--) {
    const candidate = words.toSpliced(at, 0, '100px').join(' ');
    if (parses(candidate)) return candidate;
  }
  throw new TypeError(`${show(font)} is not a font. Give a CSS font, such as "bold Georgia, serif".`);
}

/** Replaces each `var()` with its value on the page's body, or else its fallback. */
function substituteVariables(scope: Scope, css: string): string {
  if (!css.includes('var(') || !scope.document?.body) return css;
  const style = scope.getComputedStyle(scope.document.body);
  const variable = /var\(\s*(--[^\s,)]+)\s*(?:,([^()]*))?\)/g;
  return css.replaceAll(variable, (_, name: string, fallback = '') => style.getPropertyValue(name) || fallback);
}
