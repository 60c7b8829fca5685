import type { Pass, Resource } from '../../program/program.ts';
import type { AgentInput, ColumnValues, Newcomers, SimStats, Whom } from '../../runtime/commands.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import { readCounters } from '../../runtime/gpu/counters.ts';
import {
  checkNewcomers,
  livingRows,
  patchOf,
  pick,
  type CheckedNewcomers,
  type Patch,
  type Picked,
  type Rules,
} from './arguments.driver.ts';
import { EDITED, LEDGER, PICK_BY, readLedger } from './ledger.driver.ts';
import { external } from '../../runtime/externals.ts';

interface Config extends Pick<Rules, 'kinds' | 'ages'> {
  /** One vec4f for each agent to add, and the passes that add them. */
  readonly newcomers: Resource;
  readonly add: readonly Pass[];
  /** Counters by kind, and the passes that fill them. */
  readonly counts: Resource;
  readonly count: readonly Pass[];
  /** See `PatchPass`. */
  readonly patch: readonly Pass[];
  readonly job: Resource;
  readonly order: Resource;
  readonly buffers: readonly string[];
}

/** Answers `spawn`, `kill`, `write` and `load`, and counts the living for `stats`. */
export function populationDriver(context: DriverContext, config: Config): Driver {
  const { recorder } = context;
  const { columns, dims = 2 } = context.program.agents;
  const rules: Rules = { columns, dims, kinds: config.kinds, ages: config.ages };
  const [runAdd, runCount, runPatch] = [
    context.passes(config.add),
    context.passes(config.count),
    context.passes(config.patch),
  ];

  /** `tally` is what the ledger counts: those that were found, as dead, or those that were not. */
  function patch(whom: Picked | 'newest', { places, words, shared }: Patch, tally?: 'died' | 'ignored'): void {
    const ids = whom !== 'newest' && 'ids' in whom ? whom.ids : undefined;
    if (ids?.length === 0 || places.length === 0) return;
    const first = ids?.length ?? 0;
    const data = new Uint32Array(first + places.length + words.length);
    data.set(ids ?? []);
    data.set(
      places.map(([key, offset]) => (config.buffers.indexOf(key) << 16) | offset),
      first,
    );
    data.set(words, first + places.length);
    external(context, config.order.key).write(data);
    const kind = whom !== 'newest' && 'kind' in whom ? whom.kind : 0;
    const by = whom === 'newest' ? PICK_BY.newest : ids ? PICK_BY.id : PICK_BY.kind;
    const job = context.uniform(config.job.key);
    job.u32.set([by, kind, first, places.length, shared ? 0 : places.length, tally ? LEDGER[tally] : 0]);
    job.changed();
    runPatch();
  }

  function noteEdit(): void {
    if (columns['lifetime']) context.notes[EDITED] = [];
  }

  function add({ count, kinds, pos, patch: given }: CheckedNewcomers): void {
    // The kernel needs records only for those that can fit. The ledger counts the rest as dropped.
    const length = Math.min(count, context.count);
    const records = new Float32Array(length * 4);
    for (let agent = 0; agent < length; agent++) {
      for (let axis = 0; axis < dims; axis++)
        records[agent * 4 + axis] = pos?.[(agent * dims + axis) % pos.length] ?? 0;
      records[agent * 4 + 3] = (kinds[agent % kinds.length]! + 1) * (pos ? 1 : -1);
    }
    external(context, config.newcomers.key).write(records);
    context.inputs.set('population.newcomers', count);
    runAdd();
    noteEdit();
    patch('newest', given.shared ? given : { ...given, words: given.words.subarray(0, length * given.places.length) });
  }

  const commands = {
    async spawn(agents: Newcomers): Promise<Uint32Array> {
      add(checkNewcomers('spawn', rules, agents));
      const ledger = await readLedger(context);
      return new Uint32Array(ledger('births')).map((_, index) => ledger('firstId') + index);
    },
    kill(whom: Whom): void {
      const { buffer, offset } = columns['_alive']!;
      patch(pick('kill', rules, whom), { places: [[buffer, offset]], words: new Uint32Array(1), shared: true }, 'died');
    },
    write(whom: Whom, values: ColumnValues): void {
      const picked = pick('write', rules, whom);
      patch(
        picked,
        patchOf('write', rules, values, picked.given, 'order' in picked ? picked.order : undefined),
        'ignored',
      );
      if ('age' in values || 'lifetime' in values) noteEdit();
    },
    load({ id: _ids, count: _count, alive, ...rows }: AgentInput): void {
      const agents = alive === undefined ? rows : livingRows(rows, alive);
      if (!agents.pos) throw new TypeError('load needs "pos", as a flat array.');
      const checked = checkNewcomers('load', rules, { vel: Array<number>(dims).fill(0), ...agents }, context.count);
      for (const key of [columns['_alive']!.buffer, 'ledger']) recorder.commands.clearBuffer(context.buffer(key));
      add(checked);
      recorder.commands.clearBuffer(context.buffer('ledger'), LEDGER.born * 4, 4);
    },
  };

  async function stats(): Promise<Partial<SimStats>> {
    const capacity = context.count;
    runCount();
    const [living, ledger] = await Promise.all([
      readCounters(recorder, context.buffer(config.counts.key), config.kinds.length || 1),
      readLedger(context),
    ]);
    return {
      capacity,
      count: living.reduce((total, each) => total + each),
      kinds: Object.fromEntries(config.kinds.map((name, index) => [name, living[index]!])),
      born: ledger('born'),
      died: ledger('died'),
      dropped: ledger('dropped'),
      ignored: ledger('ignored'),
    };
  }
  // Ids repeat from world to world, so these calls could not say whom they mean.
  const refusal = (name: string) => (): never => {
    throw new TypeError(`${name}() needs a population with one world, and ${context.program.name} has several.`);
  };
  const refusals = Object.fromEntries(Object.keys(commands).map((name) => [name, refusal(name)]));
  return { commands: context.inputs.get(['??', 'worlds', 1]) > 1 ? refusals : commands, stats };
}
