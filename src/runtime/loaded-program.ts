import { show } from '../common/check.ts';
import { maxStorageBytes } from '../common/device.ts';
import { isPlain, mapItems } from '../common/json.ts';
import type { Formula, InputName, ScriptRef } from '../program/formula.ts';
import type { BoundShader, Compiled, Dispatch, Pass, Phase, Program, UniformSpec } from '../program/program.ts';
import type { Driver, DriverContext } from './driver.ts';
import { checkBufferSizes, largest } from './extent.ts';
import { createPass, linearSampler, type GpuPass, type Slot } from './gpu/pass.ts';
import type { Stage } from './gpu/pipeline.ts';
import { createUniform, type Uniform } from './gpu/uniform.ts';
import { createInputs, type Inputs, type Watch } from './inputs.ts';
import { loadPicture, textureOf, type LoadedPicture } from './loaded-picture.ts';
import type { Resources } from './resources.ts';

/** A Program with its script in place, bound to the resources of one simulation. */
export interface LoadedProgram extends DriverContext {
  readonly drivers: readonly Driver[];
  readonly picture: LoadedPicture;
  /** What the definition and this device's buffer limit allow. */
  readonly maxCount: number;
  readonly maxPixels: number;
  /** Whether any kernel samples the child. */
  readsChild?: boolean;
  /** What the Program asks of the coming tick. */
  readonly wanted: { readonly count: Watch; readonly reseed: Watch; readonly seed: Watch<unknown> };
  /** Records the steps of a phase. `names` picks some of them, in its own order. */
  run(phase: Phase, names?: readonly string[]): void;
  /**
   * Checks the user's code, and compiles in the background the pipelines that so many agents will run: also those for drawing,
   * given its `pixels` and the format of any target. Any other pipeline compiles when it is first used.
   */
  compile(count: number, pixels?: number, format?: GPUTextureFormat): Promise<unknown>;
  checkCount(count: number): void;
}

/** A Program whose references to JavaScript are replaced by what they name. */
export function withScript({ program, script }: Compiled): Program {
  const attach = (value: unknown): unknown => {
    if (!isPlain(value)) return value;
    return '$script' in value ? script[(value as ScriptRef).$script] : mapItems(value, attach);
  };
  return attach(program) as Program;
}

export function loadProgram(resources: Resources, compiled: Compiled): LoadedProgram {
  const program = withScript(compiled);
  const { recorder, store, frame, externals, output, backdrop, settings } = resources;
  const { device } = recorder;
  const { rows } = store;
  const inputs = createInputs(resources.inputs, program.inputs);
  const columns = new Set(program.buffers.flatMap(({ key, role }) => (role === 'column' ? [key] : [])));
  const maxBytes = maxStorageBytes(device);
  checkBufferSizes(program, maxBytes);
  const maxCount = Math.min(largest('capacity', program.buffers, maxBytes), program.agents.max ?? Infinity);
  const uniforms = new Map([['clock', resources.clock]]);
  for (const spec of program.uniforms) uniforms.set(spec.key, formulaUniform(spec, inputs));
  const picture = loadPicture(program.picture, resources, inputs, bind);
  const dispatches = new Map<Dispatch, GpuPass>();
  const drivers: Driver[] = [];

  function bind({ shader, resources: bound }: BoundShader, stage: Stage): GpuPass {
    const found = bound.map(({ kind, key }): Slot | Uniform => {
      if (kind === 'buffer') return () => store.buffer(key);
      if (kind === 'uniform') return uniforms.get(key)!;
      if (kind === 'external') return () => externals.get(key)!.current;
      if (kind === 'sampler') return linearSampler(device);
      if (kind === 'child' && stage === 'compute') loaded.readsChild = true;
      return (kind === 'output' ? output : kind === 'child' ? backdrop : textureOf(resources, key)).view;
    });
    return createPass(device, program.shaders[shader]!, stage, found);
  }

  /** A dispatch works out its size only when an input of that has changed. */
  function plan(pass: Pass): (() => void) | undefined {
    if ('driver' in pass) return drivers[pass.driver]!.run;
    if ('draws' in pass) return picture.plan(pass);
    const sizes: readonly Formula[] = 'clear' in pass ? [1] : pass.groups;
    const groups = inputs.watchAll(sizes.map((along) => ['if', pass.when ?? 1, along, 0]));
    if ('clear' in pass) {
      return () => {
        groups.update();
        if (groups.value[0]) recorder.commands.clearBuffer(store.buffer(pass.clear.key));
      };
    }
    const gpuPass = bind(pass, 'compute');
    dispatches.set(pass, gpuPass);
    const byId = !gpuPass.shader.anyOrder && pass.resources.some(({ key }) => columns.has(key));
    return () => {
      groups.update();
      if (byId && groups.value[0]! > 0) rows.restore?.();
      recorder.dispatch(gpuPass, groups.value[0]!, groups.value[1]);
    };
  }

  const loaded: LoadedProgram = {
    program,
    recorder,
    inputs,
    frame,
    rows,
    externals,
    drivers,
    picture,
    maxCount,
    maxPixels: largest('pixels', program.buffers, maxBytes),
    props: { getCpuValue: (key) => inputs.get(`prop.${key}`), tier: settings.tier },
    wanted: {
      count: inputs.watch('wantedCount'),
      reseed: inputs.watch(['??', 'reseed', 0]),
      seed: inputs.watch('seed'),
    },
    get count() {
      return resources.progress?.count ?? 0;
    },
    get notes() {
      return resources.progress!.notes;
    },
    extras: () => resources.extras,
    buffer(key) {
      if (columns.has(key)) rows.restore?.();
      return store.buffer(key);
    },
    uniform: (key) => uniforms.get(key)!,
    passes(passes) {
      const runs = passes.map(plan);
      return () => {
        for (let index = 0; index < runs.length; index++) runs[index]?.();
      };
    },
    run(phase, names) {
      for (let pick = 0; pick < (names?.length ?? 1); pick++) {
        for (let index = 0; index < steps.length; index++) {
          const step = program.steps[index]!;
          if (step.phase === phase && (!names || step.name === names[pick])) steps[index]!();
        }
      }
    },
    async compile(count, pixels, format) {
      const phases = ['setup', 'spawn', 'tick', pixels && 'draw'];
      const expected = program.steps.flatMap(({ phase, passes }) => (phases.includes(phase) ? passes : []));
      const known: Partial<Record<InputName, number>> = { count, pixels: pixels ?? 1 };
      const prepare = (pass: GpuPass, when: Formula = 1): unknown =>
        inputs.get(when, (input) => known[input])
          ? pass.pipeline().compile()
          : pass.shader.hasUserCode && pass.pipeline().checked;
      return Promise.all([
        ...[...dispatches].map(([spec, pass]) => prepare(pass, expected.includes(spec) ? spec.when : 0)),
        ...picture.passesFor(format).map(([pass, when]) => prepare(pass, pixels ? when : 0)),
        ...drivers.map(({ ready }) => ready),
      ]);
    },
    checkCount(count) {
      if (count <= maxCount) return;
      throw new RangeError(
        `${program.name} cannot hold ${show(count)} agents on this device. The limit is ${show(maxCount)}, set by its ${Math.floor(maxBytes / 2 ** 20)} MiB storage buffers. Lower the count.`,
      );
    },
  };
  // The compiler lists a driver after those that its config refers to.
  for (const { create, config } of program.drivers) drivers.push(create(loaded as never, config as never) as Driver);
  const steps = program.steps.map(({ passes }) => loaded.passes(passes));
  return loaded;
}

function formulaUniform({ bytes, fields }: UniformSpec, inputs: Inputs): Uniform {
  const uniform = createUniform(bytes);
  const values = inputs.watchAll(fields.map(([, , formula]) => formula));
  uniform.refresh = () => {
    if (!values.update()) return;
    for (let index = 0; index < fields.length; index++)
      uniform[fields[index]![1]][fields[index]![0]] = values.value[index]!;
    uniform.changed();
  };
  return uniform;
}
