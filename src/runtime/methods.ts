// The methods of a `Sim` that a page which only plays it never calls. Each takes its controls first.
import { checkNumber, show } from '../common/check.ts';
import { copyArgument, copyOptions } from '../common/copy-argument.ts';
import { isPlain, mapItems } from '../common/json.ts';
import { warnOnce } from '../common/warn.ts';
import { indexOf, readAgents } from './agent-data.ts';
import type { AgentInput, OrderOptions } from './commands.ts';
import type { Configuration, Controls, TaskKind } from './controls.ts';
import { RELOAD, type ExtraMethod, type ReloadableSim } from './extra-methods.ts';
import { findCommand } from './find-command.ts';
import { profile } from './gpu/profiler.ts';
import { readTexture } from './gpu/read-texture.ts';
import { setChild } from './open-child.ts';
import { queryAgents } from './query-agents.ts';
import type { Query } from './query.ts';
import { loadAgents, prepareRestore } from './replace.ts';
import type { Pixels, Sim } from './sim.ts';
import { copySnapshot, parseSnapshot, takeSnapshot } from './snapshot.ts';
import { readStats } from './stats.ts';

type Method = (this: ReloadableSim, controls: Controls, ...args: never[]) => Promise<unknown>;

const POPULATION = 'kinds or a capacity';

/** Passes a call on to the driver that has it. `needs` says what a definition must have for there to be one. */
function forward(controls: Controls, name: string, needs: string, kind: TaskKind, given: unknown[]): Promise<unknown> {
  const [{ engine }, args] = [controls, given.map((each) => copyArgument(each))];
  return controls.observe(() => {
    const command = findCommand(engine, name);
    if (command) return command(...(args as never[])) as Promise<unknown>;
    throw new TypeError(`${engine.name} cannot answer ${name}(). That needs a swarm() with ${needs}.`);
  }, kind);
}

/** Changes the agents once earlier calls have landed. */
function change(controls: Controls, work: () => Promise<void>): Promise<void> {
  return controls.run('ticks', () => work().finally(controls.engine.recorder.submit));
}

/** Keeps a `load` or `restore` for `freezeAt`. A new seed since then has replaced those agents. Other props that were set since hold. */
function remember(sim: ReloadableSim, { engine }: Controls, repeat: (other: Sim) => Promise<void>): void {
  if (!engine.format) return;
  const { seed } = sim.props;
  sim[RELOAD] = async (other) => {
    const { props } = other;
    if (props['seed'] !== seed) return;
    await repeat(other);
    other.set(props);
  };
}

/** The latest drawing at the canvas's size, with straight alpha. */
function readPixels({ engine }: Controls): Promise<Pixels> {
  const { recorder, program, requested } = engine;
  const [width, height] = requested.size;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = recorder.device.createTexture({
    label: 'pixels',
    size: [width, height],
    format: 'rgba8unorm',
    usage,
  });
  function setStraight(isStraight: boolean): void {
    const flag = program?.program.picture && program.uniform('straight');
    flag?.u32.set([Number(isStraight)]);
    flag?.changed();
  }
  setStraight(true);
  if (program) program.picture.show(texture, !!requested.child, false);
  else if (requested.child?.showAlone) requested.child.showAlone(texture, true);
  setStraight(false);
  return readTexture(recorder, texture)
    .then((data) => ({ width, height, data }))
    .finally(() => texture.destroy());
}

/** Replaces a Program that was precompiled for frames alone, once earlier calls have landed. */
function makeWhole(controls: Controls): void {
  const { engine } = controls;
  const isPartial = ({ program }: Configuration): boolean => !!program?.program.partial;
  if (!isPartial(controls.latest()) && !isPartial(engine.requested)) return;
  void controls.add(() => {
    if (isPartial(engine.requested) && !controls.destroyed)
      engine.request({ program: controls.compile(engine.requested.props) });
  });
}

const ON_WHOLE: Readonly<Record<ExtraMethod, Method>> = {
  setChild,
  async pixels(controls) {
    return (await controls.run('looks', () => [readPixels(controls)]))[0];
  },
  read(controls, options?: unknown) {
    if (isPlain(options))
      warnOnce(`read() takes no options, so it ignores ${show(Object.keys(options))} and gives every living agent.`);
    return controls.observe(() => readAgents(controls.engine));
  },
  async load(controls, given: AgentInput) {
    const agents = copyArgument(given);
    await change(controls, () => loadAgents(controls, agents));
    remember(this, controls, (other) => other.load(agents));
  },
  indexOf(controls, ids: ArrayLike<number>) {
    const wanted = copyArgument(ids);
    return controls.observe(() => indexOf(controls.engine, wanted));
  },
  query(controls, given: Query) {
    const query = copyOptions(given);
    // A preview would measure every agent.
    return controls.observe(() => queryAgents(controls.engine, query), 'looks', false);
  },
  /** Later calls wait for it, since it reads the agents before it changes them. */
  async order(controls, ids: ArrayLike<number>, options: OrderOptions) {
    const [{ engine }, args] = [controls, [copyArgument(ids), copyOptions(options)]];
    await controls.run('ticks', () => {
      const command = controls.submitting(() => (engine.settle(), findCommand(engine, 'order')));
      if (!command) throw new TypeError(`${engine.name} takes no orders. Add obey() to its behaviours.`);
      return (command as (...given: unknown[]) => Promise<void>)(...args, controls.check);
    });
  },
  spawn: (controls, agents: unknown = {}) => forward(controls, 'spawn', POPULATION, 'ticks', [agents]),
  kill: (controls, whom) => forward(controls, 'kill', POPULATION, 'ticks', [whom]),
  write: (controls, whom, values) => forward(controls, 'write', POPULATION, 'ticks', [whom, values]),
  tree: (controls, id) => forward(controls, 'tree', 'a brain', 'looks', [id]),
  field: (controls, name) => forward(controls, 'field', 'a behaviour that uses a field', 'looks', [name]),
  writeField: (controls, name, levels) =>
    forward(controls, 'writeField', 'a behaviour that uses a field', 'ticks', [name, levels]),
  series: (controls, options) => forward(controls, 'series', 'measures', 'looks', [options]),
  events: (controls) => forward(controls, 'events', 'events', 'looks', []),
  snapshot: (controls) => controls.observe(() => takeSnapshot(controls.engine)),
  async restore(controls, given: Uint8Array) {
    const bytes = copySnapshot(given);
    await change(controls, async () => {
      (await prepareRestore(controls, parseSnapshot(bytes, controls.engine.name)))();
      controls.clock.lag = 0;
    });
    remember(this, controls, (other) => other.restore(bytes));
  },
  stats: (controls) => controls.observe(() => readStats(controls.engine)),
  profile(controls, ticks: number = 1) {
    const { engine } = controls;
    return controls.observe(() => {
      checkNumber('The number of ticks', ticks, { min: 0, max: 64, integer: true });
      return profile(engine.recorder, () => {
        for (let tick = 0; tick < ticks && !controls.destroyed; tick++) engine.tick();
        engine.draw(controls.clock.lag);
        engine.program?.picture.writeOutput();
      });
    }, 'ticks');
  },
};

export const METHODS = mapItems(
  ON_WHOLE,
  (method): Method =>
    function (controls, ...args) {
      makeWhole(controls);
      return (method as Method).call(this, controls, ...args);
    },
) as typeof ON_WHOLE;
