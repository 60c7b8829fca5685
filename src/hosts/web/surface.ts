import type { Point, Size } from '../../common/frame.ts';
import { containCanvas, measureCanvas, watchCanvasSize } from './canvas-size.ts';
import { ancestorsOf, watchPage, windowOf } from './page-changes.ts';
import { placeOn } from './place-on-canvas.ts';
import { trackPointer } from './pointer.ts';

/** What a view knows of its surroundings. For an OffscreenCanvas that is only its size. */
export interface Surface {
  /** In device pixels. */
  size: Size;
  /** Device pixels to a CSS pixel. */
  pixelRatio(): number;
  /** Whether any of it is on screen, in a tab that is showing. */
  visible(): boolean;
  reducedMotion(): boolean;
  /** It gives the same object until the pointer's place changes. */
  pointer(): Point | null;
}

export interface SurfaceListener {
  readonly signal: AbortSignal;
  readonly usesPointer: boolean;
  /** The size, the visibility or the motion preference has changed. */
  changed(): void;
  /** Whatever a `var()` stands for may have changed. */
  restyled(): void;
  fontsLoaded(): void;
  clicked(point: Point): void;
  /** A click within the canvas's box, even if another element took it. */
  clickedOver(point: Point): void;
}

export function offscreenSurface({ width, height }: OffscreenCanvas): Surface {
  return {
    size: [width, height],
    pixelRatio: () => 1,
    visible: () => true,
    reducedMotion: () => false,
    pointer: () => null,
  };
}

/** Watches a canvas in a page until the listener's signal aborts. It follows the canvas to a new parent or document. */
export function pageSurface(canvas: HTMLCanvasElement, listener: SurfaceListener): Surface {
  const contain = containCanvas(canvas, listener.signal);
  const pointer = trackPointer(canvas);
  let ancestors: Node[] = [];
  /** Ends the watching of the canvas's present place. */
  let watching: AbortController | undefined;
  let mutations: MutationObserver;
  let motion: MediaQueryList;
  let onScreen = false;
  let styleCheck = 0;
  let rulesChanged = false;

  /** Styles are read once before the next paint, however many changes came. */
  function restyled(rules: boolean): void {
    pointer.invalidate();
    rulesChanged ||= rules;
    styleCheck ||= requestAnimationFrame(() => {
      if (rulesChanged) contain();
      mutations.takeRecords();
      [styleCheck, rulesChanged] = [0, false];
      watchPlace();
      listener.restyled();
    });
  }

  function changed(): void {
    // A canvas that comes back into a page changes no node that is being observed.
    if (ancestors.at(-1) !== canvas.ownerDocument) restyled(true);
    pointer.invalidate();
    listener.changed();
  }

  function watchPlace(): void {
    const present = ancestorsOf(canvas);
    if (present.length === ancestors.length && present.every((node, at) => node === ancestors[at])) return;
    ancestors = present;
    watching?.abort();
    const { signal } = (watching = new AbortController());
    const page = canvas.ownerDocument;
    mutations = watchPage(ancestors, signal, { restyled, scrolled: pointer.invalidate });
    motion = windowOf(canvas).matchMedia('(prefers-reduced-motion: reduce)');
    motion.addEventListener('change', changed, { signal });
    page.addEventListener('visibilitychange', changed, { signal });
    page.fonts.addEventListener('loadingdone', listener.fontsLoaded, { signal });
    if (listener.usesPointer) {
      pointer.listen(signal);
      page.addEventListener('click', clickOver, { signal, passive: true, capture: true });
    }
    watchCanvasSize(canvas, signal, (size) => {
      surface.size = size;
      changed();
    });
    const observer = new IntersectionObserver((entries) => {
      onScreen = entries.at(-1)!.isIntersecting;
      changed();
    });
    observer.observe(canvas);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  function within(client: Point, notify: (point: Point) => void): void {
    const point = placeOn(canvas, client);
    if (point && Math.min(point.x, point.y) >= 0 && Math.max(point.x, point.y) <= 1) notify(point);
  }

  function click({ clientX: x, clientY: y }: MouseEvent): void {
    within({ x, y }, listener.clicked);
  }

  /** A click that comes from the keyboard has no place, so it counts at the middle of its element. */
  function clickOver({ clientX: x, clientY: y, detail, target }: MouseEvent): void {
    if (!surface.visible()) return;
    const box = detail === 0 && x === 0 && y === 0 && (target as Partial<Element>).getBoundingClientRect?.();
    within(box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : { x, y }, listener.clickedOver);
  }

  const surface: Surface = {
    size: measureCanvas(canvas),
    pixelRatio: () => windowOf(canvas).devicePixelRatio,
    visible: () => onScreen && !canvas.ownerDocument.hidden,
    reducedMotion: () => motion.matches,
    pointer: pointer.read,
  };
  watchPlace();
  canvas.addEventListener('click', click, { signal: listener.signal, passive: true });
  listener.signal.addEventListener('abort', () => {
    watching!.abort();
    cancelAnimationFrame(styleCheck);
  });
  return surface;
}
