import { checkKeys, checkNumber } from '../common/check.ts';
import { MAX_CLICKS } from '../common/frame.ts';
import { copyData } from '../common/json.ts';
import { opaque } from '../common/opaque.ts';
import type { AnyProps } from '../common/props.ts';
import { agentBuffers } from './agent-buffers.ts';
import { ticksPerBatch } from './clock.ts';
import type { Controls } from './controls.ts';
import type { Definition } from './definition.ts';
import type { Controlled, EngineOptions } from './engine.ts';
import { EXTRA_METHODS, RELOAD, type ExtraMethod, type ReloadableSim } from './extra-methods.ts';
import { createRecorder } from './gpu/recorder.ts';
import { internals } from './internals.ts';
import { checkPixelRatio, checkPoint, checkSize } from './settings.ts';
import type { RenderTarget, Sim } from './sim.ts';
import { startSimulation } from './start.ts';
import type { Extras } from './with-extras.ts';

const NOT_NEGATIVE = { min: 0 };

/** Starts a simulation with options that have been checked. `meanwhile` runs while its pipelines compile. */
export async function openSim(
  device: GPUDevice,
  definition: Definition,
  props: AnyProps,
  options: Omit<EngineOptions, 'recorder' | 'format'>,
  target: RenderTarget | undefined,
  meanwhile?: (controls: Controls) => unknown,
): Promise<Sim> {
  const recorder = createRecorder(device);
  try {
    const all = { ...options, recorder, format: target?.format };
    return runningSim(await startSimulation(all, definition, props, meanwhile), target);
  } catch (error) {
    recorder.destroy();
    throw error;
  }
}

/** The `Sim` that users hold: it checks their calls, and brings them to the engine in order. */
function runningSim(controls: Controls, target: RenderTarget | undefined): Sim {
  const { engine, clock, check, submitting, set } = controls;
  const { recorder } = engine;
  const { device } = recorder;
  let { size } = engine.requested;
  /** What is to be recorded next. These are not arguments, so that a frame allocates no closure. */
  let ticksDue = 0;
  let drawingDue = false;

  const command = (change: Partial<Controlled>): void => controls.command(() => engine.request(change));
  const writeOutput = (): void => engine.program?.picture.writeOutput();

  function tick(ticks: number): void {
    for (let done = 0; done < ticks && !controls.destroyed; done++) engine.tick();
  }

  function draw(): void {
    engine.draw(clock.lag);
    if (target) engine.present(target.texture());
    else writeOutput();
  }

  function frame(): void {
    tick(ticksDue);
    if (!engine.program) engine.settle();
    if (drawingDue && !controls.destroyed && !engine.isStill()) draw();
  }

  const members: Omit<Sim, ExtraMethod> = {
    device,
    get size() {
      return size;
    },
    get props() {
      return controls.latest().props.given;
    },
    get texture() {
      if (!engine.keepsOutput && !controls.destroyed) submitting(writeOutput);
      engine.keepsOutput = true;
      return engine.output.texture();
    },
    get wgsl() {
      const shaders = engine.requested.program?.program.shaders ?? [];
      return shaders.flatMap(({ name, code }) => (code.includes('@compute') ? [{ name, code }] : []));
    },
    set,
    setPointer: (pointer) => command({ pointer: pointer === null ? null : checkPoint('The pointer', pointer) }),
    click(point) {
      const checked = checkPoint('The click', point);
      controls.command(() => engine.request({ clicks: [...engine.requested.clicks, checked].slice(-MAX_CLICKS) }));
    },
    resize(width, height, pixelRatio) {
      if (pixelRatio !== undefined) command({ pixelRatio: checkPixelRatio(pixelRatio) });
      const next = checkSize(device, [width, height]);
      if (next && (next[0] !== size[0] || next[1] !== size[1])) command({ size: (size = next) });
    },
    async step(ticks = 1) {
      checkNumber('The number of ticks', ticks, { min: 0, integer: true });
      await controls.run('ticks', async () => {
        clock.lag = 0;
        let earlierBatch: Promise<unknown> | undefined;
        while (ticks > 0) {
          check();
          const batchTicks = Math.min(ticksPerBatch(engine.progress?.count ?? Infinity), ticks);
          submitting(() => tick(batchTicks));
          ticks -= batchTicks;
          if (!ticks || controls.destroyed) break;
          // One batch is recorded while the one before it runs.
          const batch = recorder.finished();
          await earlierBatch;
          (earlierBatch = batch).catch(() => {});
        }
      });
      await recorder.finished();
    },
    draw: () =>
      controls.observe(() => {
        draw();
        recorder.submit();
        return recorder.finished();
      }),
    advance(seconds, options) {
      check();
      if (options !== undefined) checkKeys('advance', 'option', options, ['draw']);
      const ticks = (ticksDue = clock.advance(checkNumber('The seconds to advance', seconds, NOT_NEGATIVE)));
      drawingDue = options?.draw !== false;
      submitting(frame);
      return ticks;
    },
    buffers() {
      check();
      if (!engine.program) submitting(engine.settle);
      return agentBuffers(engine, clock.lag);
    },
    async restart(props = {}) {
      set(props);
      await controls.run('ticks', () => {
        engine.restart();
        clock.lag = 0;
        delete sim[RELOAD];
      });
    },
    destroy: controls.destroy,
  };
  const sim = opaque(members) as ReloadableSim;

  for (const name of EXTRA_METHODS) {
    (members as Sim)[name] = async (...given: unknown[]): Promise<never> => {
      const fetched = controls.fetchExtras();
      if (fetched && !controls.fetching) {
        // This is the first to hear of the end of the wait, so the calls that waited then go straight on.
        void (controls.fetching = Promise.allSettled([fetched])).then(() => (controls.fetching = undefined));
      }
      const args = (controls.fetching ? given.map(copyData) : given) as never[];
      // If the fetch failed, that is the error.
      const call = (): Promise<unknown> =>
        (engine.extras as Extras | undefined)?.METHODS[name].call(sim, controls, ...args) ?? fetched!;
      return controls.inOrder(call) as Promise<never>;
    };
  }
  internals.set(sim, controls);
  return sim;
}
