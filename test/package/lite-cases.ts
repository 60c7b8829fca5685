import * as lite from 'flockwork/lite';
import * as full from 'flockwork/shaders';
import { expect } from 'vitest';
import { picture, start } from '../support/gpu.ts';
import { paint } from '../support/pictures.ts';

const ramp = paint(32, 16, (x, y) => [x * 8, y * 16, 255 - x * 4, 255]);

/** Runs an effect from both entries, through a change of every compile-time prop that has choices. */
export async function expectSameRun(name: string) {
  const { props, simulation } = full[name];
  const changes = Object.entries(props).flatMap(([key, { compileTime, choices }]) =>
    key === 'trails' ? [[key, 0.5]] : compileTime && choices ? [[key, choices.at(-1)]] : [],
  );
  const runs = [];
  for (const definition of [full[name], lite[name]]) {
    const sim = await start(definition, { props: { count: 200 }, child: simulation.childTexture ? ramp : null });
    sim.setPointer({ x: 0.4, y: 0.6 });
    const seen = [];
    // A precompiled effect starts on its first Program. The whole one takes over when the picture is read.
    for (const change of [{}, {}, Object.fromEntries(changes)]) {
      sim.set(change);
      await sim.step(3);
      seen.push((await picture(sim)).data, await sim.snapshot());
    }
    runs.push(seen.map((bytes) => Buffer.from(bytes)));
  }
  expect(runs[0][0].some((byte) => byte > 0)).toBe(true);
  expect(runs[1].map((bytes, at) => bytes.equals(runs[0][at]))).toEqual(Array(6).fill(true));
}
