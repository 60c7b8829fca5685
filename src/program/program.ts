import type { Formula, InputName, Script, ScriptRef } from './formula.ts';

/** What `compile` gives. The Program is JSON, and `script` holds the JavaScript that it refers to by name. */
export interface Compiled {
  readonly program: Program<ScriptRef>;
  readonly script: Readonly<Record<string, unknown>>;
}

/** Everything that the runtime needs in order to run a simulation. */
export interface Program<Code = Script> {
  readonly name: string;
  /** Inputs that are defined by a formula. */
  readonly inputs: Readonly<Partial<Record<InputName, Formula<Code>>>>;
  readonly shaders: readonly Shader[];
  readonly buffers: readonly BufferSpec<Code>[];
  readonly uniforms: readonly UniformSpec<Code>[];
  readonly drivers: readonly DriverSpec<Code>[];
  /** Within a phase, they run in this order. */
  readonly steps: readonly Step<Code>[];
  readonly agents: AgentsSpec;
  /** Missing if the simulation is never drawn. */
  readonly picture?: PictureSpec;
  /** Set if it was precompiled for frames alone. The whole one takes its place before any method of the extras runs. */
  readonly partial?: boolean;
}

/** Complete WGSL with one entry point per stage. `bindings[n]` is `@group(0) @binding(n)`. */
export interface Shader {
  readonly name: string;
  readonly code: string;
  readonly bindings: readonly BindingLayout[];
  /** The last line of each declaration, with what an error there should call it. */
  readonly sections?: readonly (readonly [lastLine: number, label: string])[];
  /** Set if it holds the user's code, and so is checked before the first frame even if it runs later. */
  readonly hasUserCode?: boolean;
  /** Set if it works with the agents' rows in any order. Before any other binds a column, they go back to their ids'. */
  readonly anyOrder?: boolean;
  /** How a fragment's premultiplied colour meets what is there. Default: it replaces it. */
  readonly blend?: Blend;
  /** Set if it draws a quad for each instance. Its vertex shader takes this many vec4u, from location 0 up. */
  readonly instanceRows?: number;
}

/** In front of it, behind it, or added to it as light, which rolls off towards white and never exceeds its alpha. */
export type Blend = 'over' | 'under' | 'add';

export type BindingLayout = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>;

/**
 * Something that a shader binds. An `external` is filled by a driver, with data from the CPU or a resource of the
 * user's. `output` is the rgba16float picture, `child` is the picture under it, and a `texture` is an rgba16float
 * picture that a `Render` draws.
 */
export interface Resource {
  readonly kind: 'buffer' | 'uniform' | 'external' | 'output' | 'child' | 'texture' | 'sampler';
  readonly key: string;
}

/** Where each packed column lies in a row: its offset in bytes, its size in bytes and its WGSL type. */
export type PackedColumns = Readonly<Record<string, readonly [offset: number, bytes: number, type: string]>>;

export interface BufferSpec<Code = Script> {
  readonly key: string;
  /**
   * A `column` buffer has a row per agent, and a `world` buffer holds other state. Both outlive a change of size and
   * are in snapshots. A `picture` buffer has an element per texel, and a `scratch` buffer holds nothing that must last.
   */
  readonly role: 'column' | 'world' | 'picture' | 'scratch';
  /** In terms of `capacity` and `pixels`. */
  readonly bytes: Formula<Code>;
  readonly rowBytes?: number;
  readonly packed?: PackedColumns;
  /** Set if only drawing uses it. It is allocated at the first drawing. */
  readonly forDrawing?: boolean;
  /** Set if it is allocated only when a pass that binds it runs. */
  readonly onDemand?: boolean;
}

export type Scalar = 'f32' | 'u32' | 'i32';

export interface UniformSpec<Code = Script> {
  readonly key: string;
  readonly bytes: number;
  /** The words that follow a formula. A driver writes any others. */
  readonly fields: readonly (readonly [word: number, type: Scalar, value: Formula<Code>])[];
}

/** JavaScript that serves a feature: `create(context, config)` gives a `Driver`. */
export interface DriverSpec<Code = Script> {
  readonly create: Code;
  readonly config: unknown;
  /** Set if it does nothing below this count. A precompiled Program for fewer agents leaves it out. */
  readonly fromCount?: number;
  /** Set if it does nothing until a method of the extras has been called. A `partial` Program leaves it out. */
  readonly forCalls?: boolean;
}

/**
 * When a step runs:
 * - `frame`: before each tick, on the CPU alone, to set inputs.
 * - `resize`: once commands have landed, before any agent spawns.
 * - `setup`: once per run, before the first agents spawn.
 * - `spawn`: for the first agents, and for those that a higher count adds.
 * - `tick` and `draw`: in each tick, and in each drawing.
 * - `preview`: before a read or a drawing outside the loop. It may only do early what the next tick would do.
 * - `request`: never. It holds drivers that answer commands.
 */
export type Phase = 'frame' | 'resize' | 'setup' | 'spawn' | 'tick' | 'draw' | 'preview' | 'request';

export interface Step<Code = Script> {
  readonly name: string;
  readonly phase: Phase;
  readonly passes: readonly Pass<Code>[];
}

/** A dispatch, a render pass, the zeroing of a buffer, or a call to the `run` of a driver. */
export type Pass<Code = Script> =
  | Dispatch<Code>
  | Render<Code>
  | { readonly clear: Resource; readonly when?: Formula<Code> }
  | { readonly driver: number };

/** A shader, by its index, with a resource for each of its bindings. */
export interface BoundShader {
  readonly shader: number;
  readonly resources: readonly Resource[];
}

export interface Dispatch<Code = Script> extends BoundShader {
  /** Workgroups along two axes, or in one line that the runtime folds. */
  readonly groups: readonly [Formula<Code>] | readonly [Formula<Code>, Formula<Code>];
  /**
   * It is skipped unless this holds. The runtime also asks ahead of time, to choose which pipelines to compile. Inputs
   * that drivers set are undefined then.
   */
  readonly when?: Formula<Code>;
}

/** Clears `target`, which is the output or a texture, and draws on it. */
export interface Render<Code = Script> {
  readonly target: Resource;
  /** A texture's sides are the output's, divided by this. Default 1. */
  readonly shrink?: number;
  readonly draws: readonly Draw<Code>[];
}

/** A quad for each of the first `count` instances in a buffer. With no `instances`, it covers the target. */
export interface Draw<Code = Script> extends BoundShader {
  readonly instances?: { readonly buffer: Resource; readonly count: Formula<Code> };
  /** As for a dispatch. */
  readonly when?: Formula<Code>;
}

/** `width` words from `offset` in each row of `stride` words. */
export interface ColumnSpec {
  readonly buffer: string;
  readonly offset: number;
  readonly width: number;
  readonly stride: number;
  readonly type: Scalar;
  /** Set if 3e38 in it stands for Infinity. */
  readonly packed?: boolean;
}

export interface AgentsSpec {
  /** Missing if no kernel keeps positions. */
  readonly dims?: 2 | 3;
  /** By the names that `read` uses. Names that start with `_` are private. */
  readonly columns: Readonly<Record<string, ColumnSpec>>;
  /** The definition's own limit on the count. */
  readonly max?: number;
  /** Set if slots may be empty. The columns `_alive` and `id` then say who is in each. */
  readonly mortal?: boolean;
  /** What a snapshot must agree on for its buffers to mean the same, such as the names of the kinds. */
  readonly terms?: Readonly<Record<string, string>>;
  /** First values of f32 columns that a snapshot lacks. Others start at zero. */
  readonly starts?: Readonly<Record<string, number>>;
}

export interface PictureSpec {
  /** In texels. Missing if it follows the canvas. */
  readonly size?: readonly [width: number, height: number];
  /** The fragment shader that composes the output with the child. It binds the uniform `straight`. */
  readonly present: BoundShader;
  /**
   * Set if one `Render` draws the output, and `present` would only put the child under it. That pass may then draw on
   * the canvas instead, followed by `child` if there is one.
   */
  readonly direct?: { readonly child?: BoundShader };
}
