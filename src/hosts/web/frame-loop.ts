import { awaitGpu } from '../../common/device.ts';

/** More frames than this waiting on the GPU only add lag. */
const MAX_IN_FLIGHT = 2;

/**
 * Gives a function that starts or stops a loop. The loop calls `frame` with the seconds to advance, once per screen refresh that the
 * GPU has time for. It calls `timed` when the GPU has finished that frame, with the seconds since the frame before and those that the GPU took.
 */
export function frameLoop(
  queue: GPUQueue,
  tickRate: number,
  frame: (seconds: number) => void,
  timed: ((interval: number, busy: number) => void) | undefined,
): (runs: boolean) => void {
  // Faster ticks come several to a frame anyway, which is no sign of overload.
  const tickSeconds = 1 / Math.min(tickRate, 60);
  /** 0 while it is stopped. */
  let request = 0;
  /** Infinity before the first frame, which then advances by 0. */
  let previousMs = Infinity;
  let inFlight = 0;
  let overloaded = false;

  function onRefresh(nowMs: number): void {
    request = requestAnimationFrame(onRefresh);
    // Firefox notices finished work only at a submit, or else every 100 ms.
    if (inFlight >= MAX_IN_FLIGHT) return queue.submit([]);
    const interval = Math.max(nowMs - previousMs, 0) / 1000;
    previousMs = nowMs;
    // A GPU that cannot tick in real time falls further behind with each tick of catching up.
    // Slow motion at a higher frame rate looks better.
    frame(overloaded ? Math.min(interval, tickSeconds) : interval);

    inFlight++;
    const submittedMs = performance.now();
    function onFinished(): void {
      inFlight--;
      const busy = (performance.now() - submittedMs) / 1000;
      overloaded = busy > (MAX_IN_FLIGHT + 1) * tickSeconds;
      if (request && interval) timed?.(interval, busy);
    }
    const end = queue.onSubmittedWorkDone();
    // The next frame's submit is soon enough to hear of the end, unless the frame is being timed.
    (timed ? awaitGpu(queue, end) : end).then(onFinished, onFinished);
  }

  return (runs) => {
    if (runs) request ||= requestAnimationFrame(onRefresh);
    else if (request) {
      cancelAnimationFrame(request);
      request = 0;
      previousMs = Infinity;
    }
  };
}
