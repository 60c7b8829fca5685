import { Boids, ParticleField, ParticleFlow, Particles } from 'flockwork/shaders';
import { agentSim, d, defineShader, renderAgents, transformColor } from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { openDevice, picture, start } from '../support/gpu.ts';
import { digest, expectClose } from '../support/numbers.ts';
import { paint, pixelAt, quadrants } from '../support/pictures.ts';
import { layoutWith } from '../support/rig.ts';
import { Shoal } from '../support/shoal.ts';

const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
const positions = async (sim) => digest((await sim.read()).pos);

test.each(['start', 'load', 'restore'])('a change made straight after %s is in the very next frame', async (after) => {
  const run = async (patient: boolean) => {
    const sim = await start(Boids, { props: { count: 50 } });
    if (after === 'load') await sim.load(await sim.read());
    if (after === 'restore') await sim.restore(await sim.snapshot());
    sim.set({ speed: 5 });
    sim.setPointer({ x: 0.5, y: 0.5 });
    if (patient) await pause();
    sim.advance(1 / 15);
    return positions(sim);
  };
  expect(await run(false)).toBe(await run(true));
});

describe('a prop that loads', () => {
  const load = (url: string) =>
    ({ bad: () => Promise.reject(new Error('no such file')), hung: () => new Promise(() => {}) })[url]?.() ?? pause();
  const Loading = defineShader({ ...Shoal, props: { ...Shoal.props, url: { default: 'first', load } } });

  test('fails once, and does not take the change that corrects it along', async () => {
    const sim = await start(Loading);
    await sim.step();
    sim.set({ url: 'bad' });
    await pause();
    sim.set({ url: 'good' });
    await expect(sim.step()).rejects.toThrow(/prop "url": no such file/);
    await sim.step();
    expect(sim.props.url).toBe('good');
  });

  test('gives way to a later one if it hangs, and the rest of its change still lands', async () => {
    const sim = await start(Loading);
    sim.set({ url: 'hung', count: 40 });
    const drawn = sim.draw();
    sim.set({ url: 'quick' });
    await drawn;
    expect((await sim.stats()).count).toBe(40);
    expect(sim.props.url).toBe('quick');
  });
});

test('an object that was changed and given again counts as a change', async () => {
  const center = { x: 0.5, y: 0.5 };
  const sim = await start(Particles, { props: { count: 200, center } });
  const before = digest((await picture(sim)).data);
  center.x = 0.1;
  expect(sim.props.center.x).toBe(0.5);
  sim.set({ center });
  expect(digest((await picture(sim)).data)).not.toBe(before);
});

describe('a child that is a simulation', () => {
  const options = (seed: number) => ({
    props: { count: 200, seed },
    size: [32, 16] as const,
    child: { definition: Boids, props: { count: 60, size: 40 } },
  });

  test('is saved and restored with its parent', async () => {
    const [original, resumed] = [await start(ParticleField, options(0)), await start(ParticleField, options(0))];
    await original.step(20);
    const saved = await original.snapshot();
    await resumed.restore(saved);
    await Promise.all([original.step(10), resumed.step(10)]);
    expect(await positions(resumed)).toBe(await positions(original));
    await expect((await start(ParticleField, { child: quadrants(2, 2) })).restore(saved)).rejects.toThrow(
      /had a child/,
    );
  });

  test('starts afresh with a new seed', async () => {
    const [fresh, reseeded] = [await start(ParticleField, options(1)), await start(ParticleField, options(0))];
    await reseeded.step(20);
    reseeded.set({ seed: 1 });
    await Promise.all([fresh.step(10), reseeded.step(10)]);
    expect(await positions(reseeded)).toBe(await positions(fresh));
  });
});

test('a snapshot says which prop it could not hold', async () => {
  const shape = { type: 'image', source: paint(4, 4, (x) => [0, 0, 0, x * 80]) } as const;
  const sim = await start(Particles, { props: { count: 10, shape } });
  const saved = await sim.snapshot();
  sim.set({ shape: 'sphere3D' });
  await expect(sim.restore(saved)).rejects.toThrow(/prop "shape" held an image or a function.*Set it again/);
  sim.set({ shape });
  await sim.restore(saved);
});

test('loaded particles of a relief stay where they were put', async () => {
  const sim = await start(ParticleField, { props: { count: 8 }, child: quadrants(4, 2) });
  await sim.load({ pos: Array(24).fill(0.25), vel: Array(24).fill(1) });
  const { pos, vel } = await sim.read();
  expectClose([...pos, ...vel], [...Array(24).fill(0.25), ...Array(24).fill(1)], 0);
});

test('stats work while ticks are skipped', async () => {
  const frame = (...args: Parameters<typeof Shoal.simulation.frame>) => {
    const usual = Shoal.simulation.frame(...args);
    return (frameParams) => (frameParams.tick < 2 ? usual(frameParams) : null);
  };
  const sim = await start({ ...Shoal, simulation: { ...Shoal.simulation, frame } });
  await sim.step(5);
  expect(await sim.stats()).toMatchObject({ count: 300, capped: 0 });
});

test('profile times more dispatches than one query set holds', async () => {
  const sim = await start(
    ParticleFlow,
    { props: { count: 10 } },
    await openDevice({}, { requiredFeatures: ['timestamp-query'] }),
  );
  const passes = await sim.profile(45);
  expect(passes.reduce((total, { dispatches }) => total + dispatches, 0)).toBeGreaterThan(2048);
  expect(passes.find(({ name }) => name === 'update')!.dispatches).toBe(45);
});

describe('mistakes that would leave the canvas blank', () => {
  const withBake = (change) => () =>
    defineShader({
      ...Shoal,
      ...agentSim({ ...Shoal.simulation, bake: (context) => ({ ...Shoal.simulation.bake(context)!, ...change }) }),
    });

  test.each([
    [{ program: ['swim', 'resolve', 'splat'] }, /splat, and then its resolve/],
    [{ program: ['swim', 'splat'] }, /splat, and then its resolve/],
    [{ program: ['swim', 'resolve'] }, /splat, and then its resolve/],
    [{ program: ['splat', 'resolve', 'swim'] }, /"swim" moves agents.*before the splat/],
    [{ program: ['hatch', 'swim', 'splat', 'resolve'] }, /"hatch" spawns agents.*initStep/],
    [{ initStep: undefined }, /"hatch" spawns agents.*initStep/],
  ])('%j', (change, message) => expect(withBake(change)).toThrow(message));

  const Params = d.struct({ color: d.vec4f, bodyR: d.f32, softness: d.f32 });
  const layout = layoutWith(Params);
  const painted = async (color, bodyR: unknown = 0.5) => {
    const sim = await start(
      defineShader({
        name: 'Painted',
        ...agentSim({
          layout,
          params: Params,
          output: { key: 'outTex' },
          bake: () => ({ pipelines: { ...renderAgents.pointWorld(layout) }, program: ['splat', 'resolve'] }),
          frame: (sys) => () => (
            sys.writeParams({ color, bodyR: bodyR as number, softness: 0 }),
            sys.frame({ count: 1 })
          ),
        }),
      }),
    );
    return pixelAt(await picture(sim), 1, 1);
  };

  test('a colour prop goes straight into params; a value of the wrong shape is named', async () => {
    expect(await painted(transformColor('tomato'))).toEqual([255, 99, 71, 250]);
    for (const wrong of [[1, 0, 0], d.vec3f(1), { r: 1, g: 0, b: 0, a: 1 }, { x: 1, y: 0 }, 1, undefined]) {
      await expect(painted(wrong)).rejects.toThrow(/param "color". Give 4 finite numbers/);
    }
    await expect(painted([1, 1, 1, 1], [0.5])).rejects.toThrow(/param "bodyR". Give a finite number/);
  });
});
