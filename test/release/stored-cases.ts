import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { createSim, randomNetwork, type Definition, type SimOptions } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { scene } from '../game/scene.ts';
import { paint, quadrants } from '../support/pictures.ts';
import { Pond } from '../support/pond.ts';
import { Shoal } from '../support/shoal.ts';
import { BUILT_ON } from './built-on.ts';
import { gameStateOf, stateOf, stir, type Columns } from './readings.ts';
import { Ants, Chase, Deep, Flock, Neural, Relief, Shy } from './swarms.ts';

export const FOLDER = 'test/release/stored';

export const readStored = (file: string) => gunzipSync(readFileSync(`${FOLDER}/${file}.gz`));
export const isStored = (file: string) => existsSync(`${FOLDER}/${file}.gz`);

export interface Reading {
  /** The tick, the props and the counts of births and deaths. */
  readonly facts: object;
  readonly restored: Columns;
  /** Two ticks on, where state that `read` does not show has had its effect. */
  readonly later: Columns;
  readonly pixels?: Uint8ClampedArray;
}

interface Case {
  /** A snapshot that another test keeps. Only the reading of it is stored here. */
  readonly file?: string;
  write(device: GPUDevice): Promise<Uint8Array>;
  open(device: GPUDevice, snapshot: Uint8Array): Promise<Reading>;
}

interface Extras extends SimOptions {
  readonly fields?: string[];
  readonly tree?: boolean;
  readonly ticks?: number;
}

/** Keeps the files small: of a long column, every 17th value, and a hash of all where it must be `exact`. */
function thinned(columns: Columns, exact: boolean): Columns {
  for (const [key, values] of Object.entries(columns)) {
    if (values.length <= 4096) continue;
    columns[key] = values.filter((_, index) => index % 17 === 0);
    if (exact) columns[`${key} hash`] = Uint32Array.from(createHash('sha256').update(values).digest());
  }
  return columns;
}

/** `props` reach the reader only through the snapshot. Both writer and reader are given `extras`. */
function sim(definition: Definition<never>, props: object, extras: Extras = {}): Case {
  const { fields, tree, ticks = 20, ...options } = extras;
  const start = (device: GPUDevice, given: object) =>
    createSim(device, definition as Definition, { size: [64, 32], ...options, props: { ...options.props, ...given } });
  return {
    async write(device) {
      const running = await start(device, props);
      await stir(running, ticks);
      await running.draw();
      // The pointer has moved since the last tick, so where it was before matters too.
      running.setPointer({ x: 0.58, y: 0.47 });
      return running.snapshot().finally(() => running.destroy());
    },
    async open(device, snapshot) {
      const running = await start(device, 'count' in props ? { count: 7 } : {});
      try {
        await running.restore(snapshot);
        const { tick, count, kinds, born, died, dropped, ignored } = await running.stats();
        const kept = Object.entries(running.props).filter(([key]) => !(key in (options.props ?? {})));
        const facts = { tick, count, kinds, born, died, dropped, ignored, props: Object.fromEntries(kept) };
        const restored = thinned(await stateOf(running, { fields, tree }), true);
        // The first tick has the snapshot's own pointer.
        await running.step();
        await stir(running, 1);
        await running.draw();
        const later = thinned(await stateOf(running, { fields, tree }), false);
        return { facts, restored, later, pixels: (await running.pixels()).data };
      } finally {
        running.destroy();
      }
    },
  };
}

const game: Case = {
  async write(device) {
    const { steering } = await scene(device);
    await steering.step(57);
    return steering.snapshot().finally(() => steering.destroy());
  },
  async open(device, snapshot) {
    const { steering, guard, birds, walker } = await scene(device, 0);
    try {
      await steering.restore(snapshot);
      const [facts, restored] = [{ tick: steering.tick }, gameStateOf([guard, ...birds, walker])];
      await steering.step(2);
      return { facts, restored, later: gameStateOf([guard, ...birds, walker]) };
    } finally {
      steering.destroy();
    }
  },
};

const ramp = paint(32, 16, (x, y) => [x * 8, y * 16, 255 - x * 4, 255]);
const disc = paint(16, 16, (x, y) => [255, 255, 255, Math.hypot(x - 7.5, y - 7.5) < 6 ? 255 : 0]);
const few = { count: 48, seed: 7 };
/** A canvas that is large on the page, so that no least size in CSS pixels applies. */
const large = { pixelRatio: 0.01 };

export const CASES: Record<string, Case> = {
  Birds: sim(effects.Birds, { ...few, flap: 5, size: 3 }, { size: [96, 48] }),
  Boids: sim(
    effects.Boids,
    { ...few, trails: 0.6, agentShape: 'streak', speed: 3, cursorMode: 'attract', size: 3 },
    large,
  ),
  Constellation: sim(effects.Constellation, { ...few, reach: 1.5, speed: 3 }),
  ParticleLife: sim(effects.ParticleLife, {
    ...few,
    attraction: [
      [0.5, -1],
      [1, 0],
    ],
    // Drivers place a quad's corners differently, which shows in a sprite of about one pixel.
    size: 16,
  }),
  Ribbons: sim(effects.Ribbons, { ...few, twist: 4, swirl: 0.8, size: 2 }, { size: [96, 48] }),
  Ecosystem: sim(
    effects.Ecosystem,
    { count: 100, seed: 7, growth: 2, mossColor: 'teal' },
    { fields: ['moss'], tree: true, ticks: 90 },
  ),
  FloatingParticles: sim(
    effects.FloatingParticles,
    { ...few, angle: 200, cursorStrength: 1, particleSize: 4 },
    { ...large, child: { definition: effects.Boids, props: { count: 24, size: 3 } } },
  ),
  Confetti: sim(effects.Confetti, { ...few, rain: 30, size: 16, colorB: 'teal' }),
  Fireworks: sim(
    effects.Fireworks,
    { count: 480, seed: 7, rate: 3, stars: 20, glow: 0 },
    { ticks: 70, size: [16, 2048] },
  ),
  Morph: sim(effects.Morph, { ...few, progress: 0.3, rate: 0.5, size: 16 }, { props: { shapes: undefined } }),
  SlimeMould: sim(effects.SlimeMould, { count: 400, seed: 7, fade: 2 }, { ticks: 3 }),
  Snow: sim(effects.Snow, { ...few, wind: 2, size: 16 }, { size: [160, 80] }),
  MagneticFilings: sim(effects.MagneticFilings, { ...few, response: 0.2, restOrientation: 'vertical', size: 3 }),
  Murmuration: sim(effects.Murmuration, { ...few, hawk: 2, folding: 1.5, sky: 0, size: 3 }),
  NeuralBoids: sim(effects.NeuralBoids, { count: 96, seed: 7, agility: 1.5, network: randomNetwork({ seed: 2 }) }),
  ParticleField: sim(effects.ParticleField, { ...few, depthSource: 'red', rotationY: 25 }, { child: ramp }),
  ParticleFlow: sim(effects.ParticleFlow, { ...few, force: 2, ambient: 0, size: 3 }, { ticks: 3 }),
  Particles: sim(effects.Particles, { ...few, shape: { type: 'torus3D', rotX: 60 }, orbit: 60, size: 6 }),
  'Particles-image': sim(
    effects.Particles,
    { ...few, gravity: 1, size: 6 },
    { props: { shape: { type: 'image', source: disc } } },
  ),
  explicit: sim(Shoal, { ...few, scales: 'gold' }),
  'swarm-plain': sim(Flock, { ...few, fear: 3 }, { child: quadrants(4, 4) }),
  'swarm-3d': sim(Deep, few),
  'swarm-memory': sim(Chase, few, { ticks: 84 }),
  'swarm-tree': sim(Shy, few, { tree: true }),
  'swarm-field': sim(Ants, few, { fields: ['scent'] }),
  'swarm-child': sim(Relief, few, { child: { definition: Flock, props: { count: 100 }, child: ramp } }),
  'swarm-life': { ...sim(Pond, {}, { fields: ['moss'], tree: true }), file: 'test/life/pond-v1.flockwork' },
  'torus-neural': sim(Neural, { count: 24, worlds: 3, seeds: [4, 9], shown: 1, network: randomNetwork({ seed: 3 }) }),
  game,
  ...Object.fromEntries(
    Object.entries(BUILT_ON).map(([name, { make, props, ...extras }]) => [
      `built-on-${name}`,
      sim(make(), { ...few, ...props }, { ticks: 3, ...(name === 'ParticleField' && { child: ramp }), ...extras }),
    ]),
  ),
};

export function snapshotOf(name: string) {
  const { file } = CASES[name]!;
  return file ? readFileSync(file) : readStored(`${name}.snapshot`);
}

/** As JSON, which has no typed arrays, Infinity or −0. */
export function toText(reading: Reading) {
  const exact = (value: number) => (Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : String(value));
  return JSON.stringify(reading, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value as never, exact) : value));
}
