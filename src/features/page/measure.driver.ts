import { show } from '../../common/check.ts';
import { warnOnce } from '../../common/warn.ts';

export interface ElementQuery {
  readonly selector: string;
  /** In CSS pixels. */
  readonly margin: number;
  readonly fit: 'auto' | 'box' | 'text';
  readonly optional: boolean;
}

/** Each agent tests every box on each tick. */
const MAX_BOXES = 64;
/** Boxes count from this many canvases beyond an edge, since agents may fly a little outside. */
const REACH = 0.25;

/**
 * The left, top, right and bottom of each matching element that is near the canvas, from 0 to 1 across its picture.
 * Gives undefined if nothing matches.
 */
export function measureElements(canvas: HTMLCanvasElement, query: ElementQuery): number[] | undefined {
  const { selector, margin, fit } = query;
  const found = matching(canvas, selector);
  if (found.length === 0) return undefined;
  const picture = pictureOf(canvas);
  const edges: number[] = [];
  for (const element of found) {
    const box =
      fit === 'box' || (fit === 'auto' && showsBox(element)) ? element.getBoundingClientRect() : textBox(element);
    const [left, right] = [
      (box.left - margin - picture.x) / picture.width,
      (box.right + margin - picture.x) / picture.width,
    ];
    const [top, bottom] = [
      (box.top - margin - picture.y) / picture.height,
      (box.bottom + margin - picture.y) / picture.height,
    ];
    const near = Math.max(left, top) < 1 + REACH && Math.min(right, bottom) > -REACH;
    // A box that covers the canvas, such as its parent's, would leave the agents nowhere to go.
    const covers = Math.max(left, top) <= 0 && Math.min(right, bottom) >= 1;
    if (!near || covers || box.width * box.height === 0 || !(right > left && bottom > top)) continue;
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    if (edges.length === MAX_BOXES * 4) {
      warnOnce(
        `elements(${show(selector)}) has over ${MAX_BOXES} boxes on the canvas, and the rest are ignored. Narrow the selector.`,
      );
      break;
    }
    edges.push(left, top, right, bottom);
  }
  return edges;
}

/** Searches the canvas's own tree, and each tree that holds its shadow host. */
function matching(node: Node, selector: string): Element[] {
  const root = node.getRootNode() as ParentNode & { readonly host?: unknown };
  const host = root.nodeType === root.DOCUMENT_FRAGMENT_NODE && (root.host as Element | undefined);
  return [...root.querySelectorAll(selector), ...(host ? matching(host, selector) : [])];
}

/** The canvas's content box in the window. */
function pictureOf(canvas: HTMLCanvasElement): DOMRect {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const style = getComputedStyle(canvas);
  const inset = (side: string, scale: number): number =>
    scale *
    (parseFloat(style.getPropertyValue(`border-${side}-width`)) +
      parseFloat(style.getPropertyValue(`padding-${side}`)));
  const [scaleX, scaleY] = [width / canvas.offsetWidth, height / canvas.offsetHeight];
  const [left, top] = [inset('left', scaleX), inset('top', scaleY)];
  return new DOMRect(x + left, y + top, width - left - inset('right', scaleX), height - top - inset('bottom', scaleY));
}

function showsBox(element: Element): boolean {
  const { backgroundColor, backgroundImage, backgroundClip, borderWidth, boxShadow } = getComputedStyle(element);
  const filled = backgroundClip !== 'text' && (backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none');
  return filled || /[1-9]/.test(borderWidth) || boxShadow !== 'none' || !element.textContent.trim();
}

/** A live range slows every change to the page until it is collected, so all share one. */
let range: Range | undefined;

function textBox(element: Element): DOMRect {
  range ??= new Range();
  range.selectNodeContents(element);
  const box = range.getBoundingClientRect();
  range.setStart(element.ownerDocument, 0);
  range.collapse(true);
  return box;
}
