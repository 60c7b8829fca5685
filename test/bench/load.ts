import { ASPECT, flockParams, radiusFor, SIZE, standardAgents } from '../../demos/bench/load.ts';

export const [WIDTH, HEIGHT] = SIZE;

export function standardLoad(count: number) {
  const radius = radiusFor(count);
  return { count, ...standardAgents(count), radius, params: flockParams(radius) };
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
