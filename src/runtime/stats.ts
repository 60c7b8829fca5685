import { defaultNeighborBudget } from '../common/neighbor-budget.ts';
import type { SimStats } from './commands.ts';
import type { Engine } from './engine.ts';

/** The runtime's own figures, with those that drivers add. */
export async function readStats({
  program,
  count,
  capacity,
  progress,
  store,
  output,
  textures,
  settings,
}: Engine): Promise<SimStats> {
  const bytes = [
    ...[...store.allocated.values()].map(({ size }) => size),
    ...[output, ...textures.values()].map(({ allocated, size }) => (allocated ? size[0] * size[1] * 8 : 0)),
  ];
  const own = {
    count,
    capacity,
    maxCount: program?.maxCount ?? 0,
    tick: progress?.tick ?? 0,
    gpuBytes: bytes.reduce((total, each) => total + each),
  };
  const budget = settings.maxNeighbors ?? program?.inputs.get<number | undefined>('maxNeighbors');
  const worlds = program?.inputs.get('worlds') ?? 1;
  const added = await Promise.all(program?.drivers.flatMap((driver) => driver.stats?.() ?? []) ?? []);
  const usual = { capped: 0, mostCandidates: 0, kinds: {}, born: 0, died: 0, dropped: 0, ignored: 0 };
  // If several drivers give one figure, the first counts.
  const stats = Object.assign({ ...own, ...usual }, ...added.toReversed()) as SimStats;
  return { ...stats, neighborBudget: budget ?? defaultNeighborBudget(stats.count / worlds) };
}
