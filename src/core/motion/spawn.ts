import type { Layout } from '../authoring/needs.ts';
import { checkChoice, checkKeys } from '../check.ts';
import type { Dims, Input } from '../parts/value.ts';
import { agentKernel, type AgentKernel } from './agent-kernel.ts';
import { storeColumns } from './integrator.ts';
import { stateIn } from './state.ts';

export interface SpawnOptions {
  readonly name?: string | undefined;
  /** Default 2. */
  readonly dims?: Dims;
  readonly pos: Input;
  /** Default: at rest. */
  readonly vel?: Input;
  /** First values for columns of the layout, by key. The others start at zero. */
  readonly store?: Readonly<Record<string, Input>>;
}

/** A kernel that gives agents their first state. `owner` is the name that errors use; for `admit`, see `agentKernel`. */
export function spawnKernel(owner: string, layout: Layout, options: SpawnOptions, admit?: string): AgentKernel {
  checkKeys(owner, 'option', options, ['name', 'dims', 'pos', 'vel', 'store']);
  const state = stateIn(checkChoice(`${owner}'s dims`, options.dims ?? 2, [2, 3] as const));
  return agentKernel({ name: options.name ?? 'spawn', owner, layout, state, role: 'spawn', admit }, (scope) => {
    const [position, velocity] = [scope.read(options.pos, 'pos'), scope.read(options.vel ?? 0, 'vel')];
    const store = state.store('slot', 'row', `Vec(${position})`, `Vec(${velocity})`);
    return { body: `${store}\n  ${storeColumns(scope, options.store ?? {})}` };
  });
}
