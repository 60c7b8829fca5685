import { show } from '../common/check.ts';
import type { Point } from '../common/frame.ts';
import type { AnyProps, PropSpecs } from '../common/props.ts';
import type { Sim } from './sim.ts';
import type { PublicSimulation } from './simulation.ts';

/** An effect that `mount` and `createSim` can run. It is inert, and needs no device. */
export interface Definition<Props = AnyProps> {
  readonly name: string;
  readonly description?: string;
  /** Set it to false, and `mount` does not listen for the pointer. */
  readonly usesPointer?: boolean;
  /** `mount` calls it on a click or tap on the canvas, at 0 to 1 from the top left. A failure goes to `onError`. */
  onClick?(sim: Sim<NoInfer<Props>>, point: Point): unknown;
  /** Gives the URL of the picture that `mount` shows if it cannot run, and has neither a `fallback` nor a child. */
  readonly poster?: () => string;
  readonly props: PropSpecs<Props>;
  /** The options of an `agentSim` that does the same, to build another on. A precompiled effect lacks them. */
  readonly simulation: PublicSimulation;
}

/** The props of a definition: `PropsOf<typeof Boids>`. */
export type PropsOf<Of> = Of extends Definition<infer Props> ? Props : never;

/** Also forgets the props' types, which the runtime checks for itself. */
export function checkDefinition(value: unknown): Definition {
  const definition = value as Partial<Definition> | undefined;
  if (!definition?.simulation?.compile || !definition.props || typeof definition.name !== 'string') {
    throw new TypeError(
      `Expected a definition, but got ${show(value)}. Make one with defineShader({ name, ...agentSim({ … }) }).`,
    );
  }
  return definition as Definition;
}
