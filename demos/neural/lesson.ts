import {
  neuralPolicy,
  part,
  polarization,
  randomDirection,
  randomNetwork,
  torus,
  type Definition,
  type Look,
  type Networks,
  type Rollout,
} from 'flockwork';

/** Units per second. Boids only steer sideways, so they keep about this speed. */
const SPEED = 0.4;
/** The distance to its nearest neighbour that a boid is rewarded for, and how much leeway it has. */
const [ROOM, LEEWAY] = [0.025, 0.012];
/** Training worlds are this small, for speed. */
const SIZE = 0.5;

/** Boids with random headings and an untrained network, 256 to the unit square. */
export function school(
  size = SIZE,
  look?: Look,
): Definition<{ count: number; seed: number; worlds: number; network: Networks }> {
  const vel = part({
    name: 'anyWay',
    inputs: { way: randomDirection('heading'), speed: SPEED },
    force: 'return input.way * input.speed;',
  });
  const policy = neuralPolicy({ network: randomNetwork() });
  return torus({
    name: 'School',
    size,
    count: 256 * size ** 2,
    dt: 1 / 60,
    policy,
    spawn: { vel },
    ...(look && { look }),
  });
}

/** From 0 to 1: how well the boids keep their distance. */
function spacing(pos: Float32Array): number {
  const across = (offset: number): number => offset - SIZE * Math.round(offset / SIZE);
  let total = 0;
  for (let self = 0; self < pos.length; self += 2) {
    let nearestSq = Infinity;
    for (let other = 0; other < pos.length; other += 2) {
      const distSq = across(pos[other]! - pos[self]!) ** 2 + across(pos[other + 1]! - pos[self + 1]!) ** 2;
      if (other !== self && distSq < nearestSq) nearestSq = distSq;
    }
    total += Math.exp(-(((Math.sqrt(nearestSq) - ROOM) / LEEWAY) ** 2));
  }
  return total / (pos.length / 2);
}

/** From 0 to 1: half for flying the same way, and half for neither crowding nor straying. */
export function fitness({ frames }: Rollout): number {
  const scores = frames.slice(1).map(({ pos, vel }) => (polarization(vel, 2) + spacing(pos)) / 2);
  return scores.reduce((total, score) => total + score) / scores.length;
}

export const SETTINGS = { population: 48, ticks: 120, every: 30, sigma: 0.1, learningRate: 0.05 };
