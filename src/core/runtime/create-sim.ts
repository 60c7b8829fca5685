import type { Pass } from '../../gpu/pass.ts';
import { profile, type PassTime } from '../../gpu/profiler.ts';
import { readTexture } from '../../gpu/readback.ts';
import { Recorder } from '../../gpu/recorder.ts';
import { checkLimit } from '../authoring/agent-sim.ts';
import { checkDefinition, type Definition } from '../authoring/definition.ts';
import type { Point, Size } from '../authoring/frame.ts';
import { PropValues, type AnyProps } from '../authoring/props.ts';
import { detectTier } from '../authoring/tier.ts';
import { checkChoice, checkKeys, checkNumber, show } from '../check.ts';
import { packAgents, readAgents, type AgentData, type AgentInput } from './agent-data.ts';
import { FixedStep } from './clock.ts';
import { Controls } from './controls.ts';
import { Engine, type Settings } from './engine.ts';
import { presentPass } from './present.ts';
import type { Pixels, Sim, SimOptions, SimStats, Target } from './sim.ts';
import { checkSnapshotFits, parseSnapshot, takeSnapshot } from './snapshot.ts';

export const SIM_OPTIONS = ['props', 'size', 'tickRate', 'maxNeighbors', 'maxPixels', 'tier', 'target'];
export const DEFAULT_MAX_PIXELS = 3840 * 2160;
/** A long `step` is submitted in batches of about this many agent-ticks, to stay clear of GPU watchdogs. */
const BATCH_WORK = 2 ** 23;
const MAX_BATCH_TICKS = 32;

/**
 * Runs a definition on a device. It touches no DOM, so it works in a page, a worker and Node.
 *
 * @example
 * const sim = await createSim(device, Boids, { props: { count: 100_000 }, size: [1920, 1080] });
 * await sim.step(60);
 * const { pos } = await sim.read();
 */
export async function createSim<Props>(
  device: GPUDevice,
  definition: Definition<Props>,
  options: SimOptions<NoInfer<Props>> = {},
): Promise<Sim<Props>> {
  if (typeof device?.createBuffer !== 'function') {
    throw new TypeError(
      `createSim needs a GPUDevice first, but got ${show(device)}. Get one with \`await requestDevice()\`.`,
    );
  }
  const checked = checkDefinition(definition);
  checkKeys('createSim', 'option', options, SIM_OPTIONS);
  const settings = settingsOf(checked, options);
  const props = PropValues.defaults(checked.name, checked.props).with(options.props ?? {});
  const size = checkSize(device, options.size ?? [1280, 720]) ?? [1, 1];

  const recorder = new Recorder(device);
  const sim = new RunningSim(new Engine(recorder, checked, settings, props, size), options.target);
  try {
    await sim.start();
  } catch (error) {
    sim.destroy();
    throw error;
  }
  return sim as unknown as Sim<Props>;
}

function settingsOf({ simulation }: Definition, options: Omit<SimOptions, 'props'>): Settings {
  const {
    tickRate = 60,
    maxPixels = DEFAULT_MAX_PIXELS,
    maxNeighbors = simulation.maxNeighbors,
    tier = detectTier(),
  } = options;
  checkNumber('tickRate', tickRate, { min: 1, max: 1000 });
  checkLimit('maxPixels', maxPixels);
  if (maxNeighbors !== undefined) checkLimit('maxNeighbors', maxNeighbors);
  return { tickRate, maxPixels, maxNeighbors, tier: checkChoice('tier', tier, ['desktop', 'mobile'] as const) };
}

/** Gives undefined for a size with nothing to draw in. */
function checkSize({ limits }: GPUDevice, size: Size): Size | undefined {
  const bounds = { min: 0, max: limits.maxTextureDimension2D };
  const width = Math.round(checkNumber('The width', size[0], bounds));
  const height = Math.round(checkNumber('The height', size[1], bounds));
  return width > 0 && height > 0 ? [width, height] : undefined;
}

class RunningSim implements Sim {
  readonly device: GPUDevice;
  size: Size;
  readonly #engine: Engine;
  readonly #recorder: Recorder;
  readonly #controls: Controls;
  readonly #clock: FixedStep;
  readonly #target: (Target & { readonly pass: Pass<GPURenderPipeline> }) | undefined;
  #pixelsPass: Pass<GPURenderPipeline> | undefined;

  constructor(engine: Engine, target: Target | undefined) {
    this.#engine = engine;
    this.#recorder = engine.recorder;
    this.device = engine.recorder.device;
    this.size = engine.commands.size;
    this.#controls = new Controls(engine);
    this.#clock = new FixedStep(engine.settings.tickRate);
    this.#target = target && {
      format: target.format,
      texture: () => target.texture(),
      pass: presentPass(this.device, engine.output, target.format, 'premultiplied'),
    };
  }

  async start(): Promise<void> {
    const { props } = this.#engine.commands;
    const first = { props, program: this.#engine.build(props) };
    const count = this.#controls.countOf(first);
    first.program?.checkCount(count);
    await Promise.all([this.#controls.prepare(first, count), this.#target?.pass.ready]);
    this.#controls.land(first);
    if (first.program) this.#engine.output.resize(this.#engine.extentFor(first.program, count, this.size).size);
  }

  get props(): AnyProps {
    return this.#controls.props.given;
  }

  get texture(): GPUTexture {
    return this.#engine.output.texture;
  }

  get wgsl(): Sim['wgsl'] {
    return this.#engine.commands.program?.shaders.map(({ name, code }) => ({ name, code })) ?? [];
  }

  set(props: AnyProps): void {
    this.#controls.check();
    this.#controls.set(props);
  }

  setPointer(pointer: Point | null): void {
    const bounds = { min: -1e6, max: 1e6 };
    const axis = (name: keyof Point): number => checkNumber(`The pointer's ${name}`, pointer?.[name], bounds);
    this.#controls.command({ pointer: pointer === null ? null : { x: axis('x'), y: axis('y') } });
  }

  resize(width: number, height: number): void {
    const size = checkSize(this.device, [width, height]);
    if (!size || (size[0] === this.size[0] && size[1] === this.size[1])) return;
    this.size = size;
    this.#controls.command({ size });
  }

  async step(ticks = 1): Promise<void> {
    checkNumber('The number of ticks', ticks, { min: 0, integer: true });
    await this.#controls.run(async () => {
      this.#clock.lag = 0;
      let earlierBatch: Promise<unknown> | undefined;
      for (let done = 0; done < ticks;) {
        this.#controls.check();
        this.#submitting(() => {
          for (let work = 0; work < BATCH_WORK && done < ticks; done++) {
            this.#engine.tick();
            work += Math.max(this.#engine.progress?.count ?? 0, BATCH_WORK / MAX_BATCH_TICKS);
          }
        });
        if (done === ticks) break;
        // One batch is recorded while the one before it runs.
        const batch = this.device.queue.onSubmittedWorkDone();
        await earlierBatch;
        earlierBatch = batch;
      }
    });
    await this.device.queue.onSubmittedWorkDone();
  }

  draw(): Promise<void> {
    return this.#observe(() => {
      this.#submitting(() => this.#draw());
      return this.device.queue.onSubmittedWorkDone();
    });
  }

  advance(seconds: number): number {
    this.#controls.check();
    const ticks = this.#clock.advance(checkNumber('The seconds to advance', seconds, { min: 0 }));
    this.#submitting(() => {
      for (let tick = 0; tick < ticks; tick++) this.#engine.tick();
      if (!this.#engine.program) this.#engine.settle();
      this.#draw();
    });
    return ticks;
  }

  async pixels(): Promise<Pixels> {
    const { result } = await this.#controls.run(async () => {
      const pass = (this.#pixelsPass ??= presentPass(this.device, this.#engine.output, 'rgba8unorm', 'straight'));
      await pass.ready;
      this.#controls.check();
      const [width, height] = this.#engine.commands.size;
      const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
      const texture = this.device.createTexture({
        label: 'pixels',
        size: [width, height],
        format: 'rgba8unorm',
        usage,
      });
      this.#recorder.fill(texture, this.#engine.program ? pass : undefined);
      const data = readTexture(this.#recorder, texture).finally(() => texture.destroy());
      return { result: data.then((texels) => ({ width, height, data: texels })) };
    });
    return result;
  }

  read(): Promise<AgentData> {
    return this.#observe(() => readAgents(this.#engine));
  }

  load(agents: AgentInput): Promise<void> {
    return this.#controls.run(async () => {
      const [engine, controls] = [this.#engine, this.#controls];
      const { name, props } = engine.definition;
      const { program } = engine.commands;
      if (!program) throw new Error(`${name} has no simulation running, so there is nothing to load agents into.`);
      const { count, buffers } = packAgents(program, agents);
      checkNumber('The number of agents to load', count, { max: Math.min(program.recipe.maxAgents, program.maxCount) });
      const next = controls.configure(engine.commands, typeof props['count']?.default === 'number' ? { count } : {});
      await controls.prepare(next, count);
      controls.check();
      controls.land(next);
      this.#submitting(() => {
        engine.settle();
        if (!engine.progress)
          throw new Error(`${name}'s frame is skipping its ticks, so there is nothing to load agents into.`);
        engine.replace({ ...engine.progress, count });
        for (const [key, content] of buffers) engine.store.write(key, content);
      });
    });
  }

  snapshot(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#observe(() => takeSnapshot(this.#engine));
  }

  async restore(bytes: Uint8Array): Promise<void> {
    const [engine, controls] = [this.#engine, this.#controls];
    const snapshot = parseSnapshot(bytes, engine.definition.name);
    await controls.run(async () => {
      const next = controls.configure(engine.commands, snapshot.props);
      checkSnapshotFits(snapshot, next.program);
      await controls.prepare(next, snapshot.progress.count);
      controls.check();
      controls.land(next);
      engine.commands = { ...engine.commands, pointer: snapshot.pointer };
      this.#clock.lag = 0;
      this.#submitting(() => {
        engine.replace(snapshot.progress);
        for (const [key, content] of snapshot.data) engine.store.write(key, content);
      });
    });
  }

  stats(): Promise<SimStats> {
    return this.#observe(async () => {
      const { program, moment, progress, capacity, store, output } = this.#engine;
      const totals = {
        count: moment.count,
        capacity,
        maxCount: program ? Math.min(program.maxCount, program.recipe.maxAgents) : 0,
        tick: progress?.tick ?? 0,
        neighborBudget: program?.neighborBudget(moment.count) ?? 0,
        gpuBytes: store.bytes + output.size[0] * output.size[1] * 8,
      };
      const searching = [...(program?.stages.values() ?? [])].find((stage) => stage.census);
      return { ...totals, capped: 0, mostCandidates: 0, ...(moment.count > 0 && (await searching?.census?.(moment))) };
    });
  }

  profile(ticks = 1): Promise<PassTime[]> {
    return this.#observe(() => {
      checkNumber('The number of ticks', ticks, { min: 0, max: 64, integer: true });
      return profile(this.#recorder, () => {
        for (let tick = 0; tick < ticks; tick++) this.#engine.tick();
        this.#engine.draw(this.#clock.lag);
      });
    });
  }

  destroy(): void {
    this.#controls.destroy();
    this.#engine.destroy();
    this.#recorder.destroy();
  }

  #draw(): void {
    this.#engine.draw(this.#clock.lag);
    if (this.#target) this.#recorder.fill(this.#target.texture(), this.#engine.program ? this.#target.pass : undefined);
  }

  /** What was recorded before an error is submitted too, since the engine has counted it. */
  #submitting(record: () => void): void {
    try {
      record();
    } finally {
      this.#recorder.submit();
    }
  }

  /** Looks at the state once earlier calls have landed. Later calls need not wait for the answer. */
  async #observe<Result>(look: () => Promise<Result>): Promise<Result> {
    const { result } = await this.#controls.run(() => {
      try {
        this.#engine.settle();
        return { result: look() };
      } finally {
        this.#recorder.submit();
      }
    });
    return result;
  }
}
