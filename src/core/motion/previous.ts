import { d, type TgpuLayoutEntry } from 'typegpu';
import type { Slot } from '../../gpu/pass.ts';
import { threadPass, type Host, type Moment } from '../authoring/kernel.ts';
import type { StateFormat } from './state.ts';

export interface PreviousRows {
  readonly bindings: Readonly<Record<string, TgpuLayoutEntry>>;
  readonly resources: Readonly<Record<string, Slot>>;
  update(moment: Moment): void;
}

/** A copy of the agents by slot, for looking one up while its own thread is moving it. */
export function previousRows(host: Host, state: StateFormat): PreviousRows {
  const storage = d.arrayOf(state.Row);
  const resources = { previous: host.scratch('previous', (capacity) => capacity * d.sizeOf(state.Row)) };
  const source = {
    name: 'copy agents',
    layout: host.layout,
    code: '',
    bindings: { previous: { storage, access: 'mutable' } },
  } as const;
  const copy = threadPass(host, 1, `$.previous[index] = ${state.load('index')};`, source, resources);
  return {
    bindings: { previous: { storage } },
    resources,
    update: ({ recorder, count }) => copy(recorder, { first: 0, width: count, height: 1 }),
  };
}
