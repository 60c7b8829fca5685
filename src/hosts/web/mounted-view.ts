import { checkNumber, show } from '../../common/check.ts';
import type { Point } from '../../common/frame.ts';
import { copyData } from '../../common/json.ts';
import { opaque } from '../../common/opaque.ts';
import { pageReads } from '../../common/page-reads.ts';
import { PropValues, type AnyProps } from '../../common/props.ts';
import type { ChildSource } from '../../runtime/child.ts';
import type { Definition } from '../../runtime/definition.ts';
import { withExtras } from '../../runtime/with-extras.ts';
import { createCheckpoint, type Checkpoint } from './checkpoint.ts';
import { openPlayer, type Player } from './player.ts';
import { retries, sharedDevice, watchLoss } from './shared-device.ts';
import { offscreenSurface, pageSurface } from './surface.ts';
import { viewProps } from './view-props.ts';
import type { MountOptions, View, ViewStatus } from './view.ts';

/** A still for reduced motion shows this many seconds in, once the agents have taken their shape. */
const STILL_SECONDS = 2;

/** A canvas holds its view under this key, where `freezeAt` or a second copy of this module can find it. */
const VIEW_KEY: unique symbol = /* @__PURE__ */ Symbol.for('flockwork.view');
type Canvas = (HTMLCanvasElement | OffscreenCanvas) & { [VIEW_KEY]?: View };

/** The view that `mount` returns. It starts a simulation, starts again after a lost device, and shows the fallback. */
export function mountedView(canvas: Canvas, definition: Definition, options: MountOptions): View {
  const { simulation, props: specs } = definition;
  const element = 'style' in canvas ? canvas : undefined;
  const props = viewProps(definition, element);
  const lifetime = new AbortController();
  /** Aborts when the present simulation, or the present fallback, ends. */
  let run: AbortController | undefined;
  let status: ViewStatus = 'starting';
  let ready: Promise<void>;
  let started: Promise<void>;
  let nextRetry: ReturnType<typeof retries>;
  let checkpoint: Checkpoint;
  let player: Player | undefined;
  let configured: GPUCanvasContext | undefined;
  let child = options.child ?? null;
  let childRequests = 0;
  /** If undefined, the visitor's motion preference decides. */
  let plays = options.autoplay === false ? false : undefined;
  /** Set if a start got a working device. If it failed all the same, other props may succeed. */
  let retryOnNewProps = false;
  let lastError = '';

  const isPlaying = (): boolean => status !== 'destroyed' && (plays ?? !surface.reducedMotion());

  /** An error that repeats is reported once. A call with no argument means that a frame went well. */
  function report(cause?: unknown): void {
    if (cause === undefined) return void (lastError = '');
    const error = cause instanceof Error ? cause : new Error(show(cause), { cause });
    if (status === 'destroyed' || error.message === lastError) return;
    lastError = error.message;
    (options.onError ?? console.error)(error);
  }

  function set(changes: AnyProps): void {
    props.set(changes);
    if (status === 'fallback' && retryOnNewProps) void begin();
    else if (player && !isPlaying())
      void redraw(Object.keys(changes).some((key) => key === 'seed' || specs[key]!.load));
  }

  async function setChild(source: ChildSource | null): Promise<void> {
    const request = ++childRequests;
    const before = child;
    child = source = copyData(source);
    if (status === 'fallback') return fallBack();
    try {
      // The view's own drawings wait neither for the extras nor for a slow child.
      await withExtras(simulation, () => started.catch(() => {}));
      if (request !== childRequests || !player) return;
      await (player.sim.setChild as (source: unknown, ordered: boolean) => Promise<void>)(source, false);
      if (request === childRequests) await redraw(!!simulation.childTexture);
    } catch (error) {
      if (request === childRequests) child = before;
      report(error);
    }
  }

  /** Ends the present run, keeping its props for the next. It returns the next run's signal. */
  function stop(next: ViewStatus): AbortSignal {
    status = next;
    run?.abort();
    props.handTo();
    player?.loop(false);
    player?.sim.destroy();
    player = undefined;
    if (next !== 'starting') configured?.unconfigure();
    return (run = new AbortController()).signal;
  }

  function begin(delayMs = 0): Promise<void> {
    const signal = stop('starting');
    retryOnNewProps = false;
    started = start(signal, delayMs);
    // The agents do not wait for a slow child.
    const childShown = child ? setChild(child) : undefined;
    const outcome = started.then(
      () => childShown,
      async (error: unknown) => {
        if (signal.aborted) return;
        // An adapter can be away for a moment after a loss.
        const wait = delayMs && nextRetry(performance.now());
        if (wait) return begin(wait);
        void fallBack();
        report(error);
        throw error;
      },
    );
    // A run that was cut short hands over to the one that replaced it.
    const own: Promise<void> = outcome.then(() => (ready === own ? undefined : ready));
    own.catch(() => {});
    return (ready = own);
  }

  async function start(signal: AbortSignal, delayMs: number): Promise<void> {
    if (delayMs) await new Promise((resolve) => setTimeout(resolve, delayMs));
    if (signal.aborted) return;
    const device = await (options.device ?? sharedDevice());
    if (signal.aborted) return;
    watchLoss(device, signal, onDeviceLost);
    const context = canvas.getContext('webgpu');
    if (!context) throw new Error('This canvas already has a 2D or WebGL context. Give mount a canvas of its own.');
    retryOnNewProps = true;
    const format = navigator.gpu.getPreferredCanvasFormat();
    const stage = { definition, options, surface, report };
    const opened = await openPlayer(stage, device, context, format, props.values(), checkpoint);
    const restored = await checkpoint.restore(opened.sim);
    if (signal.aborted) return opened.sim.destroy();
    context.configure({ device, format, alphaMode: 'premultiplied' });
    configured = context;
    player = opened;
    status = 'ready';
    lastError = '';

    try {
      props.handTo(player);
      // The size may have changed during the compile.
      player.fit();
      await player.sim.step(0);
    } catch (error) {
      if (!signal.aborted) report(error);
    }
    if (signal.aborted) return;
    try {
      options.onReady?.(view);
    } catch (error) {
      report(error);
    }
    await redraw(!restored);
    matchSurface();
  }

  function onDeviceLost(message: string): void {
    const lost = `The GPU device was lost (${message || 'no reason given'}).`;
    const wait = !options.device && nextRetry(performance.now());
    // A texture of the lost device is lost with it.
    if ('createView' in Object(child)) child = null;
    if (wait) {
      void begin(wait);
      return report(new Error(`${lost} Starting again on a new one.`));
    }
    retryOnNewProps = false;
    const next = options.device ? 'Mount again on a new one.' : 'That keeps happening, so the fallback is shown.';
    void fallBack();
    ready = Promise.reject(new Error(`${lost} ${next}`));
    ready.catch(report);
  }

  async function fallBack(): Promise<void> {
    const signal = stop('fallback');
    const { fallback = child ?? definition.poster?.(), childFit = 'cover' } = options;
    if (element && fallback)
      await withExtras(simulation, ({ showFallback }) => showFallback(element, fallback, childFit, signal)).catch(
        report,
      );
  }

  /** Resizes the simulation, and starts or stops the loop, to match the surface. */
  function matchSurface(): void {
    player?.loop(isPlaying() && surface.visible() && !surface.size.includes(0));
    if (player?.fit() && !isPlaying()) void redraw(false);
  }

  function updateColors(): void {
    if (!element!.isConnected) return;
    // Each is set alone, so that one whose variable is gone does not hold back the others.
    for (const change of props.changedColors()) {
      try {
        set(change);
      } catch (error) {
        report(error);
      }
    }
  }

  async function click(point: Point): Promise<void> {
    if (!player || !definition.onClick) return;
    await definition.onClick(player.sim, point);
    if (!isPlaying()) await redraw(false);
  }

  /** `reshaped` means that the agents have a new goal. A still for reduced motion then skips ahead until they are there. */
  async function redraw(reshaped: boolean): Promise<void> {
    const sim = player?.sim;
    try {
      if (reshaped && plays === undefined && surface.reducedMotion())
        await sim?.step(Math.ceil(STILL_SECONDS * (options.tickRate ?? 60)));
      await sim?.draw();
    } catch (error) {
      if (sim === player?.sim) report(error);
    }
  }

  const view = opaque<View>({
    get ready() {
      return ready;
    },
    get status() {
      return status;
    },
    get sim() {
      return player?.sim;
    },
    get playing() {
      return isPlaying();
    },
    get quality() {
      return player?.adaptive?.quality() ?? 1;
    },
    get props() {
      return player?.sim.props ?? PropValues.defaults(definition.name, specs).with(props.values()).given;
    },
    set,
    setChild,
    play({ unlessReducedMotion } = {}) {
      plays = unlessReducedMotion ? undefined : true;
      matchSurface();
    },
    pause() {
      plays = false;
      matchSurface();
    },
    resize(width, height) {
      if (element) throw new TypeError('resize is for an OffscreenCanvas. Size a <canvas> element with CSS.');
      surface.size = [checkNumber('The width', width, { min: 0 }), checkNumber('The height', height, { min: 0 })];
      matchSurface();
    },
    restart() {
      if (status === 'destroyed') return Promise.resolve();
      nextRetry = retries();
      checkpoint = createCheckpoint();
      return begin();
    },
    destroy() {
      if (status === 'destroyed') return;
      stop('destroyed');
      lifetime.abort();
      delete canvas[VIEW_KEY];
    },
  });

  set(options.props ?? {});
  canvas[VIEW_KEY]?.destroy();
  canvas[VIEW_KEY] = view;
  const surface = element
    ? pageSurface(element, {
        signal: lifetime.signal,
        usesPointer: definition.usesPointer !== false,
        changed: matchSurface,
        restyled: updateColors,
        // Text takes up a new font at the next tick. A still for reduced motion has none, so it is made again.
        fontsLoaded: () => !isPlaying() && pageReads.count && setTimeout(redraw, 0, true),
        clickedOver: (point) => isPlaying() && player?.sim.click(point),
        clicked: (point) => void click(point).catch(report),
      })
    : offscreenSurface(canvas as OffscreenCanvas);
  void view.restart();
  return view;
}
