import { d } from 'typegpu';
import type { Color } from '../../common/color.ts';
import type { FrameParams, Size } from '../../common/frame.ts';
import type { PropContext } from '../../common/props.ts';
import type { ByTier } from '../../common/tier.ts';
import type { Compose } from '../../compiler/compose.ts';
import type { Kernel } from '../../compiler/kernel.ts';
import type { Layout } from '../../compiler/layout.ts';
import { PHASES, THREADS, type PipelineSpec } from '../../compiler/pipeline-spec.ts';
import type { External } from '../../common/external.ts';

export interface Baked<Setup = unknown> {
  readonly pipelines: Readonly<Record<string, PipelineSpec>>;
  /** The order of the steps. */
  readonly program: readonly string[];
  /** The step that spawns agents. */
  readonly initStep?: string;
  /** Overrides `output.size`. */
  readonly outputSize?: Size | 'canvas';
  /** Resources for `externalKeys` that are known already. */
  readonly bindNow?: Readonly<Record<string, External>>;
  /** Handed to `frame`. */
  readonly setup?: Setup;
}

/** A pipeline with its defaults filled in. */
export interface BakedStep {
  readonly name: string;
  readonly kernel: Kernel;
  readonly threads: (typeof THREADS)[number];
  readonly size: Size;
  readonly phase: (typeof PHASES)[number];
}

/** What the frame callback asks of the coming tick. */
export interface FrameRequest {
  readonly count: number;
  /** The agents spawn afresh whenever this changes. It also seeds them, unless params has a `seed`. */
  readonly reseed?: number;
  /** Threads for the steps with `threads: 'grid'`. */
  readonly grid?: Size;
}

type ParamValues<Fields> = {
  readonly [Key in keyof Fields]: Fields[Key] extends d.Vec4f
    ? d.InferInput<d.Vec4f> | Color
    : d.InferInput<Fields[Key]>;
};

/** The frame callback's handle on the simulation. */
export interface AgentSystem<ParamsStruct extends d.WgslStruct = d.WgslStruct> {
  /** Every field must be given. A vec4f also takes a colour prop as it comes from `transformColor`. */
  writeParams(values: ParamValues<ParamsStruct['propTypes']>): void;
  /** Rounds a count and holds it between `min` (default 16) and `countCap`. */
  resolveCount(raw: number, min?: number): number;
  /** The program's steps. Spawning is taken care of: on the first tick, on a reseed, and as the count grows. */
  frame(request: FrameRequest): readonly BakedStep[];
  /**
   * An object that lasts from tick to tick, starting as a copy of `initial` at each spawn. Unlike a
   * variable in the closure it survives a re-bake and is kept in snapshots. It must hold plain JSON.
   */
  remember<Memory extends object>(key: string, initial: Memory): Memory;
  /** Fills one of `externalKeys`. Nothing runs until all that the kernels use are filled. */
  bindExternal(key: string, resource: External): void;
  /** The lesser of `maxAgents` and this tier's cap. */
  readonly countCap: number;
  readonly pipelines: Readonly<Record<string, BakedStep>>;
}

export interface AgentSimConfig<ParamsStruct extends d.WgslStruct = d.WgslStruct, Setup = unknown> {
  /**
   * The named buffers, allocated zeroed, with the uniform `params` and the output texture. Arrays
   * declared without a length are sized for you, and grow with the count and the canvas.
   */
  readonly layout: Layout;
  readonly params: ParamsStruct;
  /** Default: the length of the per-agent arrays, or whatever the device can hold if they have none. */
  readonly maxAgents?: number;
  readonly countCap?: ByTier<number>;
  /** The most candidates an agent examines in a tick. `Infinity` is always exact. Default: by count. */
  readonly maxNeighbors?: number;
  readonly output: {
    /** The layout's storage texture. */
    readonly key: string;
    /** What `fragment.output` calls it. */
    readonly name?: string;
    /** A fixed size, stretched over the canvas, or `'canvas'` (the default) for its device pixels. */
    readonly size?: Size | 'canvas';
    readonly format?: 'rgba16float';
  };
  /** Entries of the layout that you fill yourself, with `sys.bindExternal`. */
  readonly externalKeys?: readonly string[];
  /** The layout's texture that receives the child, sRGB and premultiplied. With no child there is then no simulation. */
  readonly childTexture?: { readonly externalKey: string };
  /** Assembles the steps from the compile-time props, or gives null for no simulation. Keep it free of side effects. */
  readonly bake: (context: PropContext) => Baked<Setup> | null;
  /** Gives the callback that turns props and pointer into params once a tick. It returns null to skip one. */
  readonly frame: (
    sys: AgentSystem<ParamsStruct>,
    context: PropContext,
    setup: Setup,
  ) => (frameParams: FrameParams) => readonly BakedStep[] | null;
  readonly fragment?: {
    readonly output?: string;
    /** What shows when there is no simulation. Default `'transparent'`. */
    readonly fallback?: 'transparent' | 'child';
    /** Default: the agents over the child, or alone if they take it in through `childTexture`. */
    readonly compose?: Compose;
  };
}
