// Runs in Deno, and prints a line of JSON for each case.
import { createSim, part, swarm } from 'flockwork';
import { moments, quadrants } from '../support/pictures.ts';
import { CASES } from './kernel-cases.ts';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();

/** Tint takes a storage pointer as a parameter, and naga does not: refusing it shows that this check can fail. */
const CONTROL = {
  name: 'control',
  run: () =>
    device.createShaderModule({
      code: `@group(0) @binding(0) var<storage, read_write> all: u32;
fn bump(at: ptr<storage, u32, read_write>) { *at += 1u; }
@compute @workgroup_size(1) fn main() { bump(&all); }`,
    }),
};

/** A fault must also get out of `createSim`. */
const BROKEN = {
  name: 'broken',
  definition: swarm({ steer: [part({ name: 'lost', force: 'return nowhere;' })] }),
  variants: [],
};

/** Gives how much the agents alone drew. */
async function runDefinition(definition, variants) {
  const props = 'count' in definition.props ? { count: 300 } : {};
  const options = { size: [32, 16], child: quadrants(4, 4) };
  for (const variant of variants)
    (await createSim(device, definition, { ...options, props: { ...props, ...variant } })).destroy();
  const sim = await createSim(device, definition, { ...options, props });
  await sim.step(2);
  if (!definition.simulation.childTexture) await sim.setChild(null);
  await sim.draw();
  const { mass } = moments(await sim.pixels());
  sim.destroy();
  return mass;
}

for (const { name, run, definition, variants } of [CONTROL, BROKEN, ...CASES]) {
  const result = { name, errors: [] };
  device.pushErrorScope('validation');
  try {
    if (run) await run(device);
    else result.drew = (await runDefinition(definition, variants)) > 0;
  } catch (error) {
    result.errors.push(error.message);
  }
  const invalid = await device.popErrorScope();
  if (invalid) result.errors.push(invalid.message);
  console.log(JSON.stringify(result));
}
device.destroy();
