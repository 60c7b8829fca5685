import type { Point, Size } from '../../common/frame.ts';
import type { AnyProps } from '../../common/props.ts';
import type { Adaptive } from '../../runtime/adaptive.ts';
import type { Definition } from '../../runtime/definition.ts';
import { fitSize } from '../../runtime/extent.ts';
import { openSim } from '../../runtime/running-sim.ts';
import { checkSize, settingsOf } from '../../runtime/settings.ts';
import type { Sim } from '../../runtime/sim.ts';
import { withExtras } from '../../runtime/with-extras.ts';
import type { Checkpoint } from './checkpoint.ts';
import { frameLoop } from './frame-loop.ts';
import type { Surface } from './surface.ts';
import type { MountOptions } from './view.ts';

/** Adaptive quality keeps at least this share of the pixels: half of each side. */
const MIN_PIXEL_SHARE = 0.25;

/** Keeps one simulation in step with its surface: the frames, the size, the pointer and the quality. */
export interface Player {
  readonly sim: Sim;
  /** Set once adaptive quality is at work. */
  adaptive?: Adaptive;
  /** Starts or stops the frames. */
  loop(runs: boolean): void;
  /** Resizes the simulation to the surface, and returns whether its size changed. */
  fit(): boolean;
}

/** What a view lends to each of its players. */
export interface Stage {
  readonly definition: Definition;
  readonly options: MountOptions;
  readonly surface: Surface;
  /** Gets the error of a frame that failed. It is called with no argument after a frame that ticked. */
  report(error?: unknown): void;
}

/** Its simulation draws on a context's canvas, once the caller has configured that in this format. */
export async function openPlayer(
  { definition, options, surface, report }: Stage,
  device: GPUDevice,
  context: GPUCanvasContext,
  format: GPUTextureFormat,
  props: AnyProps,
  checkpoint: Checkpoint,
): Promise<Player> {
  const { canvas } = context;
  const settings = { ...settingsOf(options), canvas: 'style' in canvas ? canvas : undefined };

  /** The size to draw at, and its pixels to each CSS pixel. A hidden canvas has a side of 0, which a simulation ignores. */
  function measure(quality = 1): [...Size, number?] {
    const { size } = surface;
    const pixels = Math.min(settings.maxPixels, size[0] * size[1]);
    if (!pixels) return [0, 0];
    const drawn = fitSize(size, pixels * Math.max(quality, MIN_PIXEL_SHARE), device.limits.maxTextureDimension2D);
    return [...drawn, Math.max((surface.pixelRatio() * drawn[1]) / size[1], 0.01)];
  }

  /** The canvas takes its new size only when there is a picture for it, since resizing blanks it. */
  function texture(): GPUTexture {
    const [width, height] = sim.size;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    return context.getCurrentTexture();
  }

  const [width, height, pixelRatio = 1] = measure();
  const size = checkSize(device, [width, height]) ?? [1, 1];
  const sim = await openSim(device, definition, props, { settings, size, pixelRatio }, { format, texture });

  let lastPointer: Point | null = null;
  function frame(seconds: number): void {
    try {
      // Only a change is passed on, so that a pointer set through `sim` lasts until the real one moves.
      const pointer = surface.pointer();
      if (pointer !== lastPointer) sim.setPointer((lastPointer = pointer));
      if (sim.advance(seconds)) report();
      checkpoint.played(sim, seconds);
    } catch (error) {
      report(error);
    }
  }

  function timed(interval: number, busy: number): void {
    try {
      player.adaptive?.timed(interval, busy);
    } catch (error) {
      report(error);
    }
  }

  function fit(): boolean {
    const before = sim.size;
    sim.resize(...measure(player.adaptive?.quality()));
    return sim.size !== before;
  }

  const { adaptive } = options;
  const player: Player = {
    sim,
    fit,
    loop: frameLoop(device.queue, settings.tickRate, frame, adaptive ? timed : undefined),
  };
  if (adaptive) {
    withExtras(definition.simulation, ({ adapt }) => {
      player.adaptive = adapt(sim, adaptive === true ? {} : adaptive, fit);
    }).catch(report);
  }
  return player;
}
