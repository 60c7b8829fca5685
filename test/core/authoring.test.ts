import {
  agentSim,
  d,
  defineShader,
  force,
  integrator,
  makeClusterFormationInit,
  param,
  part,
  readAgentFrame,
  renderAgents,
  sense,
  std,
  tgpu,
  transformColor,
} from 'flockwork/std';
import { describe, expect, test } from 'vitest';
import { picture, start } from '../support/gpu.ts';
import { digest, expectClose } from '../support/numbers.ts';
import { moments } from '../support/pictures.ts';
import { BUFFERS, layoutWith, rig } from '../support/rig.ts';
import { CAPACITY, Shoal, SIDE } from '../support/shoal.ts';

const moving =
  (forces, extra = {}) =>
  (layout) => ({
    update: { kernel: integrator.motion(layout, { world: { max: [9, 9] }, edges: 'open', dt: 1, forces, ...extra }) },
  });

describe('a definition with fixed lengths and a fixed res', () => {
  test('spawns, flies, and is stretched over the canvas', async () => {
    const sim = await start(Shoal, { size: [200, 100] });
    const spawned = await sim.read();
    await sim.step(30);
    expect(digest((await sim.read()).pos)).not.toBe(digest(spawned.pos));
    const drawn = await picture(sim);
    expect([sim.texture.width, sim.texture.height, drawn.width, drawn.height]).toEqual([SIDE, SIDE, 200, 100]);
    expect(moments(drawn).mass).toBeGreaterThan(500);
    expect(sim.wgsl.map(({ name }) => name)).toEqual(expect.arrayContaining(['hatch', 'swim', 'stamp', 'develop']));
  });

  test('holds its count between 16 and the cap of its tier', async () => {
    const countFor = async (count: number, tier: 'desktop' | 'mobile') =>
      (await (await start(Shoal, { props: { count }, tier })).read()).count;
    expect([
      await countFor(1e9, 'desktop'),
      await countFor(500, 'mobile'),
      await countFor(2, 'desktop'),
      await countFor(20.6, 'desktop'),
    ]).toEqual([CAPACITY, 100, 16, 21]);
  });

  test('keeps as few agents as were loaded', async () => {
    const sim = await start(Shoal);
    await sim.load({ pos: [1, 0.5], vel: [0.2, 0] });
    await sim.step();
    expectClose((await sim.read()).pos, [1 + 0.2 / 60, 0.5], 1e-6);
    await expect(sim.load({ pos: new Float32Array(CAPACITY * 2 + 2) })).rejects.toThrow(/601.*at most 600/);
  });
});

describe('what a part needs is checked when it is made', () => {
  const fields = { ...Shoal.simulation.params.propTypes };
  const without = (key: string) => {
    const omit = (record) => Object.fromEntries(Object.entries(record).filter(([name]) => name !== key)) as never;
    return layoutWith(d.struct(omit(fields)), omit(BUFFERS));
  };
  const steering = (layout) => integrator.steering2d(layout, { forces: [], agitation: { rest: 1, gain: 1, cool: 1 } });
  const drawing = (layout) => renderAgents.orientedWorld(layout, { ramp: { trails: 'on' } });

  test.each([
    ['force.flocking', 'sepW', force.flocking],
    ['force.flocking', 'perceptionSq', force.flocking],
    ['force.cursorSteer', 'cursorRadius', force.cursorSteer],
    ['force.wallTurn', 'margin', force.wallTurn],
    ['integrator.steering2d', 'maxForce', steering],
    ['integrator.steering2d', 'agents', steering],
    ['integrator.steering2d', 'agit', steering],
    ['makeClusterFormationInit', 'domainX', makeClusterFormationInit],
    ['renderAgents.orientedWorld', 'accumS', drawing],
    ['renderAgents.orientedWorld', 'trailBuf', drawing],
    ['renderAgents.orientedWorld', 'colB', drawing],
    ['renderAgents.orientedWorld', 'bodyR', drawing],
  ])('%s without %s', (name, key, make) => {
    expect(() => make(without(key))).toThrow(new RegExp(`^${name} needs .*"${key}".*Add `));
  });

  test("a user's part, and a key of the wrong type", () => {
    const wind = part({ name: 'wind', inputs: { gust: param('gust') }, force: 'return Vec(input.gust);' });
    expect(() => rig({ steps: moving([wind]) })).toThrow(
      'The part "wind" needs the field "gust" in params. Add `gust: d.f32`',
    );
    expect(() => rig({ params: { gust: [1, 2] }, steps: moving([wind]) })).toThrow(
      /"gust" in params to be d.f32, but it is d.vec2f/,
    );
    expect(() => rig({ columns: { agents: d.vec2f }, steps: moving([]) })).toThrow(
      /"agents" to be declared as .*d.vec4f/,
    );
  });

  test.each([
    [{ maxAgents: CAPACITY + 1 }, /maxAgents is 601, but the buffer "agents" holds 600/],
    [{ output: { key: 'nope' } }, /output "nope" in the layout/],
    [{ output: { key: 'canvas', name: 'water', size: [64, 64] } }, /res of 96×96.*output size is 64×64/],
    [{ params: d.struct({ other: d.f32 }) }, /"params" must be the struct/],
    [{ fragment: { output: 'air' } }, /fragment.output is "air"/],
    [{ bake: () => ({ pipelines: {}, program: ['swim'] }) }, /step of Broken's program is "swim"/],
    [{ bake: () => ({ pipelines: moving([])(without('')), program: [] }) }, /made for another layout/],
    [{ maxAgent: 5 }, /no option "maxAgent". Did you mean "maxAgents"/],
  ])('defineShader refuses %o', (change, message) => {
    expect(() =>
      defineShader({ name: 'Broken', props: Shoal.props, ...agentSim({ ...Shoal.simulation, ...change } as never) }),
    ).toThrow(message);
  });
});

describe("users' parts", () => {
  test('in TypeScript and in WGSL give the same force, and can feed each other', async () => {
    const mass = part({ name: 'mass', type: d.f32, value: 'return f32(agent.id) + 2.0;' });
    const inputs = { mass, to: [param('goalX'), 4] } as const;
    const typed = part({
      name: 'spring',
      inputs,
      force: (agent, input) => {
        'use gpu';
        return std.div(input.to.sub(agent.pos), input.mass);
      },
    });
    const written = part({ name: 'spring', inputs, force: 'return (input.to - agent.pos) / input.mass;' });
    for (const spring of [typed, written]) {
      const sim = await start(rig({ params: { goalX: 7 }, steps: moving([spring]) }));
      await sim.load({ pos: [1, 1, 1, 1] });
      await sim.step();
      expectClose((await sim.read()).vel, [3, 1.5, 2, 1], 1e-6);
    }
  });

  test('all senses share one loop, each with its own radius', async () => {
    const within = (radius: number) => sense({ name: 'crowd', radius, type: d.f32, sum: 'return 1.0;' });
    const gapSq = sense({ name: 'gap', radius: 3, type: d.f32, start: 99, fold: 'return min(total, other.distSq);' });
    const store = { seen: [within(1), within(3), gapSq] };
    const sim = await start(rig({ columns: { seen: d.vec3f }, steps: moving([], { store }) }));
    await sim.load({ pos: [0, 0, 0.5, 0, 2.5, 0, 8, 8] });
    await sim.step();
    expectClose((await sim.read()).seen!, [1, 2, 0.25, 1, 2, 0.25, 0, 2, 4, 0, 0, 99], 0);
    expect(sim.wgsl.find(({ name }) => name === 'update')!.code.match(/sorted\[rank\]/g)).toHaveLength(1);
  });

  test('a mistake in WGSL names the part and quotes the line', async () => {
    const typo = part({ name: 'typo', force: 'let fine = 1.0;\n  return agent.velocity * fine;' });
    await expect(start(rig({ steps: moving([typo]) }))).rejects.toThrow(
      /In part "typo".*velocity.*\n +return agent.velocity \* fine;/,
    );
  });

  test("a function without 'use gpu' names the part", async () => {
    const plain = part({ name: 'plain', force: (agent) => agent.vel });
    await expect(start(rig({ steps: moving([plain]) }))).rejects.toThrow(/The part "plain"[^]*use gpu/);
  });

  test('misuse is refused at once', () => {
    const crowd = sense({ name: 'crowd', radius: 1, type: d.f32, sum: 'return 1.0;' });
    const nested = sense({ name: 'nested', radius: 1, type: 'vec', inputs: { crowd }, sum: 'return other.vel;' });
    expect(() => rig({ steps: moving([nested]) })).toThrow(/"nested" takes another sense/);
    expect(() => rig({ steps: moving([crowd]) })).toThrow(/needs 2D forces, but "crowd" is not one/);
    expect(() => rig({ steps: moving([part({ name: 'lift', dims: 3, force: '' })]) })).toThrow(/"lift" works in 3D/);
    expect(() => part({ name: 'aim', inputs: { target: 1 }, force: '' })).toThrow(/"aim" must rename an input.*target/);
    expect(() => part({ name: 'aim', inputs: { gain: NaN }, force: '' })).toThrow(/"aim"'s input "gain" is NaN/);
    expect(() => sense({ name: 'wide', radius: crowd, type: d.f32, sum: '' })).toThrow(
      /"wide" has a radius that differs by agent/,
    );
  });
});

describe('the frame callback', () => {
  const withFrame = (onTick: (sys, frame) => unknown, bake = Shoal.simulation.bake) =>
    defineShader({
      name: 'Watched',
      props: Shoal.props,
      ...agentSim({
        ...Shoal.simulation,
        bake,
        frame(sys, context, setup) {
          const usual = Shoal.simulation.frame(sys, context, setup);
          return (frameParams) => (onTick(sys, readAgentFrame(frameParams)) === null ? null : usual(frameParams));
        },
      }),
    });

  test('runs once a tick, with the fixed step and no pointer until one is seen', async () => {
    const frames = [];
    const sim = await start(withFrame((_, frame) => frames.push(frame)));
    await sim.read();
    await sim.step(2);
    await sim.draw();
    for (const x of [0.25, 0.75]) {
      sim.setPointer({ x, y: 0.5 });
      await sim.step();
    }
    expect(frames.map(({ time }) => Math.round(time * 60))).toEqual([0, 1, 2, 3]);
    expect(frames[0]).toMatchObject({ dt: 1 / 60, aspect: 2, pointerSeen: false, pointerDeltaX: 0 });
    expect(frames[0].pointerX).toBeLessThan(-100);
    expect(frames[2]).toMatchObject({ pointerSeen: true, pointerX: 0.25, pointerDeltaX: 0 });
    expect(frames[3]).toMatchObject({ pointerX: 0.75, pointerDeltaX: 0.5 });
  });

  test('remembers across re-bakes and snapshots, counting only ticks that ran', async () => {
    let latest = 0;
    const definition = withFrame((sys) => (latest = ++sys.remember('ticks', { count: 0 }).count));
    const [sim, other] = [await start(definition), await start(definition)];
    await sim.step(3);
    for (const body of ['dot', 'glow']) {
      sim.set({ body });
      await sim.draw();
    }
    await other.restore(await sim.snapshot());
    await other.step();
    expect(latest).toBe(4);
  });

  test('can skip a tick; a bad param is named, and the agents wait', async () => {
    let mode = 'run';
    const sim = await start(
      withFrame((sys) => (mode === 'skip' ? null : mode === 'bad' && sys.writeParams({ count: 0 / 0 }))),
    );
    const before = digest((await sim.read()).pos);
    sim.setPointer({ x: 0, y: 0 });
    mode = 'bad';
    await expect(sim.step()).rejects.toThrow(/wrote NaN to the param "count"/);
    mode = 'skip';
    await sim.step(3);
    expect(digest((await sim.read()).pos)).toBe(before);
  });

  test('a bake of null draws nothing; one that fails to compile is dropped', async () => {
    const { bake, layout } = Shoal.simulation;
    const broken = { kernel: tgpu.fn([d.u32])('(i: u32) { layout.$.agit[i] = oops; }').$uses({ layout }) };
    const choose = (context) => {
      if (context.getCpuValue('body') === 'none') return null;
      return context.getCpuValue('body') === 'broken' ? { pipelines: { broken }, program: ['broken'] } : bake(context);
    };
    const sim = await start(
      withFrame(() => {}, choose),
      { props: { body: 'none' } },
    );
    expect(moments(await picture(sim)).mass).toBe(0);
    sim.set({ body: 'dot' });
    expect(moments(await picture(sim)).mass).toBeGreaterThan(0);

    sim.set({ body: 'broken', count: 20 });
    sim.set({ scales: 'red' });
    await expect(sim.step()).rejects.toThrow(/oops/);
    expect(sim.props).toMatchObject({ body: 'dot', count: 300, scales: 'red' });
    expect((await sim.read()).count).toBe(300);
  });
});

test.each([
  ['#8ec5ff', [0x8e / 255, 0xc5 / 255, 1, 1]],
  [' RebeccaPurple ', [0.4, 0.2, 0.6, 1]],
  ['rgb(255 0 0 / 50%)', [1, 0, 0, 0.5]],
  ['hsl(120deg 100% 25%)', [0, 0.5, 0, 1]],
  ['oklch(62.8% 0.2577 29.23)', [1, 0, 0, 1]],
  ['color(display-p3 0 1 0)', [0, 1, 0, 1]],
  ['transparent', [0, 0, 0, 0]],
])('transformColor reads %s', (css, expected) => {
  expectClose(Object.values(transformColor(css)), expected, 2e-3);
});
