import { d } from 'typegpu';
import { threadPass } from '../authoring/kernel.ts';
import type { Scope } from '../parts/scope.ts';
import { stateIn } from './state.ts';

/** WGSL for the row in a slot as it was before the kernel, from a copy, since its own thread may be moving it. */
export function previousRow(scope: Scope, slot: string): string {
  const state = stateIn(scope.dims);
  scope.attachments.set('previous', (host) => {
    const storage = d.arrayOf(state.Row);
    const resources = { previous: host.scratch('previous', (capacity) => capacity * d.sizeOf(state.Row)) };
    const bindings = { previous: { storage, access: 'mutable' } } as const;
    const source = { name: 'copy agents', layout: host.layout, code: '', bindings };
    const copy = threadPass(host, 1, `$.previous[index] = ${state.load('index')};`, source, resources);
    return {
      bindings: { previous: { storage } },
      resources,
      update: ({ recorder, count }) => copy(recorder, { first: 0, width: count, height: 1 }),
    };
  });
  return `$.previous[min(u32(${slot}), $.clock.count - 1u)]`;
}
