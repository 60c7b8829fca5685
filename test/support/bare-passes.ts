import { d } from 'typegpu';
import { PropValues } from '../../src/common/props.ts';
import { compile } from '../../src/compiler/compile.ts';
import { fixedKernel } from '../../src/compiler/kernel.ts';
import { createModel, layoutOf } from '../../src/compiler/model.ts';
import { createEngine } from '../../src/runtime/engine.ts';
import { readBuffer } from '../../src/runtime/gpu/readback.ts';
import { createRecorder } from '../../src/runtime/gpu/recorder.ts';
import { loadProgram } from '../../src/runtime/loaded-program.ts';
import { settingsOf } from '../../src/runtime/settings.ts';
import { device } from './gpu.ts';
import { writeBuffer } from '../../src/runtime/write-buffer.ts';

/** Runs passes with no simulation around them, on buffers sized for `capacity`. The test sets the inputs. */
export function barePasses(capacity: number, passes) {
  const layout = layoutOf([{ columns: { unused: d.f32 } }]);
  const steps = () => [{ name: 'bare', stage: 'move', kernel: fixedKernel('bare', layout, passes) }];
  const model = createModel({ name: 'Bare', layout, features: [{ steps }] });
  const recorder = createRecorder(device);
  const engine = createEngine({ recorder, settings: settingsOf({}) }, PropValues.defaults('Bare', {}));
  const program = loadProgram(engine, compile(model));
  engine.store.fit(program.program.buffers, { capacity, pixels: 1 });
  return {
    write: ({ key }, data) => writeBuffer(engine, key, data),
    run(inputs: Record<string, number>) {
      for (const [name, value] of Object.entries(inputs)) program.inputs.set(name, value);
      program.run('tick');
    },
    read: async ({ key }, words: number) => new Uint32Array(await readBuffer(recorder, program.buffer(key), words * 4)),
  };
}
