import { PropValues, type AnyProps } from '../common/props.ts';
import { classifyGpu } from '../common/tier.ts';
import { createControls, type Configuration, type Controls } from './controls.ts';
import type { Definition } from './definition.ts';
import { createEngine, type EngineOptions } from './engine.ts';

/** A simulation with its first pipelines compiled and its memory set aside. `meanwhile` runs while they compile. */
export async function startSimulation(
  options: EngineOptions,
  { name, props: specs, simulation }: Definition,
  given: AnyProps,
  meanwhile?: (controls: Controls) => unknown,
): Promise<Controls> {
  const gpu = classifyGpu(options.recorder.device.adapterInfo, options.settings.tier);
  const props = PropValues.defaults(name, specs, gpu).with(given);
  const engine = createEngine(options, props, !!simulation.childTexture);
  const controls = createControls(engine, simulation);
  async function prepare(): Promise<[Configuration, number]> {
    const fetching = simulation.fetch?.(props.given);
    if (fetching) await fetching;
    const first = { props, program: controls.compile(props) };
    const count = controls.countOf(first);
    first.program?.checkCount(count);
    await controls.prepare(first, count);
    return [first, count];
  }
  try {
    const [[first, count]] = await Promise.all([prepare(), meanwhile?.(controls)]);
    engine.request(first);
    if (first.program) engine.output.resize(engine.memoryFor(first.program, count).size);
    return controls;
  } catch (error) {
    // Whichever of the two is still at work then frees what it gets.
    controls.destroyed = true;
    engine.destroy();
    throw error;
  }
}
