import { d, tgpu, type TgpuLayoutEntry } from 'typegpu';
import type { Layout } from '../core/authoring/needs.ts';
import { schemaOf, type Dims, type Value } from '../core/parts/value.ts';

const SUMS = ['accumE', 'accumS', 'accumZ', 'accumR', 'accumG', 'accumB', 'accumW'];

/** Everything that a swarm might use. Only the buffers that a kernel really binds are allocated. */
export function swarmLayout(params: d.WgslStruct, columns: Readonly<Record<string, d.AnyWgslData>>): Layout {
  const elements = {
    ...Object.fromEntries(['agents', 'pos', 'vel', 'col', 'trailBuf'].map((key) => [key, d.vec4f])),
    ...Object.fromEntries(SUMS.map((key) => [key, d.atomic(d.u32)])),
    agit: d.f32,
  };
  const others: Record<string, TgpuLayoutEntry> = {
    params: { uniform: params },
    src: { texture: d.texture2d(d.f32) },
    outTex: { storageTexture: d.textureStorage2d('rgba16float', 'write-only') },
  };
  const taken = Object.keys(columns).find((key) => key in elements || key in others || key === 'id' || key === 'count');
  if (taken) throw new TypeError(`A swarm has its own use for the name "${taken}". Rename that column.`);
  const arrays = Object.entries({ ...elements, ...columns }).map(([key, type]) => [
    key,
    { storage: d.arrayOf(type), access: 'mutable' },
  ]);
  return tgpu.bindGroupLayout({ ...Object.fromEntries(arrays), ...others });
}

/** The columns that parts keep their results in, which need no declaring. */
export function storedColumns(values: readonly Value[], dims: Dims): Record<string, d.AnyWgslData> {
  const columns: Record<string, d.AnyWgslData> = {};
  for (const value of values) {
    if (value.store) columns[value.store] = schemaOf(value.type, dims);
    Object.assign(columns, storedColumns(value.inputs ?? [], dims));
  }
  return columns;
}
