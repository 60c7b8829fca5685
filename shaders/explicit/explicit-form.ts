import type { Definition, ParamsFrame } from 'flockwork';
import { agentSim, d, readAgentFrame, tgpu } from 'flockwork/std';
import type { AgentSimConfig, Baked, Layout, PipelineSpec } from 'flockwork/std';

// The first release wrote most effects as `agentSim`s, and a program may build on their `simulation`: its layout, its
// params, its bake or its frame. So the files of this folder keep those, name for name. They share the swarms' parts and
// formulas. The effect itself runs as its swarm, and `flockwork/lite` holds none of this.

type Values = Readonly<Record<string, unknown>>;

/** Its functions are given the props after their transforms. */
export interface ExplicitForm<Props> extends Pick<
  AgentSimConfig,
  'maxNeighbors' | 'childTexture' | 'externalKeys' | 'fragment'
> {
  readonly params: Readonly<Record<string, d.AnyWgslData>>;
  /** The element of each array that the simulation sizes. */
  readonly arrays: Readonly<Record<string, d.AnyWgslData>>;
  readonly entries?: Layout['entries'];
  /** The steps in their order. One named `init` spawns. */
  pipelines(layout: Layout, props: Props): Record<string, PipelineSpec>;
  /** The params and externals, besides `colA`, `colB`, `dt` and `trails`. `radius` stands for `bodyR`, and a `count` replaces the prop's. */
  values(props: Props, frame: ParamsFrame): Values;
}

export function floats(...keys: string[]): Record<string, d.F32> {
  return Object.fromEntries(keys.map((key) => [key, d.f32]));
}

export const COLORS = { colA: d.vec4f, colB: d.vec4f };

/** The buffers that a renderer with a colour ramp adds into. */
export const RAMP_ARRAYS = { accumE: d.atomic(d.u32), accumS: d.atomic(d.u32), trailBuf: d.vec4f };

export function rampOf({ colorSpace, trails }: { readonly colorSpace: unknown; readonly trails?: number }): {
  colorSpace: number;
  trails?: { baked: boolean };
} {
  return { colorSpace: colorSpace as number, ...(trails !== undefined && { trails: { baked: trails !== 0 } }) };
}

/** Fills in an effect's `simulation`, so that a copy of it runs as this `agentSim`. */
export function withExplicitForm<Props extends { count: number; seed: number }>(
  effect: Definition<Props>,
  form: ExplicitForm<Props>,
): Definition<Props> {
  const { params: fields, arrays, entries, pipelines: pipelinesFor, values: valuesFor, ...options } = form;
  const params = d.struct(fields);
  const layout = tgpu.bindGroupLayout({
    ...Object.fromEntries(
      Object.entries(arrays).map(([key, type]) => [key, { storage: d.arrayOf(type), access: 'mutable' as const }]),
    ),
    ...entries,
    params: { uniform: params },
    outTex: { storageTexture: d.textureStorage2d('rgba16float', 'write-only') },
  });
  const propsOf = (getCpuValue: (key: string) => unknown): Props =>
    Object.fromEntries(Object.keys(effect.props).map((key) => [key, getCpuValue(key)])) as Props;

  const { simulation } = agentSim({
    ...options,
    layout,
    params,
    output: { key: 'outTex' },
    bake({ getCpuValue }): Baked {
      const pipelines = pipelinesFor(layout, propsOf(getCpuValue));
      const program = Object.keys(pipelines).filter((name) => name !== 'init');
      return { pipelines, program, ...('init' in pipelines && { initStep: 'init' }) };
    },
    frame:
      (sys, { getCpuValue }) =>
      (frameParams) => {
        const props: Props & Values = propsOf(getCpuValue);
        const count = (props.count = sys.resolveCount(props.count, 0));
        const frame = { ...readAgentFrame(frameParams), tick: frameParams.tick, remember: sys.remember };
        const own = valuesFor(props, frame);
        const { colorA: colA, colorB: colB, trails } = props;
        const values: Values = {
          colA,
          colB,
          dt: frame.dt,
          trails: Number(trails) * 0.92,
          bodyR: own['radius'],
          count,
          ...own,
        };
        for (const key of options.externalKeys ?? []) sys.bindExternal(key, values[key] as Float32Array<ArrayBuffer>);
        sys.writeParams(values);
        return sys.frame({ count: values['count'] as number, reseed: props.seed });
      },
  });
  Object.assign(effect.simulation, simulation);
  return effect;
}
