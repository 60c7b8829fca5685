import { d, tgpu, type Layout } from 'flockwork/std';

/** A struct's worth of f32 fields. */
export function floats<const Key extends string>(...keys: Key[]): Record<Key, d.F32> {
  return Object.fromEntries(keys.map((key) => [key, d.f32])) as Record<Key, d.F32>;
}

/** The buffers that a renderer with a colour ramp adds into. */
export const RAMP_BUFFERS = { accumE: d.atomic(d.u32), accumS: d.atomic(d.u32), trailBuf: d.vec4f };

/** A layout of arrays with no lengths, which the simulation sizes, and the output `outTex`. */
export function growingLayout(
  params: d.WgslStruct,
  elements: Readonly<Record<string, d.AnyWgslData>>,
  others: Layout['entries'] = {},
): Layout {
  const arrays = Object.entries(elements).map(([key, type]) => [key, { storage: d.arrayOf(type), access: 'mutable' }]);
  return tgpu.bindGroupLayout({
    ...Object.fromEntries(arrays),
    ...others,
    params: { uniform: params },
    outTex: { storageTexture: d.textureStorage2d('rgba16float', 'write-only') },
  });
}
