import type { Definition, PropChanges } from 'flockwork';
import * as shaders from 'flockwork/shaders';
import { SlimeMould } from '../slime/mould.ts';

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
    'A million': { count: 1_000_000, perception: 0.05, whim: 1.6, colorA: '#3f7dff', colorB: '#7dffd4' },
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
  exhibit(shaders.Ecosystem, {
    Reef: { count: 4000, size: 1.2 },
    Pond: { count: 900, size: 1.1 },
    Famine: { count: 4000, growth: 0.35, mossColor: '#a8822a99', minnowColor: '#d9e6ff' },
    Ocean: { count: 200_000, mossColor: '#1f5b8a99' },
  }),
  exhibit(SlimeMould, {
    Veins: {},
    Lace: { reach: 0.01, spread: 45, turning: 30, thin: '#0b4f8a', thick: '#c8fff4' },
    Rivers: { reach: 0.05, spread: 18, turning: 8, crowding: 25, thin: '#8a1030', thick: '#ffb070' },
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
