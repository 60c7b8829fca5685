import { randomNetwork, type Network } from 'flockwork';
import { rows, seededRandom, sum } from '../support/numbers.ts';

/** A random network whose biases are not zero. */
export function biased(options: Parameters<typeof randomNetwork>[0] = {}): Network {
  const [network, random] = [randomNetwork(options), seededRandom(options.seed ?? 0)];
  const shift = (layers) => layers.map((layer) => ({ ...layer, bias: layer.bias.map(() => random() - 0.5) }));
  return { ...network, neighbor: shift(network.neighbor), head: shift(network.head) };
}

export function scatter(count: number, seed: number, dims = 2) {
  const random = seededRandom(seed);
  const numbers = () => Float32Array.from({ length: count * dims }, random);
  return { pos: numbers(), vel: numbers().map((value) => value - 0.5) };
}

const through = (layers: Network['head'], given: number[]) =>
  layers.reduce(
    (x, { kernel, bias, outputs }) =>
      bias.map((b, o) => Math.tanh(b + sum(x.map((each, i) => each * kernel[i * outputs + o]!)))),
    given,
  );

/** The neural policy on the unit torus, in float64 over all pairs. */
export function neuralReference(network: Network, state: { pos: Float32Array; vel: Float32Array }, options = {}) {
  const settings = {
    perception: 0.1,
    nearest: 16,
    offsetScale: 50,
    velocityScale: 1,
    accelerationScale: 2,
    ...options,
  };
  const [pos, vel] = [rows(state.pos), rows(state.vel)];
  return pos.flatMap((here, self) => {
    const [x, y] = vel[self]!.map((each) => each / Math.max(Math.hypot(...vel[self]!), 1e-8)) as [number, number];
    const local = ([a, b]: number[], scale: number) => [(a! * x + b! * y) * scale, (b! * x - a! * y) * scale];
    const outputs = pos
      .map((there, other) => ({
        other,
        offset: there.map((at, axis) => at - here[axis]! - Math.round(at - here[axis]!)),
      }))
      .filter(({ other, offset }) => other !== self && Math.hypot(...offset) < settings.perception)
      .toSorted((a, b) => Math.hypot(...a.offset) - Math.hypot(...b.offset))
      .slice(0, settings.nearest)
      .map(({ other, offset }) =>
        through(network.neighbor, [
          ...local(offset, settings.offsetScale),
          ...local(vel[other]!, settings.velocityScale),
        ]),
      );
    if (outputs.length === 0) return [0, 0];
    const mean = outputs[0]!.map((_, at) => sum(outputs.map((each) => each[at]!)) / outputs.length);
    const turn = through(network.head, mean)[0]! * settings.accelerationScale;
    return [-y * turn, x * turn];
  });
}
