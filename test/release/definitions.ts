import type { Definition } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { d, type PropSpec } from 'flockwork/std';

/** Wording, which may be improved. */
const PROSE = ['description', 'label'];

/** As JSON. A function shows only as being one, and a long list by its length. */
const plain = (value: unknown): unknown =>
  JSON.parse(
    JSON.stringify(value ?? null, (key, each) => {
      if (PROSE.includes(key) || typeof each === 'function') return typeof each;
      return each?.length > 64 && typeof each === 'object' ? each.length : each;
    }),
  );

/** Every field of a spec, and what its functions make of each value that it names. */
function describeSpec(spec: PropSpec<unknown>) {
  const { transform, compileTimeWhen, ui } = spec;
  const named = spec.choices ??
    ui?.options?.map(({ value }) => value) ?? [ui?.min, ui?.max, ui?.type === 'text' ? 'a' : undefined];
  const values = [spec.default, ...named.filter((value) => value !== undefined)];
  return plain({
    ...spec,
    variants: undefined,
    transformed: transform && values.map((value) => transform(value)),
    rebakes: compileTimeWhen && values.map((value) => compileTimeWhen(spec.default, value)),
  });
}

function describeSimulation({ name, props, simulation }: Definition) {
  const { layout, params, output, maxAgents, countCap, maxNeighbors, externalKeys, childTexture, fragment } =
    simulation;
  const options = { output, maxAgents, countCap, maxNeighbors, childTexture, fallback: fragment?.fallback };
  const kinds = [layout, params, simulation.bake, simulation.frame].map((each) => typeof each);
  // It was a swarm in the release too, so its buffers and steps were never spelt out.
  if (name === 'Ecosystem') return plain({ ...options, kinds });
  const getCpuValue = (key: string) => (props[key]?.transform ?? ((value) => value))(props[key]?.default);
  const { pipelines, ...baked } = simulation.bake({ getCpuValue, tier: 'desktop' })!;
  return plain({
    ...options,
    ...baked,
    externalKeys,
    composes: typeof fragment?.compose,
    pipelines: Object.keys(pipelines),
    params: Object.entries(params.propTypes).map(([key, { type }]) => `${key}: ${type}`),
    entries: Object.entries(layout.entries).map(([key, entry]) => {
      const array = entry && 'storage' in entry && (entry.storage as (length: number) => d.WgslArray)(1);
      return `${key}: ${array ? `${array.elementType.type} ${entry.access}` : Object.keys(entry!).join()}`;
    }),
  });
}

/** All that a program can read off each ready-made effect. */
export function describeEffects(names = Object.keys(effects)) {
  const all = names.map((name) => effects[name] as Definition);
  return Object.fromEntries(
    all.map((effect) => [
      effect.name,
      {
        fields: Object.fromEntries(
          Object.entries(effect).flatMap(([key, value]) =>
            typeof value === 'object' ? [] : [[key, key === 'description' ? 'string' : plain(value)]],
          ),
        ),
        props: Object.entries(effect.props).map(([key, spec]) => [key, describeSpec(spec)] as const),
        simulation: describeSimulation(effect),
      },
    ]),
  );
}
