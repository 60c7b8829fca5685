import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Point } from 'flockwork';

interface Run {
  readonly ticks: number;
  /** The pointer moves in a line, from x and y before the first tick to x and y at the last. */
  readonly pointer?: readonly [number, number, number, number];
}

/**
 * A scene for the screenshot tests. Agents that act on each other magnify rounding, which differs between machines.
 * Such a scene is therefore drawn from a committed `state`, or at tick 0.
 */
export interface Scene extends Run {
  readonly name: string;
  readonly effect: string;
  readonly size: [number, number];
  readonly props: object;
  readonly child?: string;
  /** The name of a committed snapshot of the scene after its ticks. */
  readonly state?: string;
  /** Ticks that are run and drawn after the others, with props under which the agents ignore each other. */
  readonly trails?: Run & { readonly props: object };
  /** Changes of props for a second picture, on a light page. */
  readonly light?: object;
}

const WIDE: Scene['size'] = [640, 360];
const TALL: Scene['size'] = [300, 520];
const LANDSCAPE = readFileSync(new URL('../../demos/landscape.svg', import.meta.url), 'utf8');
/** It is made of paths, since text would depend on the machine's fonts. */
const LOGO = `<svg viewBox="0 0 120 60" fill="none" stroke="black" stroke-linecap="round" stroke-linejoin="round">
  <path stroke-width="9" d="M8 40Q26 20 42 50Q52 18 78 22" /><path stroke-width="6" d="M72 46Q84 34 93 52Q99 34 114 36M80 9Q91 1 98 15Q104 3 115 6" /></svg>`;
const INK = { colorA: '#27408b', colorB: '#e0245e' };

/** A wide scene and a tall one. `tall` holds the props that differ, and `saved` gives each a committed state. */
function wideAndTall(
  prefix: string,
  { tall, saved, ...scene }: Omit<Scene, 'name' | 'size'> & { tall?: object; saved?: boolean },
): Scene[] {
  const shaped = (name: string, size: Scene['size'], props?: object): Scene => ({
    ...scene,
    name,
    size,
    props: { ...scene.props, ...props },
    ...(saved && { state: name }),
  });
  return [shaped(`${prefix}-wide`, WIDE), shaped(`${prefix}-tall`, TALL, tall)];
}

export const SCENES: readonly Scene[] = [
  ...wideAndTall('boids', {
    effect: 'Boids',
    saved: true,
    ticks: 30,
    props: { size: 2.5 },
    light: INK,
    tall: { count: 800, seed: 2, size: 1.8 },
  }),
  {
    name: 'boids-scattering',
    effect: 'Boids',
    size: WIDE,
    state: 'boids-wide',
    ticks: 30,
    props: { size: 2.5 },
    trails: {
      ticks: 20,
      pointer: [0.5, 0.4, 0.6, 0.4],
      props: { separation: 0, alignment: 0, cohesion: 0, trails: 1, size: 2, agentShape: 'glow' },
    },
  },
  { name: 'boids-crowd', effect: 'Boids', size: WIDE, ticks: 0, props: { count: 100_000 } },
  ...wideAndTall('birds', { effect: 'Birds', ticks: 0, props: {}, light: {} }),
  ...wideAndTall('constellation', {
    effect: 'Constellation',
    ticks: 4,
    pointer: [0.6, 0.5, 0.6, 0.5],
    props: {},
    light: {},
  }),
  ...wideAndTall('ribbons', { effect: 'Ribbons', ticks: 20, props: {}, light: {}, tall: { count: 70 } }),
  ...wideAndTall('floating', {
    effect: 'FloatingParticles',
    ticks: 20,
    props: { count: 2000 },
    light: { particleColor: '#3553a8' },
    tall: { count: 900, particleSize: 2 },
  }),
  {
    name: 'floating-over-child',
    effect: 'FloatingParticles',
    size: WIDE,
    ticks: 5,
    child: LANDSCAPE,
    props: { particleSize: 3 },
  },
  ...wideAndTall('filings', {
    effect: 'MagneticFilings',
    saved: true,
    ticks: 80,
    props: { size: 1.5 },
    light: INK,
    tall: { size: 1, count: 5000 },
  }),
  ...wideAndTall('flow', {
    effect: 'ParticleFlow',
    saved: true,
    ticks: 36,
    pointer: [0.2, 0.65, 0.62, 0.4],
    props: { size: 2 },
    light: INK,
    tall: { size: 1.4, count: 3000 },
  }),
  ...wideAndTall('field', {
    effect: 'ParticleField',
    ticks: 2,
    child: LANDSCAPE,
    props: { count: 8000 },
    light: { depthShading: 0.1, particleSize: 1.15 },
  }),
  ...wideAndTall('particles', {
    effect: 'Particles',
    saved: true,
    ticks: 110,
    props: { count: 20_000, shape: { type: 'image', source: LOGO } },
    light: INK,
    tall: { shape: 'torus3D' },
  }),
  ...wideAndTall('particle-life', {
    effect: 'ParticleLife',
    saved: true,
    ticks: 240,
    props: { count: 3000 },
    light: {},
    tall: { count: 1500 },
  }),
  ...wideAndTall('ecosystem', {
    effect: 'Ecosystem',
    saved: true,
    ticks: 45,
    props: { size: 1.4 },
    light: { minnowColor: '#27408b', boltColor: '#e0245e', huntColor: '#e8650a', mossColor: '#3fb97f80' },
    tall: { count: 900, size: 1.1 },
  }),
  ...wideAndTall('neural', {
    effect: 'NeuralBoids',
    saved: true,
    ticks: 40,
    props: { size: 2 },
    light: INK,
    tall: { count: 1200, size: 1.3 },
  }),
  ...wideAndTall('confetti', { effect: 'Confetti', ticks: 20, props: {}, light: {} }),
  ...wideAndTall('fireworks', { effect: 'Fireworks', ticks: 6, props: {}, light: {} }),
  ...wideAndTall('snow', { effect: 'Snow', ticks: 10, props: { size: 1.3 }, light: {} }),
  ...wideAndTall('morph', {
    effect: 'Morph',
    ticks: 0,
    props: { count: 7000, picture: LANDSCAPE, progress: 0 },
    light: {},
    tall: { progress: 1 / 3 },
  }),
  ...wideAndTall('slime', {
    effect: 'SlimeMould',
    ticks: 0,
    props: { count: 60_000 },
    light: { thin: '#5a82c8', thick: '#101a45', glow: 0 },
  }),
  ...wideAndTall('murmuration', {
    effect: 'Murmuration',
    ticks: 0,
    props: { count: 40_000 },
    light: { sky: 0, seed: 1 },
  }),
];

export const stateFile = ({ state }: Scene): URL => new URL(`../e2e/states/${state}.flockwork.gz`, import.meta.url);

export const readState = (scene: Scene): Buffer => gunzipSync(readFileSync(stateFile(scene)));

/** Where the pointer is at each tick. */
export function pointerPath({ ticks, pointer }: Run): (Point | null)[] {
  return Array.from({ length: ticks }, (_, before) => {
    if (!pointer) return null;
    const [fromX, fromY, toX, toY] = pointer;
    return { x: fromX + ((toX - fromX) * (before + 1)) / ticks, y: fromY + ((toY - fromY) * (before + 1)) / ticks };
  });
}
