import type { Definition, PropChanges } from 'flockwork';
import * as shaders from 'flockwork/shaders';

export type Props = Record<string, unknown>;

/** All that a link holds of an effect. Props that are left out have their defaults. */
export interface Scene {
  readonly props: Props;
  /** The colour of the page behind the canvas. */
  readonly background: string;
}

export interface Exhibit {
  readonly definition: Definition;
  /** A page opens on the first. */
  readonly presets: Readonly<Record<string, Scene>>;
}

export const NIGHT = '#080a14';
const PAPER = '#f6f2e9';

function exhibit<Given>(
  definition: Definition<Given>,
  presets: Record<string, PropChanges<NoInfer<Given>> & { readonly background?: string }>,
): Exhibit {
  const scenes = Object.entries(presets).map(([name, { background = NIGHT, ...props }]) => [
    name,
    { props, background },
  ]);
  return { definition: definition as unknown as Definition, presets: Object.fromEntries(scenes) };
}

/** The props `colorA`, `colorB` and so on. */
const palette = (...colors: string[]): Props =>
  Object.fromEntries(colors.map((color, index) => [`color${'ABCDE'[index]}`, color]));

/** A matrix in which each kind feels the same towards the next, the one after that, and so on round. */
const ring = (pulls: readonly number[]): number[][] =>
  pulls.map((_, row) => pulls.map((_, column) => pulls.at(column - row)!));

export const EXHIBITS: readonly Exhibit[] = [
  exhibit(shaders.Murmuration, {
    Dusk: {},
    Winter: { skyTop: '#7f93ad', skyHorizon: '#eef0ee', folding: 1.5, seed: 3 },
    Fireflies: { skyTop: '#04060f', skyHorizon: '#1b2b52', colorA: '#ffe9a8', colorB: '#120d08', hawk: 0, seed: 1 },
    Ink: { sky: 0, hawk: 0, colorA: '#27408b', colorB: '#0c1230', folding: 1.7, seed: 2, background: PAPER },
  }),
  exhibit(shaders.Boids, {
    Flock: { count: 8000, size: 2, perception: 0.07, whim: 1.3 },
    Comets: { count: 1500, agentShape: 'glow', trails: 1, size: 2, speed: 3, colorA: '#ff7a3d', colorB: '#fff1b8' },
    Ink: { count: 3000, size: 2.2, trails: 0.5, colorA: '#27408b', colorB: '#e0245e', background: PAPER },
    Banner: { count: 500, size: 2.4, trails: 0.4, whim: 1.5, colorA: '#3d9bff', colorB: '#ff4fa8' },
    'A million': { count: 1_000_000, perception: 0.05, whim: 1.6, colorA: '#3f7dff', colorB: '#7dffd4' },
  }),
  exhibit(shaders.Birds, {
    Swallows: {},
    Dusk: { count: 260, colorA: '#24102e', colorB: '#b0505a', seed: 2, background: '#ffb27d' },
    Ink: { count: 90, size: 1.4, speed: 0.8, colorA: '#10162e', colorB: '#9aa3b8', seed: 1, background: PAPER },
    Multitude: { count: 2500, size: 1.3, cohesion: 0.2, colorA: '#ffffff', colorB: '#6f9bd6', background: '#1d4f91' },
  }),
  exhibit(shaders.Ribbons, {
    Silk: {},
    Aurora: {
      count: 320,
      size: 1.8,
      opacity: 0.6,
      length: 5,
      colorA: '#3dffb0',
      colorB: '#2fa8ff',
      colorC: '#a55bff',
      seed: 3,
    },
    Streamers: {
      count: 45,
      size: 2.2,
      twist: 4,
      swirl: 2.2,
      colorA: '#27408b',
      colorB: '#e0245e',
      colorC: '#ffa51f',
      seed: 1,
      background: PAPER,
    },
    Threads: {
      count: 900,
      size: 0.6,
      twist: 0,
      swirl: 2.6,
      length: 2.5,
      colorA: '#c2481a',
      colorB: '#ffb347',
      colorC: '#fff3cf',
      seed: 2,
    },
  }),
  exhibit(shaders.Constellation, {
    Night: {},
    Blueprint: { count: 110, glow: 0, twinkle: 0, reach: 2.4, colorA: '#27408b', colorB: '#0f7fa8', background: PAPER },
    Gold: { count: 70, size: 1.4, glow: 1.6, reach: 1.8, colorA: '#ffe2a0', colorB: '#ffa04d', background: '#0d0a14' },
    Web: { count: 1500, size: 0.7, reach: 2.6, lineWidth: 0.9, speed: 1.5, colorA: '#35f0c0', colorB: '#4f7dff' },
  }),
  exhibit(shaders.Particles, {
    Word: { count: 60_000, text: 'flock', exposure: 1.7 },
    Halo: {
      count: 80_000,
      shapeType: 'torus3D',
      sway: 30,
      scale: 1.2,
      exposure: 1.4,
      colorA: '#ffd98e',
      colorB: '#ff5e3a',
    },
    Helix: { count: 60_000, shapeType: 'helix3D', orbit: 30, scale: 1.1, colorA: '#5fe0d0', colorB: '#5b6bff' },
    Heart: {
      count: 60_000,
      size: 2,
      shapeType: 'heartSDF',
      colorA: '#e0245e',
      colorB: '#7a1140',
      sway: 35,
      background: PAPER,
    },
  }),
  exhibit(shaders.ParticleFlow, {
    Currents: { count: 40_000, trails: 0.8, ambient: 0.4, colorA: '#2f6bff', colorB: '#ffd98e' },
    Embers: {
      count: 9000,
      shape: 'glow',
      size: 1.8,
      trails: 0.9,
      ambient: 0.35,
      swirl: 50,
      colorA: '#d9300f',
      colorB: '#ffe08a',
    },
    Marbling: {
      count: 25_000,
      trails: 1,
      size: 0.8,
      ambient: 0.5,
      colorA: '#27408b',
      colorB: '#e0245e',
      background: PAPER,
    },
    'A million': { count: 1_000_000, shape: 'dot', size: 2.4, ambient: 0.35, colorA: '#7a4dff', colorB: '#7dffd4' },
  }),
  exhibit(shaders.ParticleLife, {
    Worms: {},
    Cells: {
      attraction: [
        [1, 0.5, 0.1, -0.1],
        [0.7, 0.4, 0.3, 0],
        [0.4, 0.4, 0.1, 0.2],
        [0.1, 0.3, 0.3, -0.1],
      ],
    },
    Serpents: { attraction: ring([0.9, 0.7, 0.2, ...Array<number>(12).fill(-0.1), 0.4]) },
    Jellyfish: {
      attraction: [
        [1, 0.4, -0.2, -0.2, -0.2, -0.2],
        [0.7, 0.8, 0.3, -0.2, -0.2, -0.2],
        [0.3, 0.6, 0.6, 0.2, -0.2, -0.2],
        [0.3, 0.3, 0.5, 0.4, 0.1, -0.2],
        [0.3, 0.3, 0.3, 0.4, 0.2, -0.1],
        [0.3, 0.3, 0.3, 0.3, 0.3, 0],
      ],
    },
  }),
  exhibit(shaders.Ecosystem, {
    Reef: { count: 4000, size: 1.2 },
    Pond: { count: 900, size: 1.1 },
    Famine: { count: 4000, growth: 0.35, mossColor: '#a8822a99', minnowColor: '#d9e6ff' },
    Ocean: { count: 200_000, mossColor: '#1f5b8a99' },
  }),
  exhibit(shaders.Morph, {
    Story: { count: 14_000, text: 'flock', size: 0.85, rate: 0.25 },
    Scroll: { progress: 0.5, colorA: '#ffd98e', colorB: '#ff5e3a', colorC: '#b0249b' },
    Halftone: { count: 5000, text: 'Hello', size: 0.8, colorA: '#27408b', colorC: '#e0245e', background: PAPER },
  }),
  exhibit(shaders.Fireworks, {
    Festival: {},
    Willows: {
      ...palette('#ffb23e', '#ff9f1c', '#ffcf7a', '#ff7b2e', '#ffe3b0'),
      droop: 0.14,
      trails: 0.95,
      rate: 1,
      blend: 'add',
    },
    Finale: { rate: 3, stars: 110, size: 0.8, trails: 0.6, glow: 2.5, blend: 'add' },
    Daylight: { ...palette('#d9003c', '#e06a00', '#00875f', '#0a52d6', '#7a14d1'), glow: 0.8, background: PAPER },
  }),
  exhibit(shaders.Confetti, {
    Party: { rain: 70 },
    Button: { count: 300, background: PAPER },
    Gold: { ...palette('#ffd45e', '#f0a92e', '#fff1c2', '#c98a1b', '#ffe08a'), rain: 160, size: 0.8, gravity: 1.3 },
  }),
  exhibit(shaders.Snow, {
    Night: { colorA: '#ffffff', colorB: '#b9d3fa', background: '#101c36' },
    Blizzard: {
      count: 12_000,
      size: 0.6,
      speed: 2.2,
      wind: 3.5,
      swirl: 1.4,
      ...palette('#ffffff', '#8fb3ec'),
      background: '#2b3a55',
    },
    Paper: { count: 1200, size: 1.3, speed: 0.6, colorA: '#8fb6ee', colorB: '#2f62b8', background: PAPER },
  }),
  exhibit(shaders.SlimeMould, {
    Veins: {},
    Lace: { reach: 0.012, turning: 25, crowding: 4.5, scouts: 0.28, thin: '#0b6fb8', thick: '#c8fff4' },
    Rivers: { reach: 0.05, spread: 18, turning: 8, crowding: 25, thin: '#a8143c', thick: '#ffb070' },
    Ink: { thin: '#5a82c8', thick: '#101a45', glow: 0, background: PAPER },
  }),
  exhibit(shaders.ParticleField, {
    Relief: { count: 30_000, depth: 0.35, particleSize: 0.95, depthShading: 0.35 },
    Diorama: {
      count: 50_000,
      depth: 0.16,
      zoom: 0.72,
      rotationX: -14,
      rotationY: 16,
      depthShading: 0.3,
      particleSize: 1,
    },
    Mosaic: { count: 4000, particleShape: 'square', depth: 0.1, particleSize: 0.9, wobble: 0, depthShading: 0.1 },
    Lanterns: { count: 6000, particleShape: 'glow', depth: 1.1, particleSize: 1.6, wobble: 1 },
  }),
  exhibit(shaders.MagneticFilings, {
    Magnet: { count: 14_000, size: 1.5, reach: 0.85 },
    Iron: { count: 30_000, size: 1.4, reach: 1, colorA: '#6b6f7a', colorB: '#14161c', background: PAPER },
    Compasses: {
      count: 1500,
      shape: 'arrow',
      size: 2.6,
      fieldType: 'radial',
      restOrientation: 'vertical',
      reach: 0.9,
      response: 0.15,
      colorA: '#2f8f9d',
      colorB: '#ffe08a',
    },
  }),
  exhibit(shaders.NeuralBoids, {
    Ribbons: {
      count: 2500,
      agentShape: 'streak',
      trails: 1,
      speed: 1.6,
      currents: 1.6,
      colorA: '#7a5cff',
      colorB: '#ffd866',
    },
    Shoal: { count: 6000, size: 1.9 },
    'Network off': { count: 6000, size: 1.9, agility: 0, currents: 0 },
  }),
  exhibit(shaders.FloatingParticles, {
    Embers: {
      count: 700,
      particleColor: '#ffbe73',
      shape: 'glow',
      particleSize: 4,
      twinkle: 0.8,
      cursorStrength: 0.6,
      background: '#160a08',
    },
    Snow: {
      count: 1400,
      particleSize: 2.2,
      softness: 0.5,
      angle: 255,
      speed: 0.3,
      twinkle: 0,
      randomness: 0.5,
      cursorStrength: 0.6,
      background: '#1a2740',
    },
    Pollen: {
      count: 260,
      particleColor: '#e0820f',
      particleSize: 2.6,
      softness: 0.3,
      angle: 150,
      speed: 0.12,
      randomness: 0.6,
      background: PAPER,
    },
    Stars: {
      count: 3000,
      particleSize: 1.1,
      speed: 0.02,
      angle: 0,
      angleVariance: 0,
      randomness: 0,
      twinkle: 1,
      background: '#03040c',
    },
  }),
];
