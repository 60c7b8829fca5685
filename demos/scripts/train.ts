import { accessSync, constants, existsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { createSim, createTrainer, polarization, randomNetwork, rollout, splitWorlds, type Networks } from 'flockwork';
import { nodeDevice } from 'flockwork/testing';
import { fitness, school, SETTINGS } from '../neural/lesson.ts';

/** Trains the weights of NeuralBoids from nothing, and tries them on worlds that they have not seen. */
async function main(): Promise<void> {
  const { values: flags } = parseArgs({
    options: {
      generations: { type: 'string', default: '160' },
      seed: { type: 'string', default: '0' },
      out: { type: 'string', default: 'shaders/neural-boids/weights.json' },
    },
  });
  const [generations, seed] = (['generations', 'seed'] as const).map((flag) => {
    if (!/^\d+$/.test(flags[flag])) throw new RangeError(`--${flag} is "${flags[flag]}". Give a whole number.`);
    return Number(flags[flag]);
  }) as [number, number];
  // Found out now, and not once the training is over.
  accessSync(existsSync(flags.out) ? flags.out : dirname(flags.out), constants.W_OK);

  const device = await nodeDevice();
  const { vendor, architecture, device: model, description } = device.adapterInfo;
  const adapter = [vendor, architecture, model, description].filter(Boolean).join(' ');
  console.log(adapter);
  const untrained = randomNetwork({ seed });
  const trainer = await createTrainer(device, school(), { ...SETTINGS, fitness, seed, props: { network: untrained } });
  for (let done = 0; done < generations; done++) {
    const { generation, mean, best } = await trainer.step();
    console.log(`generation ${generation}: mean fitness ${mean.toFixed(3)}, best ${best.toFixed(3)}`);
  }
  const about = { trainedBy: `npm run train -- --generations ${generations} --seed ${seed}`, ...SETTINGS, adapter };
  const toFloat32 = (key: string, value: unknown): unknown =>
    key === 'kernel' || key === 'bias' ? (value as number[]).map((weight) => Number(weight.toPrecision(7))) : value;
  writeFileSync(flags.out, `${JSON.stringify({ ...trainer.network, about }, toFloat32)}\n`);
  console.log(`Wrote ${flags.out}`);

  const [worlds, ticks] = [8, 512];
  const random = Array.from({ length: worlds }, (_, world) => randomNetwork({ seed: seed + world }));
  for (const [name, network] of Object.entries<Networks>({ trained: trainer.network, random })) {
    const sim = await createSim(device, school(1), { props: { worlds, network }, size: [1, 1] });
    const runs = splitWorlds(await rollout(sim, { ticks, every: ticks }), worlds);
    const figures = runs.map(({ frames }) => polarization(frames[1]!.vel, 2).toFixed(3));
    console.log(`Polarization of 256 boids after ${ticks} ticks, ${name} weights: ${figures.join(' ')}`);
  }
  device.destroy();
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
