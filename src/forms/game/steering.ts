import { checkCallback, checkChoice, checkDevice, checkKeys, checkNumber } from '../../common/check.ts';
import type { Dims } from '../../common/frame.ts';
import { Opaque } from '../../common/opaque.ts';
import { fixedStep, type FixedStep, ticksPerBatch } from '../../runtime/clock.ts';
import { createRecorder, type Recorder } from '../../runtime/gpu/recorder.ts';
import { createQueue } from '../../runtime/queue.ts';
import { settingsOf, type Settings } from '../../runtime/settings.ts';
import type { AgentConfig, Agents, FlockConfig, Handle, Steering, SteeringAgent, SteeringOptions } from './api.ts';
import { EventWatcher } from './events.ts';
import { checkNewAgents } from './new-agents.ts';
import { checkFits, parseSnapshot, restoreSection, takeSnapshot } from './snapshot.ts';
import { parseSpec } from './spec.ts';
import { AgentSystem, type Shared } from './agent-system.ts';

/**
 * Steering for a game's agents. It touches no DOM, so it works in a page, a worker and Node.
 *
 * @example
 * const steering = await createSteering(await requestDevice(), { seed: 7 });
 * steering.spawn2d({ handle: sprite, maxSpeed: 140, behaviors: [{ kind: 'arrive', target: hero }] });
 * steering.update(secondsSinceLastFrame);
 */
export async function createSteering(device: GPUDevice, options: SteeringOptions = {}): Promise<Steering> {
  checkDevice('createSteering', device);
  checkKeys('createSteering', 'option', options, ['seed', 'tickRate', 'blend', 'maxNeighbors', 'onError', 'onEvent']);
  const { seed = 0, blend = 'priority', onError = console.error, onEvent, ...rest } = options;
  checkNumber("createSteering's seed", seed);
  checkChoice("createSteering's blend", blend, ['priority', 'sum']);
  checkCallback("createSteering's onError", onError);
  checkCallback("createSteering's onEvent", onEvent);
  return new RunningSteering(createRecorder(device), settingsOf(rest), { seed, blend, onError }, onEvent);
}

class RunningSteering extends Opaque implements Steering {
  readonly recorder: Recorder;
  readonly systems: readonly [in2d: AgentSystem, in3d: AgentSystem];
  readonly agents2d: Agents<2>;
  readonly agents3d: Agents<3>;
  tick = 0;
  readonly #shared: Shared;
  readonly #tickRate: number;
  readonly #clock: FixedStep;
  readonly #queue = createQueue();
  readonly #events: EventWatcher | undefined;
  #nextId = 0;
  #ended: Error | undefined;
  #destroyed = false;
  /** True during a tick, when the game's target functions and planners may call back. */
  #ticking = false;

  constructor(
    recorder: Recorder,
    settings: Settings,
    { seed, blend, onError }: Required<Pick<SteeringOptions, 'seed' | 'blend' | 'onError'>>,
    onEvent: SteeringOptions['onEvent'],
  ) {
    super();
    const { tickRate } = settings;
    [this.recorder, this.#tickRate, this.#clock] = [recorder, tickRate, fixedStep(tickRate)];
    this.#shared = {
      seed,
      blend,
      byId: new Map(),
      // Outside the tick, so that a listener that throws or calls back cannot leave one half done.
      report: (error) => {
        if (!this.#destroyed) queueMicrotask(() => onError(error));
      },
      fail: (cause) =>
        void (this.#ended ??= new Error(
          'This steering has lost its GPU device. Create another, and restore a snapshot.',
          { cause },
        )),
      check: () => {
        if (this.#ended) throw this.#ended;
      },
    };
    this.#events = onEvent && new EventWatcher(onEvent, this.#shared.report);
    this.systems = [
      new AgentSystem(2, this.#shared, { recorder, settings }),
      new AgentSystem(3, this.#shared, { recorder, settings }),
    ];
    [this.agents2d, this.agents3d] = [agentsOf(this.systems[0], this.#shared), agentsOf(this.systems[1], this.#shared)];
  }

  spawn(config: AgentConfig<3>): SteeringAgent<3> {
    return this.#add<3>('spawn', 3, config, [config?.handle ?? null], ['handle'])[0]!;
  }

  spawn2d(config: AgentConfig<2>): SteeringAgent<2> {
    return this.#add<2>('spawn2d', 2, config, [config?.handle ?? null], ['handle'])[0]!;
  }

  flock(config: FlockConfig, handles: readonly Handle[] | number): SteeringAgent<3>[] {
    return this.#add('flock', 3, config, handles);
  }

  flock2d(config: FlockConfig, handles: readonly Handle[] | number): SteeringAgent<2>[] {
    return this.#add('flock2d', 2, config, handles);
  }

  prepare(config: FlockConfig | AgentConfig): Promise<void> {
    return this.#prepare('prepare', this.systems[1], config);
  }

  prepare2d(config: FlockConfig | AgentConfig): Promise<void> {
    return this.#prepare('prepare2d', this.systems[0], config);
  }

  update(seconds: number): number {
    this.#shared.check();
    checkNumber('The seconds to update by', seconds, { min: 0 });
    if (this.#ticking) return 0;
    const { systems } = this;
    const stalled = this.#queue.tasks.size > 0 || systems.some(({ readback }) => readback.saturated);
    const due = stalled ? 0 : this.#clock.advance(seconds);
    let ran = 0;
    while (ran < due && !this.#destroyed && this.#queue.tasks.size === 0 && this.#tryTick()) ran++;
    // Time that is held is dropped, not made up later.
    if (ran < due) this.#clock.lag = 0;
    // Firefox notices finished work only on a submit.
    if (stalled || ran < due) this.recorder.device.queue.submit([]);
    for (const system of systems) {
      if (this.#destroyed) break;
      if (ran > 0) void system.readPoses(this.tick);
      system.writeHandles(this.tick - this.#clock.lag, false);
    }
    this.#tellEvents();
    return ran;
  }

  async step(ticks = 1): Promise<void> {
    checkNumber('The number of ticks', ticks, { min: 0, integer: true });
    await this.#enqueue(async () => {
      let earlierBatch: Promise<unknown> | undefined;
      for (let ran = 0; ran < ticks;) {
        this.#shared.check();
        if (!this.#tryTick()) await this.#blocker(this.tick);
        else if (++ran % ticksPerBatch(this.#shared.byId.size) === 0 && !this.#destroyed) {
          // One batch is recorded while the one before it runs.
          this.recorder.submit();
          const batch = this.recorder.finished();
          await earlierBatch;
          earlierBatch = batch;
        }
      }
      await this.#whenSettled(() => this.#syncHandles());
      this.#tellEvents();
    });
  }

  snapshot(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#enqueue(() =>
      this.#whenSettled(() => {
        for (const system of this.systems) system.flush();
        return takeSnapshot(
          { tick: this.tick, tickRate: this.#tickRate, seed: this.#shared.seed, nextId: this.#nextId },
          this.systems,
        );
      }),
    );
  }

  async restore(bytes: Uint8Array): Promise<void> {
    const snapshot = parseSnapshot(bytes);
    await this.#enqueue(() =>
      this.#whenSettled(() => {
        checkFits(snapshot, this.#tickRate, this.#shared.byId);
        ({ tick: this.tick, seed: this.#shared.seed, nextId: this.#nextId } = snapshot);
        for (const system of this.systems) restoreSection(system, snapshot, this.#shared.byId);
        return this.#syncHandles();
      }),
    );
  }

  destroy(): void {
    this.#ended = new Error('This steering was destroyed. Create another.');
    this.#destroyed = true;
    // A tick that is under way still needs its buffers, and frees them when it ends.
    if (this.#ticking) return;
    for (const system of this.systems) system.destroy();
    this.recorder.destroy();
  }

  /** A task that is asked for during a tick starts after that tick. */
  #enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
    if (this.#ticking) void this.#queue.add(() => Promise.resolve());
    return this.#queue.add(task);
  }

  #add<D extends Dims>(
    owner: string,
    dims: D,
    config: FlockConfig,
    handles: readonly (Handle | null)[] | number,
    more: string[] = [],
  ): SteeringAgent<D>[] {
    this.#shared.check();
    const system = this.systems[dims - 2]!;
    const spec = parseSpec(owner, config, dims, ['id', 'pos', 'vel', ...more]);
    const newAgents = checkNewAgents(owner, system, config, handles, {
      next: this.#nextId,
      has: (id) => this.#shared.byId.has(id),
    });
    this.#shared.check();
    this.#nextId = Math.max(this.#nextId, (newAgents.at(-1)?.id ?? -1) + 1);
    return system.add(spec, newAgents) as unknown as SteeringAgent<D>[];
  }

  async #prepare(owner: string, { compiler, dims }: AgentSystem, config: FlockConfig | AgentConfig): Promise<void> {
    this.#shared.check();
    const branch = compiler.branchOf(parseSpec(owner, config, dims, ['id', 'pos', 'vel', 'handle']));
    if (branch.state === 'pending') await compiler.compiling;
    this.#shared.check();
    if (branch.error) throw branch.error;
  }

  #blocker(tick?: number): Promise<unknown> | undefined {
    return this.systems[0].blocker(tick) ?? this.systems[1].blocker(tick);
  }

  #tryTick(): boolean {
    if (this.#blocker(this.tick)) return false;
    this.#ticking = true;
    try {
      for (const system of this.systems) system.flush();
      for (const system of this.systems) if (!this.#destroyed) system.readWorld();
      for (const system of this.systems) if (!this.#destroyed) system.tick(this.tick);
      this.tick++;
    } finally {
      this.#ticking = false;
      if (this.#destroyed) this.destroy();
    }
    return true;
  }

  /** Runs `work` at a time when nothing is compiling for an agent, and no reading of positions is on its way. */
  async #whenSettled<Result>(work: () => Promise<Result>): Promise<Result> {
    for (;;) {
      this.#shared.check();
      const readings = this.systems.map(({ navigators, orders }) => navigators.awaited ?? orders.awaited);
      const blocker = this.#blocker() ?? readings[0] ?? readings[1];
      if (!blocker) return work();
      await blocker;
    }
  }

  #tellEvents(): void {
    for (const { agents, readback } of this.#events ? this.systems : []) {
      const frame = readback.frames.at(-1);
      if (frame && !this.#destroyed) this.#events!.look(agents, frame.tick);
    }
  }

  /** Brings agents and handles up to the present tick. */
  async #syncHandles(): Promise<void> {
    this.#clock.lag = 0;
    for (const system of this.systems) system.flush();
    await Promise.all(this.systems.map((system) => system.readPoses(this.tick)));
    this.#shared.check();
    for (const system of this.systems) system.writeHandles(this.tick, true);
  }
}

function agentsOf<D extends Dims>(system: AgentSystem, { byId, check }: Shared): Agents<D> {
  const { world } = system;
  return {
    get count() {
      return system.count;
    },
    attractor: (config) => world.region('attractor', config),
    repulsor: (config) => world.region('repulsor', config),
    obstacle: (shape) => world.obstacle(shape),
    query: (query) =>
      system.index.query(query, system.agents, byId, system.readback.frames.at(-1)) as unknown as SteeringAgent<D>[],
    order(units, options) {
      check();
      system.orders.give(units, options, system);
    },
    [Symbol.iterator]: () => (system.agents.filter((agent) => !!agent) as unknown as SteeringAgent<D>[]).values(),
  };
}
