import * as effects from 'flockwork/shaders';
import { d } from 'typegpu';
import { describe, expect, test } from 'vitest';
import { WgslReflect } from 'wgsl_reflect';
import { withCount } from '../../demos/bench/checks.ts';
import { Clock } from '../../src/compiler/resources.ts';
import { modelOf } from '../../src/forms/define.ts';
import { internals } from '../../src/runtime/internals.ts';
import { openDevice, picture, start } from '../support/gpu.ts';
import { quadrants } from '../support/pictures.ts';
import { Shoal } from '../support/shoal.ts';

/** Each definition at its defaults, and with each other value of a compile-time choice. */
const VARIANTS = [...Object.values(effects), Shoal].flatMap((definition) => [
  { definition, props: {} },
  ...('picture' in definition.props ? [{ definition, props: { picture: quadrants(4, 4) } }] : []),
  ...('shapeSdfUrl' in definition.props
    ? [{ definition, props: { shape: { type: 'image', source: quadrants(4, 4) } } }]
    : []),
  ...(definition.props.trails?.compileTimeWhen ? [{ definition, props: { trails: 0.5 } }] : []),
  ...Object.entries(definition.props).flatMap(([key, spec]) =>
    definition !== Shoal && spec.compileTime && key !== 'colorSpace'
      ? (spec.ui?.options ?? [])
          .filter(({ value }) => value !== spec.default)
          .map(({ value }) => ({ definition, props: { [key]: value } }))
      : [],
  ),
]);

const compatible = await openDevice({ featureLevel: 'compatibility' });

test('the compatibility device has the lower limits', () => {
  expect(compatible.limits.maxComputeInvocationsPerWorkgroup).toBe(128);
});

function expectStruct(reflected, schema) {
  expect(reflected.size).toBe(d.sizeOf(schema));
  const offsets = Object.keys(schema.propTypes).map((key) => [
    key,
    d.memoryLayoutOf(schema, (value) => value[key]).offset,
  ]);
  expect(reflected.members.map(({ name, offset }) => [name, offset])).toEqual(offsets);
}

describe.each(VARIANTS)('$definition.name $props', ({ definition, props }) => {
  test('runs under compatibility limits, and every kernel agrees with its schemas', async () => {
    const sim = await start(
      definition,
      { props: { ...props, ...withCount(definition, 5000) }, size: [32, 16], child: quadrants(4, 4) },
      compatible,
    );
    await sim.step();
    await picture(sim);
    expect(sim.wgsl.length).toBeGreaterThan(2);
    const { layout } = modelOf(definition.simulation, definition.name, internals.get(sim).engine.program.props);
    const params = layout.entries.params.uniform;

    for (const { code } of sim.wgsl) {
      const reflection = new WgslReflect(code);
      expect(reflection.entry.compute).toHaveLength(1);
      const sides = [
        reflection.entry.compute[0]!.attributes!.find(({ name }) => name === 'workgroup_size')!.value,
      ].flat();
      expect(sides.reduce((total, side) => total * Number(side), 1)).toBeLessThanOrEqual(128);

      const [group = [], ...otherGroups] = reflection.getBindGroups();
      expect(otherGroups).toEqual([]);
      expect(Array.from(group, (variable) => variable?.binding)).toEqual([...group.keys()]);
      expect(reflection.storage.filter(({ type }) => !type.name.startsWith('texture')).length).toBeLessThanOrEqual(8);
      expect(reflection.uniforms.length).toBeLessThanOrEqual(8);
      expect(code).not.toMatch(/ptr<storage|^enable /m);

      const shared = [...code.matchAll(/var<workgroup> \w+: (?:array<(.+), (\d+)>|atomic<u32>);/g)];
      expect(shared).toHaveLength(code.split('var<workgroup>').length - 1);
      expect(
        shared.reduce(
          (bytes, [, type = 'u32', length = 1]) => bytes + Number(length) * (type.startsWith('vec4') ? 16 : 4),
          0,
        ),
      ).toBeLessThanOrEqual(16_384);

      for (const uniform of reflection.uniforms) {
        expect(uniform.size).toBeLessThanOrEqual(16_384);
        // Safari has mislaid a vec3u, and most browsers need 16 bytes between a uniform array's elements.
        for (const { type } of [uniform, ...(uniform.members ?? [])]) {
          expect(type.name).not.toBe('vec3u');
          expect(type.isArray ? type.stride % 16 : 0).toBe(0);
        }
        if (uniform.name === 'params') expectStruct(uniform, params);
        if (uniform.name === 'clock') expectStruct(uniform, Clock);
      }
      for (const { name, stride, access } of reflection.storage) {
        const entry = layout.entries[name];
        if (!entry?.storage) continue;
        const array = 'type' in entry.storage ? entry.storage : entry.storage(1);
        expect([stride, access]).toEqual([
          d.sizeOf(d.arrayOf(array.elementType, 1)),
          entry.access === 'mutable' ? 'read_write' : 'read',
        ]);
      }
    }
  });
});
