import type { Point } from '../core/authoring/frame.ts';

/**
 * Follows the pointer on the whole window, so that a canvas behind other content still feels it, and
 * never cancels an event. Gives a function for its present place on the canvas, which stays right
 * when the page scrolls under a still mouse.
 */
export function watchPointer(canvas: HTMLCanvasElement, signal: AbortSignal): () => Point | null {
  let client: Point | null = null;
  const seen = (event: PointerEvent): void => void (client = { x: event.clientX, y: event.clientY });
  const gone = (): void => void (client = null);
  const options = { signal, passive: true, capture: true };
  const view = canvas.ownerDocument.defaultView ?? window;
  view.addEventListener('pointermove', seen, options);
  view.addEventListener('pointerdown', seen, options);
  view.addEventListener('pointercancel', gone, options);
  view.addEventListener('pointerup', (event) => event.pointerType === 'touch' && gone(), options);
  view.addEventListener('pointerout', (event) => event.relatedTarget === null && gone(), options);

  return () => {
    if (!client) return null;
    const box = canvas.getBoundingClientRect();
    if (box.width === 0 || box.height === 0) return null;
    return { x: (client.x - box.left) / box.width, y: (client.y - box.top) / box.height };
  };
}
