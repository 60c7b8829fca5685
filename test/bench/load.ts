import { seededRandom } from '../support/seeded-random.ts';

export const [WIDTH, HEIGHT] = [1920, 1080];
const ASPECT = WIDTH / HEIGHT;
const MAX_SPEED = 0.26;

/** The params of a Boids flock with no pointer, as both libraries name them. */
export function flockParams(perception: number, bodyR: number) {
  return {
    ...{ colA: [0.56, 0.77, 1, 1], colB: [1, 0.48, 0.85, 1], trails: 0, bodyR, margin: 0.07 },
    ...{ maxSpeed: MAX_SPEED, maxForce: MAX_SPEED * 3.5, turnForce: MAX_SPEED * 2.2, cursorForce: MAX_SPEED * 18 },
    ...{ perceptionSq: perception ** 2, sepRadiusSq: (perception / 2) ** 2, sepW: 1.7, aliW: 1.5, cohW: 1 },
    ...{ cursorX: -1000, cursorY: -1000, cursorMode: 2, cursorRadius: 0.22 },
  };
}

/** Spread evenly over 16:9 with random headings, 32 neighbours each, arrows 2 px long. */
export function standardLoad(count: number) {
  const random = seededRandom(count);
  const [pos, vel] = [new Float32Array(count * 2), new Float32Array(count * 2)];
  for (let agent = 0; agent < count; agent++) {
    const heading = random() * 2 * Math.PI;
    pos.set([random() * ASPECT, random()], agent * 2);
    vel.set([Math.cos(heading) * MAX_SPEED, Math.sin(heading) * MAX_SPEED], agent * 2);
  }
  const radius = Math.sqrt((32 * ASPECT) / (Math.PI * count));
  return { count, pos, vel, radius, params: flockParams(radius, 2 / 4.6 / HEIGHT) };
}

export type Load = ReturnType<typeof standardLoad>;

/** The same agents within a quarter of the radius of the centre, and too slow to get out while timed. */
export function pileUp(load: Load): Load {
  const pos = load.pos.map((value, index) => (index % 2 ? 0.5 : ASPECT / 2) + (value * load.radius) / 8);
  return { ...load, pos, params: { ...load.params, maxSpeed: 1e-6 } };
}

/** The mean number of neighbours, by brute force from a sample of agents. */
export function neighborsEach(pos: Float32Array, radius: number) {
  const [count, samples] = [pos.length / 2, 200];
  let found = 0;
  for (let sample = 0; sample < samples; sample++) {
    const self = Math.floor((sample * count) / samples) * 2;
    for (let other = 0; other < pos.length; other += 2) {
      if (other !== self && (pos[other]! - pos[self]!) ** 2 + (pos[other + 1]! - pos[self + 1]!) ** 2 <= radius ** 2)
        found++;
    }
  }
  return found / samples;
}
