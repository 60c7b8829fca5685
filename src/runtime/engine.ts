import type { Point, Size } from '../common/frame.ts';
import { CLOCK } from '../common/gpu-layout.ts';
import { hashText } from '../common/hash.ts';
import { assignJson } from '../common/json.ts';
import type { PropValues } from '../common/props.ts';
import { shaderTime, TIME_LIMIT } from '../common/time.ts';
import type { BufferSpec } from '../program/program.ts';
import type { Driver } from './driver.ts';
import { capacityFor, fitSize, type Extent } from './extent.ts';
import type { Recorder } from './gpu/recorder.ts';
import type { LoadedProgram } from './loaded-program.ts';
import { atStart, type Progress } from './progress.ts';
import { createResources, type Resources } from './resources.ts';
import type { Settings } from './settings.ts';

/** What is set from outside. A change takes effect whole, before the next tick. */
export interface Controlled {
  readonly props: PropValues;
  readonly program: LoadedProgram | null;
  readonly size: Size;
  readonly pixelRatio: number;
  readonly pointer: Point | null;
  /** The clicks since the last tick. */
  readonly clicks: readonly Point[];
  readonly child: Child | null;
}

/** The picture under or inside a simulation. */
export interface Child {
  /** Set if it is a simulation, which then reseeds, and is saved and restored, with its parent. */
  readonly engine?: Engine | undefined;
  tick(): void;
  /** Brings its parent's backdrop up to date. */
  paint(lag: number): void;
  /** Set if it shows while its parent has no simulation. `straight` divides the alpha out. */
  readonly showAlone?: ((target: GPUTexture, straight?: boolean) => void) | undefined;
  destroy(): void;
}

export interface EngineOptions {
  readonly recorder: Recorder;
  readonly settings: Settings;
  /** The canvas, if there is one. */
  readonly size?: Size;
  readonly pixelRatio?: number;
  /** The format that it will be shown in, if that is known. Drawing is then made ready before the first frame. */
  readonly format?: GPUTextureFormat | undefined;
}

/** An idle picture may be the last, so it is drawn as if this many ticks had passed, which ends any trails. */
const LONG_AGO = 1e6;

const isIdle = (driver: Driver): boolean | undefined => driver.isIdle?.();

/** Records a simulation's ticks and drawings. Nothing here waits for the GPU. */
export interface Engine extends Resources {
  readonly name: string;
  /** The format of its target, if it has one. */
  readonly format: GPUTextureFormat | undefined;
  /** The latest values from outside. */
  requested: Controlled;
  /** The program in force, once it has agents. */
  readonly program: LoadedProgram | null;
  /** The slots in use, and those that the buffers have room for. */
  readonly count: number;
  capacity: number;
  /** Whether it has drawn, or is about to. Until then, nothing that only drawing needs is compiled or allocated. */
  draws: boolean;
  request(change: Partial<Controlled>): void;
  /** The buffers and the output size that a program needs for so many agents. */
  memoryFor(program: LoadedProgram, count: number): Extent & { size: Size; buffers: readonly BufferSpec[] };
  /** The canvas's size, scaled down to what may be drawn. */
  fitCanvas(maxPixels?: number): Size;
  /** Whether a drawing now would only repeat the last one. */
  isStill(): boolean;
  /** Applies what was requested without running a tick, so that a read or a drawing shows it. */
  settle(inputsChanged?: boolean, previews?: boolean): void;
  tick(): void;
  /** Draws the moment `lag` ticks before the latest one. */
  draw(lag: number): void;
  /** Shows the last drawing, with the child, on a texture of any size. */
  present(target: GPUTexture): void;
  /**
   * Takes up another state. Every buffer is zeroed for the caller to fill, except those of the role `kept`. Call
   * `settle` afterwards.
   */
  replace(progress: Progress, room?: number, kept?: 'world'): void;
  /** Spawns again at the next tick or drawing. */
  restart(): void;
  destroy(): void;
}

export function createEngine(options: EngineOptions, props: PropValues, needsChild = false): Engine {
  const { recorder, settings, size = [1, 1], pixelRatio = 1, format } = options;
  const resources = createResources(props.owner, recorder, settings);
  const { store, output, clock, inputs, frame } = resources;
  /** The values that are in force. */
  let applied: Controlled | undefined;
  /** Whether the `frame` phase has run for the coming tick. */
  let planned = false;
  /** The moment last drawn, in ticks. */
  let drawnAt = 0;
  /** Whether the latest tick had nothing to do, and what was in force at the last drawing since that began. */
  let idle = false;
  let idlePicture: Controlled | undefined;
  /** What the buffers were last sized for. */
  let fitted: { readonly program: LoadedProgram; readonly size: Size; readonly count: number } | undefined;

  /** Whether anything but the pointer has been requested since `known`. */
  function isAheadOf(known: Controlled | undefined): boolean {
    const { props, program, size, child } = engine.requested;
    return known?.props !== props || known.program !== program || known.size !== size || known.child !== child;
  }

  /** Asks the program about the coming tick, then resizes and spawns to match. */
  function plan(): void {
    const { requested } = engine;
    const { program, props, size, pointer, child } = requested;
    planned = false;
    store.rows.sorted = undefined;
    if (props !== applied?.props) for (const key in props.specs) inputs.set(`prop.${key}`, props.get(key));
    if (size !== applied?.size) inputs.set('aspect', size[0] / size[1]);
    inputs.set('canvasPointer', pointer);

    if (!program || (needsChild && !child)) engine.progress = undefined;
    else if (ask(program, engine.progress ?? atStart(0))) {
      const reseed = program.wanted.reseed.value;
      if (reseed === engine.progress?.reseed) follow(program, false);
      else respawn(program, atStart(reseed));
    }
    applied = requested;
    planned = true;
  }

  /** Runs the `frame` phase. Gives false if that skips the tick. */
  function ask(program: LoadedProgram, progress: Progress): boolean {
    frame.tick = progress.tick;
    frame.size = engine.requested.size;
    frame.pointer = engine.requested.pointer;
    frame.previousPointer = progress.previousPointer;
    frame.steps = undefined;
    assignJson(frame.draft, progress.memory);
    program.run('frame');
    if (frame.steps === null) return false;
    const { count, reseed } = program.wanted;
    count.update();
    reseed.update();
    program.checkCount(count.value);
    return true;
  }

  /** A new seed starts the clock again, so that it gives the flock that it would have given from the start. */
  function respawn(program: LoadedProgram, fresh: Progress): void {
    if (engine.progress?.tick) {
      const runs = ask(program, fresh);
      engine.requested.child?.engine?.restart();
      if (!runs) return;
    }
    engine.replace(fresh, program.wanted.count.value);
    follow(program, true);
  }

  /** Brings the buffers and the number of agents in line with what the program asks for. */
  function follow(program: LoadedProgram, fresh: boolean): void {
    const progress = engine.progress!;
    const { count: wanted, seed } = program.wanted;
    const count = wanted.value === progress.asked ? progress.count : wanted.value;
    const kept = Math.max(Math.min(progress.count, count), progress.loaded ?? 0);
    fit(program, count);
    if (seed.update() || program !== applied?.program) clock.u32[CLOCK.seed] = hashText(JSON.stringify(seed.value));

    inputs.set('count', kept);
    program.run('resize');
    inputs.set('count', count);
    progress.count = count;
    progress.asked = wanted.value;
    if (!fresh && count <= kept) return;

    beginWork(program);
    if (fresh) program.run('setup');
    else {
      for (const { key, rowBytes } of program.program.buffers)
        if (rowBytes) recorder.commands.clearBuffer(store.buffer(key), kept * rowBytes, (count - kept) * rowBytes);
    }
    inputs.set('spawnFirst', kept);
    inputs.set('spawnEnd', fresh ? undefined : count);
    program.run('spawn');
  }

  /** Gives the buffers and the output the sizes that `memoryFor` asks for. */
  function fit(program: LoadedProgram, count: number): void {
    const { size } = engine.requested;
    if (fitted?.program === program && fitted.size === size && fitted.count === count) return;
    store.rows.restore?.();
    const memory = engine.memoryFor(program, count);
    const resized = output.resize(memory.size);
    store.fit(memory.buffers, memory);
    // A picture of another shape can have the same number of pixels, and so keep its buffer.
    if (resized) store.clear(memory.buffers.filter(({ role }) => role === 'picture'));
    engine.capacity = memory.capacity;
    fitted = { program, size, count };
    inputs.set('capacity', memory.capacity);
    inputs.set('pixels', memory.pixels);
    inputs.set('outputWidth', memory.size[0]);
    inputs.set('outputHeight', memory.size[1]);
  }

  /** Brings the child and the clock up to date for a program's kernels. */
  function beginWork(program: LoadedProgram | null): void {
    if (program?.readsChild) engine.requested.child?.paint(0);
    writeClock(0, 0);
  }

  /** `lag` and `sinceDrawn` are in ticks. */
  function writeClock(lag: number, sinceDrawn: number): void {
    const { f32, u32 } = clock;
    const { dt } = frame;
    const tick = engine.progress?.tick ?? 0;
    u32[CLOCK.tick] = tick;
    u32[CLOCK.count] = engine.count;
    u32.set(output.size, CLOCK.pixels);
    f32[CLOCK.dt] = dt;
    f32[CLOCK.time] = shaderTime((tick - lag) * dt);
    f32[CLOCK.cycle] = ((tick - lag) * dt) % TIME_LIMIT;
    f32[CLOCK.lag] = lag * dt;
    f32[CLOCK.sinceDrawn] = sinceDrawn * dt;
    f32[CLOCK.aspect] = inputs.values.get('aspect') as number;
    clock.changed();
  }

  function run(phase: 'tick' | 'draw'): void {
    if (frame.steps !== null) engine.program?.run(phase, frame.steps);
  }

  const engine: Engine = {
    ...resources,
    name: props.owner,
    format,
    requested: { props, program: null, size, pixelRatio, pointer: null, clicks: [], child: null },
    get program() {
      return (engine.progress && applied?.program) ?? null;
    },
    get count() {
      return engine.progress?.count ?? 0;
    },
    capacity: 0,
    draws: !!format,
    request(change) {
      engine.requested = { ...engine.requested, ...change };
    },
    memoryFor({ program, maxCount, maxPixels }, count) {
      const size = program.picture?.size ?? engine.fitCanvas(maxPixels);
      return {
        capacity: capacityFor(Math.max(count, engine.progress?.loaded ?? 0), engine.capacity, maxCount),
        pixels: size[0] * size[1],
        size,
        buffers: program.buffers.filter(({ forDrawing }) => engine.draws || !forDrawing),
      };
    },
    fitCanvas: (maxPixels = Infinity) =>
      fitSize(
        engine.requested.size,
        Math.min(settings.maxPixels, maxPixels),
        recorder.device.limits.maxTextureDimension2D,
      ),
    isStill: () => !engine.requested.child && !isAheadOf(idlePicture),
    settle(inputsChanged, previews = true) {
      if (inputsChanged || isAheadOf(applied)) plan();
      beginWork(engine.program);
      if (previews) engine.program?.run('preview');
    },
    tick() {
      if (!planned || isAheadOf(applied) || applied!.pointer !== engine.requested.pointer) plan();
      const { program, progress, requested } = engine;
      requested.child?.tick();
      beginWork(program);
      frame.clicks = requested.clicks;
      idle = !!program?.drivers.some(isIdle);
      if (!idle) {
        run('tick');
        idlePicture = undefined;
      }
      if (requested.clicks.length) engine.request({ clicks: [] });
      if (progress) {
        progress.tick++;
        progress.previousPointer = requested.pointer;
        // What was remembered is kept, now that the tick has run.
        const spare = progress.memory;
        progress.memory = frame.draft;
        frame.draft = spare;
      }
      planned = false;
    },
    draw(lag) {
      const { program, progress, requested } = engine;
      // A child that the ticks read stays in step with them, or the frame rate would change the run.
      requested.child?.paint(program?.readsChild ? 0 : lag);
      if (!progress) return;
      if (!engine.draws) {
        engine.draws = true;
        fitted = undefined;
        if (program) fit(program, progress.count);
      }
      const at = Math.max(progress.tick - lag, 0);
      writeClock(progress.tick - at, idle ? LONG_AGO : Math.max(at - drawnAt, 0));
      if (idle) idlePicture = applied;
      drawnAt = at;
      inputs.set('cssHeight', requested.size[1] / requested.pixelRatio);
      run('draw');
    },
    present(target) {
      const { program, requested } = engine;
      if (program) program.picture.show(target, !!requested.child, true);
      else (requested.child?.showAlone ?? recorder.fill)(target);
    },
    replace(progress, room = progress.count, kept) {
      const program = engine.requested.program!;
      engine.progress = progress;
      fitted = undefined;
      fit(program, room);
      store.clear(program.program.buffers.filter(({ role }) => role !== 'scratch' && role !== kept));
      drawnAt = progress.tick;
      applied = idlePicture = undefined;
      idle = false;
    },
    restart() {
      engine.progress = applied = undefined;
      engine.requested.child?.engine?.restart();
    },
    destroy() {
      const { backdrop, externals, textures, requested } = engine;
      for (const owner of [store, output, backdrop, ...externals.values(), ...textures.values(), requested.child])
        owner?.destroy();
    },
  };
  return engine;
}
