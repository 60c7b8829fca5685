import { d, type TgpuLayoutEntry } from 'typegpu';
import { isPlain, mapItems } from '../common/json.ts';
import type { BoundShader, BufferSpec, DriverSpec, Pass, Resource, Shader, UniformSpec } from '../program/program.ts';
import type { StepSource } from './feature.ts';
import { link, type ShaderSource } from './link.ts';
import { uniformFields } from './memory-layout.ts';
import type { Model } from './model.ts';
import { DispatchSource, DriverSource, type DispatchOptions, type PassSource } from './passes.ts';
import { ResourceSource } from './resources.ts';

/** A draw that covers a cleared target once need not blend, which saves reading every pixel. */
const onClearTarget = ({ blend: _blend, ...source }: ShaderSource): ShaderSource => source;

/** Links the passes of a Model, and collects the shaders, resources and drivers that they use. */
export class ProgramBuilder {
  readonly shaders: Shader[] = [];
  readonly uniforms: UniformSpec[] = [];
  readonly drivers: DriverSpec[] = [];
  /** The steps that use each buffer of the layout, by key, and each scratch buffer. */
  readonly layoutBuffers = new Map<string, Set<StepSource>>();
  readonly scratchBuffers = new Map<Resource, { readonly spec: BufferSpec; readonly users: Set<StepSource> }>();
  /** Whether a kernel binds the output through the layout, and so draws by hand. */
  bindsOutput = false;
  readonly #model: Model;
  readonly #externals: readonly string[];
  readonly #keys: Set<string>;
  readonly #resources = new Map<ResourceSource, Resource>();
  readonly #driverIndices = new Map<DriverSource, number>();

  constructor(model: Model) {
    this.#model = model;
    this.#externals = model.features.flatMap(({ externals = [] }) => externals);
    this.#keys = new Set(['clock', 'params', ...Object.keys(model.layout.entries)]);
  }

  pass(pass: PassSource, step: StepSource): Pass {
    if (pass instanceof DriverSource) return { driver: this.#driver(pass, step) };
    if ('clear' in pass) return { ...pass, clear: this.#resource(pass.clear, step) };
    if ('draws' in pass) {
      const draws = pass.draws.map(({ source, instances, ...rest }, index) => ({
        ...this.bind(index === 0 && !instances ? onClearTarget(source) : source, step),
        ...rest,
        ...(instances && { instances: { ...instances, buffer: this.#resource(instances.buffer, step) } }),
      }));
      return { ...pass, target: this.#resource(pass.target, step), draws };
    }
    const { source, groups, options } = pass;
    return {
      ...this.bind(source, step, options.resources),
      groups,
      ...(options.when !== undefined && { when: options.when }),
    };
  }

  /** With no `step`, the shader is the fragment, which may read only the params and the child. */
  bind(source: ShaderSource, step?: StepSource, replaced: DispatchOptions['resources'] = {}): BoundShader {
    const { shader, bound } = link(source);
    if (!this.shaders.includes(shader)) this.shaders.push(shader);
    const resources = bound.map(({ key, entry, resource }) =>
      this.#resource(resource ? (replaced[key] ?? resource) : this.#layoutResource(key, entry, step), step),
    );
    return { shader: this.shaders.indexOf(shader), resources };
  }

  #layoutResource(key: string, entry: TgpuLayoutEntry, step: StepSource | undefined): ResourceSource {
    const { name, picture, childKey } = this.#model;
    const as = (kind: Resource['kind']): ResourceSource => new ResourceSource(kind, key);
    if (key === 'params') return as('uniform');
    if (key === childKey) return as('child');
    if (!step)
      throw new TypeError(
        `${name}'s fragment.compose reads "${key}". Of the layout, it can read only params and the child.`,
      );
    if (key === picture?.outputKey) {
      this.bindsOutput = true;
      return as('output');
    }
    if (this.#externals.includes(key)) return as('external');
    if ('sampler' in entry) return as('sampler');
    if ('storage' in entry) return as('buffer');
    throw new TypeError(
      `${name}'s step "${step.name}" uses "${key}", which nothing fills. List it in externalKeys and bind it, or use a field of params.`,
    );
  }

  #resource(source: ResourceSource, step: StepSource | undefined): Resource {
    const { kind, key, declared } = source;
    if (!declared) {
      if (kind === 'buffer')
        this.layoutBuffers.set(key, (this.layoutBuffers.get(key) ?? new Set<StepSource>()).add(step!));
      return { kind, key };
    }
    if (!this.#resources.has(source)) this.#resources.set(source, this.#declare(source));
    const resource = this.#resources.get(source)!;
    this.scratchBuffers.get(resource)?.users.add(step!);
    return resource;
  }

  #declare({ kind, key: name, declared }: ResourceSource): Resource {
    let key = name;
    for (let copy = 2; this.#keys.has(key); copy++) key = `${name} ${copy}`;
    this.#keys.add(key);
    const resource = { kind, key };
    const { bytes, traits, schema, values } = declared!;
    if (bytes !== undefined)
      this.scratchBuffers.set(resource, { spec: { key, role: 'scratch', bytes, ...traits }, users: new Set() });
    if (schema)
      this.uniforms.push({ key, bytes: d.sizeOf(schema as d.AnyData), fields: uniformFields(schema, values) });
    return resource;
  }

  #driver(source: DriverSource, step: StepSource): number {
    const lower = (value: unknown): unknown => {
      if (value instanceof ResourceSource) return this.#resource(value, step);
      if (value instanceof DispatchSource || value instanceof DriverSource) return this.pass(value, step);
      return isPlain(value) ? mapItems(value, lower) : value;
    };
    if (!this.#driverIndices.has(source)) {
      const config = lower(source.config);
      this.#driverIndices.set(source, this.drivers.push({ create: source.create, config, ...source.traits }) - 1);
    }
    return this.#driverIndices.get(source)!;
  }
}
