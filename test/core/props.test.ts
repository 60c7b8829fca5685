import { interpolate, rgb } from 'culori';
import fc from 'fast-check';
import { flock, parseProps, swarm } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { describe, expect, test } from 'vitest';
import { ALL_SPACES } from '../../src/common/color-spaces.ts';
import { colorRamp, transformColor } from '../../src/common/color.ts';
import { start } from '../support/gpu.ts';
import { expectClose } from '../support/numbers.ts';

const { Boids, Particles } = effects;
const Custom = swarm({
  name: 'Custom',
  props: { lit: false, label: 'a', wind: { default: [0, 1] }, lens: { default: { zoom: 1 } } },
  steer: [flock()],
});

describe('colours', () => {
  const clipped = ({ r = 0, g = 0, b = 0, alpha = 1 }) => [r, g, b, alpha].map((x) => Math.min(Math.max(x, 0), 1));
  const PROFILES = 'srgb srgb-linear display-p3 a98-rgb rec2020 prophoto-rgb xyz xyz-d65 xyz-d50'.split(' ');

  test.each([
    ...['#f80', '#f808', '#ff8000', '#ff800080', 'rebeccapurple', 'transparent', 'rgb(10, 20, 30)'],
    ...['rgba(10%, 20%, 30%, 0.4)', 'rgb(10 none 30 / 40%)', 'hsl(200, 50%, 40%)', 'hsla(0.3turn 50% 40% / 0.5)'],
    ...['hwb(200 10% 20%)', 'lab(50 20 -30)', 'lch(50% 40 1rad / 0.2)', 'oklab(0.6 0.1 -0.1)', 'oklch(70% 0.1 200deg)'],
    ...PROFILES.map((profile) => `color(${profile} 0.3 35% 0.4 / 0.7)`),
  ])('%s is what the whole of culori reads, in any letter case and spacing', (css) => {
    for (const text of [css, ` ${css.toUpperCase().replace('(', '(  ').replace(')', '\n)')}\t`])
      expectClose(Object.values(transformColor(text)), clipped(rgb(css)), 1e-9);
  });

  test.each(['', 'redd', 'bad', '#12', 'rgb(1 2)', 'color(', 'color(hsl 0 0 0)', 'constructor', 'var(--ink)', 7, null])(
    '%j is refused',
    (css) => expect(() => transformColor(css)).toThrow(/is not a colour/),
  );

  test.each(['linear', 'oklch', 'oklab', 'hsl', 'hsv', 'lch'])("a ramp in %s is culori's", (space) => {
    const channel = fc.nat(255).map((byte) => byte / 255);
    const grey = channel.map((x) => ({ x, y: x, z: x, w: 1 }));
    const color = fc.oneof(grey, fc.record({ x: channel, y: channel, z: channel, w: channel }));
    const agrees = (from, to, t) => {
      const ends = [from, to].map(({ x, y, z, w }) => ({ mode: 'rgb', r: x, g: y, b: z, alpha: w }));
      const expected = rgb(interpolate(ends, space === 'linear' ? 'lrgb' : space)(t));
      expectClose(Object.values(colorRamp(from, to, ALL_SPACES[space])(t)), clipped(expected), 1e-6);
    };
    fc.assert(fc.property(color, color, channel, agrees), { numRuns: 200 });
  });
});

describe('checks', () => {
  test.each(Object.values(effects))('every prop of $name refuses nonsense by name', (definition) => {
    for (const [key, spec] of Object.entries(definition.props)) {
      const isFreeText = typeof spec.default === 'string' && !spec.choices && !/color|select/.test(spec.ui?.type);
      // Any words are a shape of Morph's.
      if (isFreeText || spec.default === null || key === 'shapes') continue;
      for (const text of ['NaN', '-Infinity', '1e30', 'nonsense'])
        expect(() => parseProps(definition, { [key]: text }), `${key}=${text}`).toThrow(`prop "${key}"`);
    }
  });

  test('a refused change leaves the run as it would have been', async () => {
    const options = { props: { count: 50 } };
    const [sim, twin] = [await start(Custom, options), await start(Custom, options)];
    for (const [props, message] of [
      [{ count: 9, seed: NaN }, /"seed" is NaN. Give a finite number/],
      [{ seed: 1e39 }, /"seed" is 1e\+39, which would overflow/],
      [{ count: -1 }, /"count" is -1.*at least 0/],
      [{ cuont: 1 }, /Did you mean "count"/],
      [{ lit: 'yes' }, /"lit" is "yes". Give a boolean/],
      [{ wind: [1, NaN] }, /"wind"\[1\] is NaN/],
      [{ wind: { x: 1 } }, /"wind" is an object. Give one like \[0,1\]/],
      [{ lens: null }, /"lens" is null/],
      [{ lens: { zoom: '2' } }, /"lens"\[zoom\] is "2"/],
    ])
      expect(() => sim.set(props)).toThrow(message);
    await Promise.all([sim.step(3), twin.step(3)]);
    expect(await sim.snapshot()).toEqual(await twin.snapshot());
  });
});

describe('parseProps', () => {
  test('forgives letter case, spaces and dashes', () => {
    const query = 'COUNT=+1+000_000+&agent-shape=+DOT&Color+A=+%23FFF+&color_space=OkLch&speed=2.5E0&colorb=ff8000';
    expect(parseProps(Boids, new URLSearchParams(query))).toEqual({
      count: 1e6,
      agentShape: 'dot',
      colorA: '#FFF',
      colorB: '#ff8000',
      colorSpace: 'oklch',
      speed: 2.5,
    });
    expect(['', ' TRUE', 'on', 'False ', '0'].map((lit) => parseProps(Custom, { lit }).lit)).toEqual([
      ...[true, true, true],
      ...[false, false],
    ]);
  });

  test('keeps free text as it is, and reads objects as JSON', () => {
    const texts = { text: ' <b>Hi</b> 12 ', center: '{"x":0.2,"y":1}', shape: ' torus3D ', shapetype: 'SPHERE 3d' };
    expect(parseProps(Particles, texts)).toEqual({
      text: ' <b>Hi</b> 12 ',
      center: { x: 0.2, y: 1 },
      shape: 'torus3D',
      shapeType: 'sphere3D',
    });
  });

  test.each([
    [{ count: '' }, /"count" is "". Give a finite number/],
    [{ count: '1,500' }, /"count" is "1,500"/],
    [{ speed: '1 5' }, /"speed" is "1 5"/],
    [{ trails: '2' }, /"trails" is 2.*from 0 to 1/],
    [{ agentShape: 'blob' }, /"blob". Choose one of "arrow"/],
    [{ sped: '1' }, /Did you mean "speed"/],
    [[['__proto__', '{}']], /no prop "__proto__"/],
    [{ constructor: '1' }, /no prop "constructor"/],
    ['count=1', /Give a URLSearchParams/],
  ])('refuses %j', (texts, message) => expect(() => parseProps(Boids, texts)).toThrow(message));

  test('with onError, keeps the good ones', () => {
    const heard = [];
    const props = parseProps(Boids, { size: 'big', count: '7', colour: 'red' }, ({ message }) => heard.push(message));
    expect(props).toEqual({ count: 7 });
    expect(heard).toEqual([expect.stringMatching(/"size" is "big"/), expect.stringMatching(/no prop "colour"/)]);
  });
});
