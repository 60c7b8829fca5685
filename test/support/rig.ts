import {
  agentSim,
  d,
  defineShader,
  readAgentFrame,
  tgpu,
  type AgentSimConfig,
  type Baked,
  type Layout,
  type PipelineSpec,
} from 'flockwork/std';

export const BUFFERS = {
  agents: d.vec4f,
  pos: d.vec4f,
  vel: d.vec4f,
  agit: d.f32,
  accumE: d.atomic(d.u32),
  accumS: d.atomic(d.u32),
  trailBuf: d.vec4f,
};

export function layoutWith(
  params: d.WgslStruct,
  buffers: Record<string, d.AnyWgslData> = BUFFERS,
  others: Layout['entries'] = {},
): Layout {
  const arrays = Object.entries(buffers).map(([key, type]) => [key, { storage: d.arrayOf(type), access: 'mutable' }]);
  const outTex = { storageTexture: d.textureStorage2d('rgba16float', 'write-only') };
  return tgpu.bindGroupLayout({ ...Object.fromEntries(arrays), ...others, params: { uniform: params }, outTex });
}

interface Rig<Values> {
  /** Each is both a prop and a param. `dt` and `domainX` are filled in. */
  params?: Values;
  columns?: Record<string, d.AnyWgslData>;
  size?: [number, number];
  /** Entries of the layout that are not arrays. `src` takes the child, and the rest come from `externals`. */
  entries?: Layout['entries'];
  externals?: NonNullable<Baked['bindNow']>;
  fragment?: NonNullable<AgentSimConfig['fragment']>;
  /** In program order. One named `init` spawns. */
  steps(layout: Layout): Record<string, PipelineSpec>;
}

/** The smallest definition around some steps. It starts with no agents, for a test to load its own. */
export function rig<Values extends Record<string, number | number[]>>(options: Rig<Values>) {
  const { params, columns, size, steps, entries = {}, externals = {}, fragment = {} } = options;
  const fields = Object.entries(params ?? {});
  const types = fields.map(([key, value]) => [
    key,
    Array.isArray(value) ? [d.vec2f, d.vec3f, d.vec4f][value.length - 2] : d.f32,
  ]);
  const Params = d.struct({ dt: d.f32, domainX: d.f32, ...Object.fromEntries(types) });
  const layout = layoutWith(Params, { ...BUFFERS, ...columns }, entries);
  const pipelines = steps(layout);
  return defineShader<Values & { count: number; seed: number }>({
    name: 'Rig',
    props: Object.fromEntries([['count', 0], ['seed', 0], ...fields].map(([key, value]) => [key, { default: value }])),
    ...agentSim({
      layout,
      params: Params,
      output: { key: 'outTex', size: size ?? 'canvas' },
      externalKeys: Object.keys(externals),
      ...(entries.src && { childTexture: { externalKey: 'src' } }),
      fragment,
      bake: () => ({
        bindNow: externals,
        pipelines,
        program: Object.keys(pipelines).filter((name) => name !== 'init'),
        ...(pipelines.init && { initStep: 'init' }),
      }),
      frame:
        (sys, { getCpuValue }) =>
        (frameParams) => {
          const { dt, aspect } = readAgentFrame(frameParams);
          sys.writeParams({
            dt,
            domainX: aspect,
            ...Object.fromEntries(fields.map(([key]) => [key, getCpuValue(key)])),
          });
          return sys.frame({ count: getCpuValue('count') as number, reseed: getCpuValue('seed') as number });
        },
    }),
  });
}
