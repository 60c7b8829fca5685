import type { Case } from '../report.ts';
import { FLOCK_CASES } from './beside-baseline.ts';
import { defaultBoids, largeFlock } from './beside-peer.ts';
import { circles } from './circles.ts';
import { crowds } from './crowds.ts';
import { everyEffect } from './effects.ts';
import { life } from './life.ts';
import { besideThree, lines } from './looks.ts';
import { models } from './models.ts';
import { policies } from './policies.ts';
import { queries } from './queries.ts';
import { besideYuka } from './yuka.ts';

export const CASES: Readonly<Record<string, Case>> = {
  // It times a first frame, so it runs before anything has been compiled.
  boids: defaultBoids,
  peer: largeFlock,
  ...FLOCK_CASES,
  circles,
  effects: everyEffect,
  life,
  crowds,
  queries,
  models,
  sprites: besideThree,
  lines,
  policies,
  yuka: besideYuka,
};
