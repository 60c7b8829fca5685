import { d } from 'typegpu';
import { LANES } from '../common/gpu-layout.ts';
import type { Formula, Script } from '../program/formula.ts';
import type { DriverSpec, Dispatch, Pass } from '../program/program.ts';
import type { ShaderSource } from './link.ts';
import { bindUniform, ResourceSource, uniform } from './resources.ts';

/** The passes of a Program as features write them, before linking. */
export type PassSource =
  | DispatchSource
  | DriverSource
  | RenderSource
  | { readonly clear: ResourceSource; readonly when?: Formula };

/** A `Render`, before linking. */
export interface RenderSource {
  readonly target: ResourceSource;
  readonly shrink?: number;
  readonly draws: readonly DrawSource[];
}

export interface DrawSource {
  readonly source: ShaderSource;
  readonly instances?: { readonly buffer: ResourceSource; readonly count: Formula };
  readonly when?: Formula;
}

export interface DispatchOptions {
  readonly when?: Formula | undefined;
  /** Other resources for some of the shader's private bindings. */
  readonly resources?: Readonly<Record<string, ResourceSource>> | undefined;
}

export class DispatchSource {
  readonly source: ShaderSource;
  readonly groups: Dispatch['groups'];
  readonly options: DispatchOptions;

  constructor(source: ShaderSource, groups: Dispatch['groups'], options: DispatchOptions = {}) {
    this.source = source;
    this.groups = groups;
    this.options = options;
  }
}

/** A driver with its config. However many passes list it, a simulation has one of it. */
export class DriverSource {
  readonly create: Script;
  readonly config: unknown;
  readonly traits: DriverTraits | undefined;

  constructor(create: Script, config: unknown, traits?: DriverTraits) {
    this.create = create;
    this.config = config;
    this.traits = traits;
  }
}

type DriverTraits = Pick<DriverSpec, 'fromCount' | 'forCalls'>;

/** A driver's config as a feature writes it. `compile` turns its passes and resources into those of the Program. */
type ConfigSource<Config> = {
  readonly [Key in keyof Config]: Config[Key] extends readonly Pass[] ? readonly PassSource[] : Config[Key];
};

export function driver<Config>(
  create: (context: never, config: Config) => unknown,
  config: ConfigSource<NoInfer<Config>>,
  traits?: DriverTraits,
): DriverSource {
  return new DriverSource(create, config, traits);
}

/** Threads from `first` up to `width`, in `height` rows. */
export interface Threads extends DispatchOptions {
  readonly first?: Formula;
  readonly width: Formula;
  readonly height?: Formula;
}

export const EVERY_SLOT: Threads = { width: 'count' };

/** Most passes share this uniform, so a tick uploads it once. */
const EVERY_SLOT_RANGE = /* @__PURE__ */ uniform('every slot', d.vec4u, [0, EVERY_SLOT.width, 1]);

export const EVERY_PIXEL: Threads = { width: 'outputWidth', height: 'outputHeight' };

/** The threads of one workgroup, in two dimensions. */
export const TILE_WIDTH = 16;
export const TILE_HEIGHT = LANES / TILE_WIDTH;

export const groupsFor = (threads: Formula, perGroup: Formula = LANES): Formula => ['ceil', ['/', threads, perGroup]];

/**
 * A compute entry point whose body sees `group` and `lane`. Workgroups are numbered across two
 * axes, since one holds only 65,535; the last few may lie past the end of the work.
 */
export function entryPoint(body: string): string {
  return `
@compute @workgroup_size(${LANES})
fn kernel_main(
  @builtin(workgroup_id) groupId: vec3u,
  @builtin(num_workgroups) groupCount: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let group = groupId.y * groupCount.x + groupId.x;
  ${body.trim()}
}`;
}

export type ThreadPass = (threads: Threads) => DispatchSource;

/**
 * A shader that runs `body` once per thread and never past the end. In one dimension the body sees `index`; in two,
 * `x` and `y`.
 */
export function threadPass(
  axes: 1 | 2,
  body: string,
  source: Omit<ShaderSource, 'code'> & { code?: string },
): ThreadPass {
  const place =
    axes === 1
      ? `let index = $.threads.x + group * ${LANES}u + lane;
  if (index >= $.threads.y) { return; }`
      : `let x = groupId.x * ${TILE_WIDTH}u + lane % ${TILE_WIDTH}u;
  let y = groupId.y * ${TILE_HEIGHT}u + lane / ${TILE_WIDTH}u;
  if (x >= $.threads.y || y >= $.threads.z) { return; }`;
  const shader: ShaderSource = {
    ...source,
    code: (source.code ?? '') + entryPoint(`${place}\n  ${body.trim()}`),
    bindings: { ...source.bindings, threads: bindUniform(uniform('threads', d.vec4u)) },
  };
  return ({ first = 0, width, height = 1, when, resources }) => {
    const groups: Dispatch['groups'] =
      axes === 1
        ? [groupsFor(first === 0 ? width : ['-', width, first])]
        : [groupsFor(width, TILE_WIDTH), groupsFor(height, TILE_HEIGHT)];
    const isEverySlot = first === 0 && width === EVERY_SLOT.width && height === 1;
    const threads = isEverySlot ? EVERY_SLOT_RANGE : uniform('threads', d.vec4u, [first, width, height]);
    return new DispatchSource(shader, groups, { when, resources: { ...resources, threads } });
  };
}
