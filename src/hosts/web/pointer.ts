import type { Point } from '../../common/frame.ts';
import { windowOf } from './page-changes.ts';
import { placeOn } from './place-on-canvas.ts';

/** Measuring stops after this many frames with one result. A CSS transition moves nothing in its first frame. */
const STILL_FRAMES = 3;

/**
 * Follows the pointer on the whole window, so that a canvas behind other content still feels it. It cancels no event.
 * It measures the page only while the pointer or the canvas moves.
 */
export interface PointerTracker {
  /** Listens to the canvas's present window until `signal` aborts. */
  listen(signal: AbortSignal): void;
  /** Tells it that the canvas may have moved. */
  invalidate(): void;
  /** The pointer's place on the canvas. It is the same object until it changes. Call this once a frame. */
  read(): Point | null;
}

export function trackPointer(canvas: HTMLCanvasElement): PointerTracker {
  /** The pointer in the window, and on the canvas. */
  let client: Point | null = null;
  let place: Point | null = null;
  let framesToMeasure = 0;
  let moves: IntersectionObserver | undefined;
  /** The box on screen that `moves` was made for. */
  let watchedBox = '';

  function invalidate(): void {
    framesToMeasure = STILL_FRAMES;
  }

  /**
   * No event tells of a layout shift. So this observes how much of the canvas lies above and to the left of a fixed
   * point on it. That share changes when the canvas moves or is scaled.
   */
  function watchForMoves(): void {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const box = [x, y, width, height].join();
    if (box === watchedBox) return;
    watchedBox = box;
    const { innerWidth, innerHeight } = windowOf(canvas);
    moves?.disconnect();
    moves = new IntersectionObserver(invalidate, {
      root: canvas.ownerDocument,
      rootMargin: `99999px ${x + width * 0.6 - innerWidth}px ${y + height * 0.7 - innerHeight}px 99999px`,
      threshold: Array.from({ length: 1000 }, (_, step) => step / 1000),
    });
    moves.observe(canvas);
  }

  function onEvent({ type, clientX: x, clientY: y, pointerType, relatedTarget }: PointerEvent): void {
    if (type === 'pointermove' || type === 'pointerdown') {
      client = { x, y };
      invalidate();
    } else if (type === 'pointerup' ? pointerType === 'touch' : type === 'pointercancel' || !relatedTarget)
      client = null;
  }

  return {
    listen(signal) {
      for (const type of ['pointermove', 'pointerdown', 'pointerup', 'pointercancel', 'pointerout'] as const)
        windowOf(canvas).addEventListener(type, onEvent, { signal, passive: true, capture: true });
      signal.addEventListener('abort', () => {
        moves?.disconnect();
        watchedBox = '';
      });
    },
    invalidate,
    read() {
      if (!client) return (place = null);
      if (framesToMeasure) {
        const now = placeOn(canvas, client);
        if (now?.x !== place?.x || now?.y !== place?.y) {
          place = now;
          invalidate();
        } else if (!--framesToMeasure) watchForMoves();
      }
      return place;
    },
  };
}
