import type { Size } from '../core/authoring/frame.ts';

/** A canvas's size on screen in device pixels, as layout has it now. */
export function measureCanvas(canvas: HTMLCanvasElement): Size {
  return [Math.round(canvas.clientWidth * devicePixelRatio), Math.round(canvas.clientHeight * devicePixelRatio)];
}

/**
 * Reports the canvas's size in device pixels whenever layout or zoom changes it, until `signal` aborts.
 * A canvas with no CSS size takes its size from its pixels, so it would grow with each report; size
 * containment cuts that loop.
 */
export function watchCanvasSize(canvas: HTMLCanvasElement, signal: AbortSignal, report: (size: Size) => void): void {
  const { width, height, style } = canvas;
  const { contain, containIntrinsicSize, aspectRatio } = style;
  const ownRatio = getComputedStyle(canvas).aspectRatio;
  style.contain = 'size';
  style.containIntrinsicSize = `${width}px ${height}px`;
  if (ownRatio === '' || ownRatio.startsWith('auto')) style.aspectRatio = `${width} / ${height}`;

  const observer = new ResizeObserver(([entry]) => {
    const { width: cssWidth, height: cssHeight } = entry!.contentRect;
    const estimate = [cssWidth * devicePixelRatio, cssHeight * devicePixelRatio] as const;
    const exact = entry!.devicePixelContentBoxSize?.[0];
    // Safari has no exact size, and under emulated pixel ratios Chromium's is in CSS pixels.
    const trusted = exact && Math.abs(exact.inlineSize - estimate[0]) <= 1.5;
    report(trusted ? [exact.inlineSize, exact.blockSize] : [Math.round(estimate[0]), Math.round(estimate[1])]);
  });
  try {
    observer.observe(canvas, { box: 'device-pixel-content-box' });
  } catch {
    observer.observe(canvas);
  }
  signal.addEventListener('abort', () => {
    observer.disconnect();
    Object.assign(canvas, { width, height });
    Object.assign(style, { contain, containIntrinsicSize, aspectRatio });
  });
}
