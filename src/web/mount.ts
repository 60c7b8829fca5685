import { checkDefinition, type Definition } from '../core/authoring/definition.ts';
import type { Point, Size } from '../core/authoring/frame.ts';
import { PropValues, type AnyProps, type PropChanges } from '../core/authoring/props.ts';
import { checkKeys, show } from '../core/check.ts';
import type { ChildSource } from '../core/runtime/child.ts';
import { createSim } from '../core/runtime/create-sim.ts';
import { fitSize } from '../core/runtime/extent.ts';
import { DEFAULT_MAX_PIXELS, settingsOf, SIM_OPTIONS } from '../core/runtime/settings.ts';
import type { Sim, SimOptions } from '../core/runtime/sim.ts';
import { measureCanvas, watchCanvasSize } from './canvas-size.ts';
import { FrameLoop } from './frame-loop.ts';
import { watchPointer } from './pointer.ts';
import { sharedDevice, watchLoss } from './shared-device.ts';

export interface MountOptions<Props = AnyProps> extends Omit<SimOptions<Props>, 'size' | 'target'> {
  /** Default true. If false, the first frame is drawn and held. */
  readonly autoplay?: boolean | undefined;
  /** Default: one device shared by every mount on the page. */
  readonly device?: GPUDevice | undefined;
  /** Hears of whatever fails after `mount` has returned. Default: `console.error`. */
  readonly onError?: ((error: Error) => void) | undefined;
}

/** A definition playing on a canvas. */
export interface View<Props = AnyProps> {
  /** Resolves once the first frame is drawn, with the child if it loads, or the view is destroyed. Rejects if it cannot start; a later `set` tries again. */
  readonly ready: Promise<void>;
  /** Undefined before `ready` and after `destroy`. */
  readonly sim: Sim<Props> | undefined;
  readonly playing: boolean;
  /** A bad value throws, and changes nothing. */
  set(props: PropChanges<Props>): void;
  /** Shows a child once it has loaded; the latest call wins. A failure goes to `onError`, and the old child stays. */
  setChild(child: ChildSource | null): Promise<void>;
  play(): void;
  pause(): void;
  /** Frees everything and leaves the canvas as it was. Safe at any time, and twice. */
  destroy(): void;
}

/**
 * Plays a definition on a canvas, following its CSS size and the pointer. It returns at once.
 *
 * @example
 * const view = mount(document.querySelector('canvas')!, Boids, { props: { count: 3000 } });
 * view.set({ speed: 3 });
 */
export function mount<Props>(
  canvas: HTMLCanvasElement,
  definition: Definition<Props>,
  options: MountOptions<NoInfer<Props>> = {},
): View<Props> {
  if (typeof canvas?.getContext !== 'function') {
    throw new TypeError(`mount needs a <canvas> element first, but got ${show(canvas)}.`);
  }
  const simOptions = SIM_OPTIONS.filter((key) => key !== 'size' && key !== 'target');
  checkKeys('mount', 'option', options, [...simOptions, 'autoplay', 'device', 'onError']);
  return new MountedView(canvas, checkDefinition(definition), options) as unknown as View<Props>;
}

class MountedView implements View {
  readonly ready: Promise<void>;
  sim: Sim | undefined;
  playing: boolean;
  readonly #canvas: HTMLCanvasElement;
  readonly #onError: (error: Error) => void;
  readonly #lifetime = new AbortController();
  readonly #pointer: () => Point | null;
  /** The props until there is a simulation to hold them. */
  #props: AnyProps = {};
  readonly #defaults: PropValues;
  #size: Size;
  #lastPointer: Point | null = null;
  #lastError = '';
  #loop: FrameLoop | undefined;
  #started: Promise<void>;
  /** Set after a failed start: other props may be all that it takes. */
  #retry: (() => void) | undefined;
  #child: ChildSource | null = null;
  #childRequests = 0;

  constructor(canvas: HTMLCanvasElement, definition: Definition, options: MountOptions) {
    settingsOf(options);
    this.#defaults = PropValues.defaults(definition.name, definition.props);
    this.set(options.props ?? {});
    this.#canvas = canvas;
    this.#onError = options.onError ?? console.error;
    this.playing = options.autoplay ?? true;
    const { signal } = this.#lifetime;
    this.#pointer = definition.usesPointer === false ? () => null : watchPointer(canvas, signal);
    watchCanvasSize(canvas, signal, (size) => {
      this.#size = size;
      this.#resize(options);
    });
    this.#size = measureCanvas(canvas);
    this.#started = this.#start(definition, options);
    // The agents do not wait for a slow child.
    const childShown = options.child ? this.setChild(options.child) : undefined;
    this.ready = this.#started.then(
      () => childShown,
      (error: unknown) => (signal.aborted ? undefined : Promise.reject(error)),
    );
    const failed = (error: Error): void => {
      this.#retry = () => {
        this.#retry = undefined;
        this.#started = this.#start(definition, options);
        this.#started.then(() => this.setChild(this.#child), failed);
      };
      this.#report(error);
    };
    this.ready.catch(failed);
  }

  set(props: AnyProps): void {
    if (!this.sim) {
      this.#defaults.with(props);
      this.#props = { ...this.#props, ...props };
      this.#retry?.();
      return;
    }
    this.sim.set(props);
    if (!this.playing) void this.#redraw();
  }

  async setChild(child: ChildSource | null): Promise<void> {
    const request = ++this.#childRequests;
    this.#child = child;
    await this.#started.catch(() => {});
    if (request !== this.#childRequests) return;
    await this.sim?.setChild(child).then(
      () => this.#redraw(),
      (error: Error) => this.#report(error),
    );
  }

  play(): void {
    this.playing = true;
    this.#loop?.start();
  }

  pause(): void {
    this.playing = false;
    this.#loop?.stop();
  }

  destroy(): void {
    this.pause();
    this.#lifetime.abort();
    this.sim?.destroy();
    this.sim = this.#loop = undefined;
  }

  async #start(definition: Definition, options: MountOptions): Promise<void> {
    const { autoplay: _autoplay, onError: _onError, child: _child, device: ownDevice, ...simOptions } = options;
    const { signal } = this.#lifetime;
    const first = this.#props;
    const device = ownDevice ?? (await sharedDevice());
    if (signal.aborted) return;
    const context = this.#canvas.getContext('webgpu');
    if (!context) throw new Error('This canvas already has a 2D or WebGL context. Give mount a canvas of its own.');
    const format = navigator.gpu.getPreferredCanvasFormat();

    const size = this.#fitted(device, options);
    const target = { format, texture: () => this.#currentTexture(context) };
    const sim = await createSim(device, definition, { ...simOptions, props: first, size, target });
    if (signal.aborted) return sim.destroy();
    context.configure({ device, format, alphaMode: 'premultiplied' });
    signal.addEventListener('abort', () => context.unconfigure());
    this.sim = sim;
    this.#loop = new FrameLoop(device.queue, 1 / (options.tickRate ?? 60), (seconds) => this.#frame(sim, seconds));
    watchLoss(device, signal, (message) => {
      this.#loop?.stop();
      this.#report(new Error(`The GPU device was lost (${message}). Mount again to carry on.`));
    });

    try {
      // Both may have changed during the compile.
      sim.resize(...this.#fitted(device, options));
      sim.set(this.#props);
      await sim.draw();
    } catch (error) {
      this.#report(error as Error);
      await this.#redraw();
    }
    if (this.playing) this.#loop?.start();
  }

  /** The canvas takes its new size only when there is a picture for it, since resizing blanks it. */
  #currentTexture(context: GPUCanvasContext): GPUTexture {
    const [width, height] = this.sim!.size;
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;
    return context.getCurrentTexture();
  }

  #fitted(device: GPUDevice, { maxPixels = DEFAULT_MAX_PIXELS }: MountOptions): Size {
    return fitSize(this.#size, maxPixels, device.limits.maxTextureDimension2D);
  }

  #resize(options: MountOptions): void {
    if (!this.sim) return;
    const before = this.sim.size;
    this.sim.resize(...this.#fitted(this.sim.device, options));
    if (!this.playing && this.sim.size !== before) void this.#redraw();
  }

  async #redraw(): Promise<void> {
    await this.sim?.draw().catch((error: Error) => this.#report(error));
  }

  #frame(sim: Sim, seconds: number): void {
    if (this.#size.includes(0)) return;
    try {
      const pointer = this.#pointer();
      // Only a change is passed on, so that a pointer set through `sim` lasts until the real one moves.
      if (pointer?.x !== this.#lastPointer?.x || pointer?.y !== this.#lastPointer?.y) sim.setPointer(pointer);
      this.#lastPointer = pointer;
      if (sim.advance(seconds) > 0) this.#lastError = '';
    } catch (error) {
      this.#report(error as Error);
    }
  }

  /** A fault that comes back every frame is reported once. */
  #report(error: Error): void {
    if (this.#lifetime.signal.aborted || error.message === this.#lastError) return;
    this.#lastError = error.message;
    this.#onError(error);
  }
}
