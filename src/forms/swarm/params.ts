import { d } from 'typegpu';
import { checkKeys, show } from '../../common/check.ts';
import type { AnyProps } from '../../common/props.ts';
import { paramInputs, type Feature } from '../../compiler/feature.ts';
import { fixedKernel } from '../../compiler/kernel.ts';
import { driver } from '../../compiler/passes.ts';
import { bindExternal } from '../../runtime/externals.ts';
import { paramItem, paramsDriver, watchedFrame, type ParamsFunction } from './params.driver.ts';

const VECTORS: Record<number, d.AnyWgslData> = { 2: d.vec2f, 3: d.vec3f, 4: d.vec4f, 9: d.mat3x3f, 12: d.mat3x3f };

/** The params that a function of the user's gives. Their types are those of its answer to `defaults`, at the first tick. */
export function paramsFeature(name: string, compute: ParamsFunction, defaults: AnyProps): Feature {
  if (typeof compute !== 'function')
    throw new TypeError(
      `${name}'s params are ${show(compute)}. Give a function, such as ({ speed }) => ({ pull: speed * 2 }).`,
    );
  const first = { dt: 1 / 60, tick: 0, size: [16, 9] as const, pointer: null, previousPointer: null };
  const answer = compute(
    defaults as never,
    watchedFrame({ ...first, remember: (_, initial) => structuredClone(initial) }).view,
  );
  checkKeys(`What ${name}'s params return`, 'param', answer, Object.keys(answer ?? {}));
  const arrays = Object.keys(answer).filter((key) => answer[key] instanceof Float32Array);
  const typed = Object.entries(answer).flatMap(([key, value]) =>
    arrays.includes(key) ? [] : [[key, typeOf(name, key, value)] as const],
  );
  const params = [
    ...typed.map(([key, type]) => ({ key, inputs: paramInputs(key, type) })),
    ...arrays.map((key) => ({ key, inputs: [] })),
  ];
  const config = {
    compute,
    props: Object.keys(defaults),
    params,
    ...(arrays.length > 0 && { bind: bindExternal }),
    ...(params.some(({ inputs }) => inputs.length > 1) && { item: paramItem }),
  };
  const running = driver(paramsDriver, config);
  return {
    params: Object.fromEntries(typed.map(([key, type]) => [key, { type }])),
    entries: Object.fromEntries(arrays.map((key) => [key, { storage: d.arrayOf(d.f32) }])),
    externals: arrays,
    steps: (layout) => [{ name: 'params', stage: 'frame', kernel: fixedKernel('params', layout, [running]) }],
  };
}

function typeOf(name: string, key: string, value: unknown): d.AnyWgslData {
  if (typeof value === 'number') return d.f32;
  const type =
    typeof value === 'object' &&
    value !== null &&
    VECTORS['length' in value ? (value.length as number) : 'w' in value ? 4 : 0];
  if (type) return type;
  throw new TypeError(
    `${name}'s params gave ${show(value)} for "${key}". Give a number, two to four numbers, a colour prop, a 3×3 matrix or a Float32Array.`,
  );
}
