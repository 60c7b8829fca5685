import { mount } from 'flockwork';
import { Boids } from 'flockwork/shaders';
import { expect, test } from 'vitest';
import { retries } from '../../src/hosts/web/shared-device.ts';
import { Governor } from '../../src/runtime/governor.ts';

/** Plays on a made-up GPU and screen. `cost` gives the seconds for a frame. Gives each quality taken. */
function play(governor: Governor, seconds: number, cost: (quality: number, frame: number) => number, hertz = 60) {
  const taken: number[] = [];
  for (let [now, frame] = [0, 0]; now < seconds; frame++) {
    const busy = cost(governor.quality, frame);
    const interval = Math.max(busy, 1 / hertz);
    if (governor.observe(interval, busy)) taken.push(governor.quality);
    now += interval;
  }
  return taken;
}

test('a GPU four times too slow settles just inside the budget, and recovers when it is freed', () => {
  const governor = new Governor({ fps: 50 });
  play(governor, 3, (quality) => 0.08 * quality);
  expect(governor.quality).toBeLessThanOrEqual(0.25);
  expect(governor.quality).toBeGreaterThan(0.18);
  expect(play(governor, 60, (quality) => 0.08 * quality)).toEqual([]);
  play(governor, 30, (quality) => 0.002 * quality);
  expect(governor.quality).toBe(1);
});

test('hitches and a slow screen change nothing', () => {
  expect(play(new Governor({}), 20, (_, frame) => (frame % 10 === 0 ? 0.7 : 0.005))).toEqual([]);
  expect(play(new Governor({}), 20, () => 0.005, 30)).toEqual([]);
});

test('it stops at its floor, and tries a cliff ever more seldom', () => {
  expect(play(new Governor({ min: 0.3 }), 20, () => 0.2).at(-1)).toBe(0.3);
  const [governor, cliff] = [new Governor({}), (quality) => (quality > 0.5 ? 0.04 : 0.002)];
  const early = play(governor, 120, cliff);
  expect(early.length).toBeGreaterThan(4);
  expect(play(governor, 120, cliff).length).toBeLessThan(early.length / 2);
});

test('bad options are named', () => {
  const adapting = (adaptive) => () => mount({ getContext() {} } as never, Boids, { adaptive });
  expect(adapting({ fps: 0 })).toThrow(/adaptive's fps is 0.*1 to 240/);
  expect(adapting({ fsp: 30 })).toThrow(/Did you mean "fps"/);
});

test('three losses in a row are retried, and a quiet minute earns three more', () => {
  const next = retries();
  const retried = [0, 1, 2, 3, 64, 65, 66, 67].map((seconds) => next(seconds * 1000) !== undefined);
  expect(retried).toEqual([true, true, true, false, true, true, true, false]);
});
