import type { AnyProps, PropContext } from '../common/props.ts';
// oxlint-disable-next-line no-restricted-imports -- Only a type, which users see. The runtime reads none of it.
import type { AgentSimConfig } from '../forms/std/config.ts';
import type { Compiled } from '../program/program.ts';

/** The part of a definition that a form writes. The runtime reaches the compiler only through it. */
export interface Simulation {
  /** Set if it takes in the child, and so does not run without one. */
  readonly childTexture?: { readonly externalKey: string };
  /** `fallback` is what shows while there is no simulation. */
  readonly fragment?: { readonly fallback?: 'transparent' | 'child' };
  /** @internal Gives the Program for these compile-time props, or null for no simulation. `given` has them before their transforms. */
  compile(name: string, context: PropContext, given?: AnyProps): Compiled | null;
  /** @internal Gives a promise if the Program for these props has to be fetched before `compile` can give it. */
  fetch?(given: AnyProps): Promise<unknown> | undefined;
  /**
   * @internal Gives the module `extras.ts`, or a promise of it. A precompiled definition fetches it at first use. The
   * forms import it statically, since some bundlers refuse `import()` in a worker.
   */
  extras(): object;
}

export type PublicSimulation = AgentSimConfig & Simulation;
