import * as short from 'flockwork';
import { createSteering, flowField, grid2d, heightMap, presets } from 'flockwork/game';
import { Object3D, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { countCalls, device, openDevice, start } from '../support/gpu.ts';
import { depthInWalls, maze } from '../support/maze.ts';
import { expectClose, seededRandom } from '../support/numbers.ts';
import { axes, nextFrame, open } from './support.ts';

const LEVEL = '.....#.... .###.#.##. .#...#.#.. .#.###.#.# .#.....#..';
const compiles = async (work) => (await countCalls(device, ['createShaderModule'], work)).createShaderModule;

test('an agent arrives, says so, and rests with a steady heading', async () => {
  const steering = await open({ seed: 1 });
  const handle = { x: 10, y: 20, rot: 0 };
  const agent = steering.spawn2d({
    handle,
    maxSpeed: 140,
    maxForce: 700,
    behaviors: [{ kind: 'arrive', target: { x: 100, y: 140 } }],
  });
  expect([agent.pos, agent.status]).toEqual([{ x: 10, y: 20 }, 'pending']);
  await steering.step(30);
  expectClose([...axes(agent.vel), handle.x, handle.y], [84, 112, ...axes(agent.pos)], 1e-3);
  expect([agent.status, agent.arrived, steering.tick]).toEqual(['active', false, 30]);
  await steering.step(170);
  for (let sample = 0; sample < 3; sample++) {
    await steering.step(100);
    expectClose([...axes(agent.pos), ...axes(agent.vel), handle.rot], [100, 140, 0, 0, Math.atan2(4, 3)], 0.03);
  }
  expect([agent.status, agent.arrived]).toEqual(['arrived', true]);
});

test.each([2, 3] as const)(
  'in %iD every behaviour moves agents as it does in swarm(), with the same defaults',
  { timeout: 400_000 },
  async (dims) => {
    const at = (x: number, y: number, z: number) => (dims === 2 ? { x, y } : { x, y, z });
    const [target, grid] = [
      at(6, 3, 7),
      grid2d({ cols: 5, rows: 5, cell: 2, walkable: (col, row) => col !== 3 || row > 2 }),
    ];
    const ground = heightMap({ cols: 9, rows: 9, cell: 1, height: (x, z) => Math.sin(x) * z * 0.4 });
    const [points, box] = [[at(3, 3, 3), at(5, 1, 4), at(9, 9, 9)], { min: at(1, 1, 1), max: at(5, 6, 7) }];
    const [field, rock] = [grid.flowField(target, { radius: 0.3 }), { pos: at(4, 3, 3), radius: 1 }];
    const force = 'return (input.to - agent.pos) * input.pull;';
    const pairs = [
      ...(['seek', 'flee', 'arrive', 'pursue', 'evade'] as const).map((kind) => [
        { kind, target },
        short[kind](target),
      ]),
      ...(['separate', 'align', 'cohere', 'flock'] as const).map((kind) => [
        { kind, radius: 3 },
        short[kind]({ radius: 3 }),
      ]),
      [
        { kind: 'flock', radius: 4, fov: 3, nearest: 2, weight: 2 },
        short.flock({ radius: 4, fov: 3, nearest: 2, weight: 2 }),
      ],
      [{ kind: 'leader', target, behind: 2 }, short.leader(target, { behind: 2 })],
      [{ kind: 'follow', points }, short.follow(points)],
      [{ kind: 'avoid' }, short.avoid([rock])],
      [{ kind: 'edge', grid, ground }, short.edge({ grid, ground })],
      [{ kind: 'flow', field }, short.flow(field)],
      [
        { kind: 'custom', force, inputs: { to: target, pull: 2 } },
        short.custom(force, { inputs: { to: axes(target), pull: 2 } }),
      ],
      ...(dims === 3
        ? [
            [{ kind: 'terrain', ground }, short.terrain(ground)],
            [{ kind: 'ceiling', height: 5 }, short.ceiling(5)],
          ]
        : []),
    ].filter(([{ kind }]) => dims === 2 || /flock|arrive|follow|avoid|edge|flow|terrain|ceiling/.test(kind));
    const random = seededRandom(dims);
    const starts = Array.from({ length: 8 }, () => ({
      pos: at(1 + random() * 4, 1 + random() * 4, 1 + random() * 4),
      vel: at(random() * 3, random(), random()),
    }));
    const traits = { maxSpeed: 4, mass: 1.5 };

    // All at once and on the same spots, so each list must also keep to its own numbers and its own flock.
    const steering = await open();
    (dims === 2 ? steering.agents2d : steering.agents3d).obstacle(rock);
    const spawn = (behavior) =>
      steering[dims === 2 ? 'flock2d' : 'flock'](
        { ...traits, pos: (n) => starts[n]!.pos, vel: (n) => starts[n]!.vel, behaviors: [behavior] },
        8,
      );
    const flocks = pairs.map(([behavior]) => spawn(behavior));
    const contained = spawn({ kind: 'contain', ...box, margin: 0.5 });
    await steering.step(20);
    for (const [index, [{ kind }, behavior]] of pairs.entries()) {
      const sim = await start(
        short.swarm({
          ...traits,
          count: 1,
          world: Array(dims).fill(10),
          edges: 'open',
          blend: 'priority',
          steer: [behavior],
        }),
      );
      await sim.load({ pos: starts.flatMap(({ pos }) => axes(pos)), vel: starts.flatMap(({ vel }) => axes(vel)) });
      const { vel } = await sim.step(20).then(() => sim.read());
      const gaps = flocks[index]!.flatMap((agent) => axes(agent.vel)).map((value, axis) =>
        Math.abs(value - vel[axis]!),
      );
      expect(Math.max(...gaps), kind).toBeLessThan(2e-3);
      expect(
        Math.max(...starts.flatMap((each) => axes(each.vel)).map((value, axis) => Math.abs(value - vel[axis]!))),
        kind,
      ).toBeGreaterThan(0.1);
    }
    await steering.step(200);
    expect(contained.every(({ pos }) => axes(pos).every((value, axis) => value > 1 && value < 5 + axis))).toBe(true);
  },
);

describe('routes', () => {
  const guardOn = (steering, grid, target, more = {}) =>
    steering.spawn2d({
      pos: { x: 16, y: 16 },
      maxSpeed: 140,
      maxForce: 700,
      behaviors: [{ kind: 'avoid' }, { kind: 'navigate', grid, target, radius: 10, ...more }],
    });

  test('the guard reaches a moving hero without entering a wall', async () => {
    const [steering, grid, hero] = [await open(), maze(LEVEL, 32), { x: 208, y: 16 }];
    const guard = guardOn(steering, grid, () => ({ x: hero.x, y: hero.y }));
    const ghost = guardOn(steering, grid, hero, { solid: false });
    const depths: number[][] = [];
    for (let sample = 0; sample < 130; sample++) {
      [hero.x, hero.y] = [Math.min(208 + sample * 2, 304), 16 + Math.min(Math.max(sample - 48, 0) * 2, 64)];
      await steering.step(5);
      depths.push([depthInWalls(grid, guard.pos, 10), depthInWalls(grid, ghost.pos, 0)]);
    }
    expect(Math.max(...depths.map(([body]) => body!))).toBeLessThan(0.1);
    // By steering alone, its middle stays out too.
    expect(Math.max(...depths.map(([, middle]) => middle!))).toBeLessThan(0);
    expect(guard.status).toBe('arrived');
    expectClose(axes(guard.pos), [304, 80], 0.1);
  });

  test('an unreachable target gives a status, the others carry on, and an opened door is noticed', async () => {
    const [steering, grid] = [await open(), maze('..#.. ..#..', 32)];
    const [shut, free] = [guardOn(steering, grid, { x: 144, y: 16 }), guardOn(steering, grid, { x: 48, y: 48 })];
    const walker = steering.spawn2d({
      pos: { x: 16, y: 16 },
      behaviors: [{ kind: 'flow', field: grid.flowField({ x: 144, y: 16 }) }],
    });
    await steering.step(90);
    expect([shut.status, shut.pos, walker.status, free.status]).toEqual([
      'unreachable',
      { x: 16, y: 16 },
      'unreachable',
      'arrived',
    ]);
    grid.set(2, 1, true);
    await steering.step(20);
    expect(shut.route.at(-1)).toEqual({ x: 144, y: 16 });
    await steering.step(240);
    expect([shut.status, walker.status]).toEqual(['arrived', 'arrived']);
  });

  test('any planner will do, is told the body, is not asked needlessly, and may throw', async () => {
    const steering = await open();
    const asked: unknown[] = [];
    const planner = { path: (from, to, body) => (asked.push([from, to, body]), [{ x: 16, y: 100 }, to]) };
    const guard = guardOn(steering, planner, { x: 100, y: 100 });
    const broken = guardOn(steering, { path: () => JSON.parse('{') }, { x: 100, y: 100 });
    await steering.step(30);
    expect([guard.pos.x, guard.pos.y > 50]).toEqual([16, true]);
    await steering.step(150);
    expect(asked).toEqual([[{ x: 16, y: 16 }, { x: 100, y: 100 }, { radius: 10 }]]);
    expect([guard.status, broken.status, broken.error?.name, steering.errors.length]).toEqual([
      'arrived',
      'unreachable',
      'SyntaxError',
      1,
    ]);
  });

  test('a walker navigates to another agent in 3D, and finds its way again after a teleport', async () => {
    const [steering, grid] = [await open(), maze(LEVEL, 1)];
    const quarry = steering.spawn({ pos: { x: 2.5, y: 9, z: 2.5 } });
    const walker = steering.spawn({
      pos: { x: 0.5, y: 0, z: 0.5 },
      ground: 2,
      maxSpeed: 6,
      behaviors: [{ kind: 'navigate', grid, target: quarry, radius: 0.3 }],
    });
    expectClose(await steering.step(240).then(() => axes(walker.pos)), [2.5, 2, 2.5], 0.01);
    walker.set({ pos: { x: 6.5, y: 0, z: 1.5 } });
    expectClose(await steering.step(240).then(() => axes(walker.pos)), [2.5, 2, 2.5], 0.01);
    expect(walker.status).toBe('arrived');
  });
});

describe('the world', () => {
  test('a repulsor that follows an agent panics those near it, but not the agent; it can be changed and removed', async () => {
    const steering = await open();
    const shark = steering.spawn({ vel: { x: 1, y: 0, z: 0 } });
    const [near, far] = [2, 50].map((z) => steering.spawn({ pos: { x: 0, y: 0, z }, maxSpeed: 1, panicSpeed: 3 }));
    const scare = steering.agents3d.repulsor({ follow: shark, radius: 8, strength: 80 });
    await steering.step();
    // Three quarters of 80, for a tick.
    expectClose(
      [near!, far!, shark].flatMap(({ vel }) => axes(vel)),
      [0, 0, 1, 0, 0, 0, 1, 0, 0],
      1e-4,
    );
    await steering.step(30);
    expect([Math.hypot(...axes(near!.vel)).toFixed(3), near!.panicking, far!.panicking]).toEqual([
      '3.000',
      true,
      false,
    ]);
    scare.remove();
    const lure = steering.agents3d.attractor({ pos: { x: 0, y: 9, z: 50 }, radius: 1, strength: 6 });
    await steering.step(100);
    expect([Math.hypot(...axes(near!.vel)).toFixed(3), near!.panicking]).toEqual(['1.000', false]);
    lure.set({ radius: 18 });
    expectClose(await steering.step().then(() => axes(far!.vel)), [0, 3 / 60, 0], 1e-5);
  });

  test('obstacles are solid, push out who spawns inside, and can move', async () => {
    const steering = await open();
    const wall = steering.agents2d.obstacle({ min: { x: 50, y: -1e3 }, max: { x: 51, y: 1e3 } });
    const behaviors = [{ kind: 'avoid', weight: 0 }] as const;
    const [bullet, stuck] = [
      steering.spawn2d({ vel: { x: 240, y: 0 }, maxSpeed: 240, behaviors }),
      steering.spawn2d({ pos: { x: 50.8, y: 0 }, behaviors }),
    ];
    expectClose(await steering.step(60).then(() => [bullet.pos.x, stuck.pos.x]), [50, 51], 0.01);
    wall.set({ pos: { x: 52, y: 0 }, radius: 5 });
    expectClose(await steering.step().then(() => [bullet.pos.x, stuck.pos.x]), [47, 47], 0.01);
  });

  test('groups say who flocks together', async () => {
    const steering = await open();
    const spawn = (x: number, group?: string, more = []) =>
      steering.spawn2d({ pos: { x, y: 0 }, ...(group && { group }), behaviors: [{ kind: 'cohere' }, ...more] });
    const agents = [spawn(0, 'a'), spawn(5, 'b'), spawn(-5, 'a', [{ kind: 'avoid' }]), spawn(9), spawn(7)];
    await steering.step();
    expect(agents.map(({ vel }) => Math.sign(vel.x))).toEqual([-1, 0, 1, -1, 1]);
  });
});

describe('handles', () => {
  const nose = (object: Object3D) => object.getWorldDirection(new Vector3()).toArray();

  test('an Object3D faces its velocity, within maxPitch and turnRate; a walker pitches with the slope', async () => {
    const steering = await open();
    const [free, level, slow, walker] = Array.from({ length: 4 }, () => new Object3D());
    const vel = { x: 2, y: 2, z: -1 };
    steering.spawn({ handle: free!, vel });
    steering.spawn({ handle: level!, vel, maxPitch: 0.1 });
    const ground = heightMap({ cols: 2, rows: 2, cell: 99, height: (x) => x * 0.75 });
    steering.spawn({ handle: walker!, vel: { x: 4, y: 0, z: 0 }, ground, slopePitch: true });
    steering.spawn({ handle: slow!, turnRate: 1 }).set({ vel: { x: -1, y: 0, z: 0 } });
    await steering.step(30);
    expectClose([...free!.position.toArray(), ...nose(free!)], [1, 1, -0.5, 2 / 3, 2 / 3, -1 / 3], 1e-3);
    expectClose([nose(level!)[1]!, ...nose(slow!)], [Math.sin(0.1), -Math.sin(0.5), 0, Math.cos(0.5)], 1e-3);
    expectClose([...walker!.position.toArray(), ...nose(walker!)], [2, 1.5, 0, 0.8, 0.6, 0], 1e-3);
  });

  test('a flyer banks towards the middle of its turn, by its share of the force', async () => {
    const [steering, handle] = [await open(), new Object3D()];
    const force = 'return -agent.pos * 0.16;';
    steering.spawn({
      handle,
      pos: { x: 10, y: 0, z: 0 },
      vel: { x: 0, y: 0, z: 4 },
      maxForce: 3.2,
      bank: 0.8,
      behaviors: [{ kind: 'custom', force }],
    });
    await steering.step(120);
    const up = new Vector3(0, 1, 0).applyQuaternion(handle.quaternion);
    expect(up.dot(handle.position.clone().normalize())).toBeCloseTo(-Math.sin(0.4), 2);
  });

  test('at 144 frames a second, with poses that arrive unevenly, update moves a handle evenly and makes no buffers', async () => {
    const [steering, handle] = [await open(), { x: 0, y: 0, rot: 0 }];
    steering.spawn2d({ handle, vel: { x: 144, y: 0 }, maxSpeed: 144 });
    await steering.step(0);
    const xs: number[] = [];
    const play = async (frames: number) => {
      for (let frame = 0; frame < frames; frame++) {
        steering.update(1 / 144);
        xs.push(handle.x);
        if (frame % 4 === 3) await nextFrame();
      }
    };
    await play(44);
    expect(await countCalls(device, ['createBuffer'], () => play(100))).toEqual({ createBuffer: 0 });
    expect(steering.tick).toBe(60);
    // A frame's travel is 1, and a tick's is 2.4.
    expectClose(
      xs.slice(44).map((x, index) => x - xs[43 + index]!),
      Array(100).fill(1),
      1e-3,
    );
    expectClose([handle.x], [140], 4);
  });
});

describe('spawning and changing', () => {
  test('a known list compiles nothing, whatever its numbers, targets and options; a prepared one holds no tick', async () => {
    const steering = await open();
    const first = steering.spawn2d({
      behaviors: [{ kind: 'flock' }, { kind: 'seek', target: { x: 9, y: 0 } }, { kind: 'wander' }],
    });
    await steering.step();
    let second;
    const known = async () => {
      const behaviors = [
        { kind: 'flock', radius: 9, fov: 2 },
        { kind: 'seek', target: first, weight: 3 },
        { kind: 'wander', rate: 2 },
      ] as const;
      [second] = steering.flock2d(
        { mass: 2, tickEvery: 3, pos: (index) => ({ x: 99, y: index * 10 }), behaviors },
        1100,
      );
      expect(steering.update(1 / 60)).toBe(1);
      await steering.step(6);
    };
    expect(await compiles(known)).toBe(0);
    expect(second.vel.x).toBeLessThan(0);

    const novel = { behaviors: [{ kind: 'custom', force: 'return Vec(0.0, 1234.5);' }], maxForce: 1e4 } as const;
    expect(await compiles(() => steering.prepare2d(novel))).toBeGreaterThan(0);
    first.set(novel);
    expect(steering.update(1 / 60)).toBe(1);
    first.set({ behaviors: [{ kind: 'separate', nearest: 3 }] });
    expect(steering.update(1 / 60)).toBe(0);
  });

  test('set changes one agent of a flock; removal frees a slot, never an id, and leaves pursuers idle', async () => {
    const steering = await open();
    const [a, b, c] = steering.flock2d({ vel: { x: 60, y: 0 }, pos: (index) => ({ x: 0, y: index }) }, 3);
    await steering.step(60);
    a!.set({ maxSpeed: 30 });
    b!.set({ pos: { x: -5, y: 7 } });
    expect([b!.pos, b!.vel]).toEqual([
      { x: -5, y: 7 },
      { x: 60, y: 0 },
    ]);
    c!.remove();
    const chaser = steering.spawn2d({ behaviors: [{ kind: 'seek', target: c! }] });
    await steering.step(60);
    expectClose(
      [a!, b!, c!, chaser].flatMap(({ pos }) => axes(pos)),
      [90, 0, 55, 7, 60, 2, 0, 0],
      1e-3,
    );
    expect([c!.status, chaser.id, steering.agents2d.count, [...steering.agents2d].length]).toEqual([
      'removed',
      3,
      3,
      3,
    ]);
    expect(() => c!.set({ mass: 2 })).toThrow('Agent 2 was removed');
    for (const agent of steering.agents2d) agent.remove();
    await steering.step(5);
    const late = steering.spawn2d({ vel: { x: 0, y: 60 } });
    expectClose(await steering.step(60).then(() => axes(late.pos)), [0, 60], 1e-3);
  });

  test('a target function may spawn and remove agents', async () => {
    const steering = await open();
    const [victim, other] = steering.flock2d({ vel: { x: 60, y: 0 } }, 2);
    const born = [];
    const target = () => {
      if (steering.tick === 10)
        born.push(victim!.remove(), steering.spawn2d({ pos: { x: 0, y: 5 }, vel: { x: 60, y: 0 } }));
      return null;
    };
    steering.spawn2d({ behaviors: [{ kind: 'seek', target }] });
    await steering.step(20);
    expectClose([...axes(other!.pos), ...axes(born[1].pos)], [20, 0, 9, 5], 1e-3);
  });

  test('each preset moves as its name says, at any scale', async () => {
    const steering = await open();
    const random = seededRandom(2);
    const scatter = (size: number) => () => ({ x: random() * size, y: random() * size });
    const flockOf = (config, size: number) =>
      steering.flock2d({ ...config, pos: scatter(size), vel: () => ({ x: random() - 0.5, y: random() - 0.5 }) }, 24);
    const [fireflies, fish] = [flockOf(presets.firefly(), 1), flockOf(presets.fish(), 1)];
    const [shoal, birds] = [flockOf(presets.shoal({ maxSpeed: 90 }), 90), flockOf(presets.bird(), 6)];
    const hunter = steering.spawn2d(presets.hunter({ target: fish[0]!, pos: { x: 9, y: 9 } }));
    const patrol = steering.spawn2d(
      presets.patrol({
        points: [
          { x: 0, y: 0 },
          { x: 3, y: 0 },
        ],
      }),
    );
    let [nearest, furthest] = [Infinity, 0];
    for (let sample = 0; sample < 40; sample++) {
      await steering.step(10);
      nearest = Math.min(nearest, Math.hypot(hunter.pos.x - fish[0]!.pos.x, hunter.pos.y - fish[0]!.pos.y));
      furthest = Math.max(furthest, patrol.pos.x);
    }
    // The mean cosine between each one's heading and its nearest neighbour's.
    const order = (agents) => {
      const cosines = agents.map(({ pos, vel }) => {
        const gap = (other) => Math.hypot(other.pos.x - pos.x, other.pos.y - pos.y);
        const beside = agents.toSorted((a, b) => gap(a) - gap(b))[1].vel;
        return Math.cos(Math.atan2(vel.y, vel.x) - Math.atan2(beside.y, beside.x));
      });
      return cosines.reduce((total, cosine) => total + cosine) / agents.length;
    };
    expect(Math.min(order(shoal), order(birds))).toBeGreaterThan(0.9);
    expect(Math.max(order(fireflies), order(fish))).toBeLessThan(0.9);
    expect(Math.min(...shoal.map(({ vel }) => Math.hypot(vel.x, vel.y)))).toBeGreaterThan(62.9);
    expect([nearest < 0.6, furthest > 2.7 && furthest < 3.2, patrol.pos.x < furthest]).toEqual([true, true, true]);
    expect(
      presets.fish({ behaviors: [{ kind: 'wander', rate: 9 }, { kind: 'align' }] }).behaviors!.map(({ kind }) => kind),
    ).toEqual(['avoid', 'separate', 'wander', 'align']);
  });
});

describe('bad input', () => {
  test('is refused by name, and changes nothing', async () => {
    const steering = await open();
    const agent = steering.spawn2d({ vel: { x: 60, y: 0 } });
    const field = flowField({ cols: 1, rows: 1, cell: 1, direction: () => null });
    const points = [{ x: 0, y: 0 }];
    for (const [config, message] of [
      [{ behaviors: [{ kind: 'flok' }] }, 'no behaviour "flok". Did you mean "flock"?'],
      [{ behaviors: [{ kind: 'wander', sprad: 1 }] }, 'Did you mean "spread"?'],
      [{ behaviors: [{ kind: 'seek' }] }, "seek's target is undefined"],
      [{ behaviors: [{ kind: 'seek', target: { x: NaN, y: 0 } }] }, "seek's target's x is NaN"],
      [{ behaviors: [{ kind: 'flock', weight: Infinity }] }, "flock's weight is Infinity"],
      [{ behaviors: [{ kind: 'ceiling', height: 1 }] }, '2D agents have no ceiling'],
      [{ behaviors: [{ kind: 'navigate', grid: field, target: agent }] }, 'any object with a path'],
      [
        {
          behaviors: [
            { kind: 'follow', points },
            { kind: 'follow', points },
          ],
        },
        'two routes',
      ],
      [{ behaviors: [short.wander()] }, 'with no kind'],
      [{ mass: 0 }, 'mass is 0'],
      [{ handle: Object.freeze({ x: 1, y: 2, rot: 0 }) }, 'x is read-only'],
      [{ behaviors: [{ kind: 'flock', fov: 120 }] }, 'fov is 120'],
      [{ maxSpeed: NaN, vel: { x: 0, y: 0 } }, 'maxSpeed is NaN'],
      [{ maxSpeed: 1, pos: { x: 1e39, y: 0 } }, "pos's x is"],
      [{ handle: new Object3D() }, 'needs an object with x and y'],
      [{ maxspeed: 1 }, 'Did you mean "maxSpeed"?'],
    ] as [never, string][]) {
      expect(() => steering.spawn2d(config)).toThrow(message);
      expect(() => agent.set(config)).toThrow(message);
    }
    expect(() => steering.flock2d({ pos: (index) => ({ x: 1 / (2 - index), y: 0 }) }, 3)).toThrow('Infinity');
    expect(() => steering.spawn({ id: agent.id })).toThrow('already an agent with the id 0');
    expect(() => steering.flock({}, 1e9)).toThrow('Spawn fewer');
    expect(() => steering.agents2d.repulsor({ follow: agent, radius: -1, strength: 1 })).toThrow(
      "repulsor's radius is -1",
    );
    await steering.step(60);
    expectClose([...axes(agent.pos), steering.agents2d.count, steering.spawn2d({}).id], [60, 0, 1, 1], 1e-3);
    steering.destroy();
    steering.destroy();
    expect(() => steering.update(0)).toThrow('was destroyed');
  });

  test('code that does not compile, or a target that goes bad, stops only its own agents', async () => {
    const steering = await open();
    const typo = { behaviors: [{ kind: 'custom', name: 'gust', force: 'return agent.velocity;' }] } as const;
    const broken = steering.spawn2d({ ...typo, vel: { x: 60, y: 0 } });
    const plain = steering.spawn2d({ behaviors: [{ kind: 'custom', force: () => ({ x: 1, y: 0 }) }] });
    const target = { x: 500, y: 0 };
    const [lost, fine] = [target, { ...target }].map((each) =>
      steering.spawn2d({ behaviors: [{ kind: 'seek', target: each }] }),
    );
    target.x = NaN;
    await steering.step(30);
    expect([broken, plain, lost!, fine!].map(({ status, pos }) => [status, pos.x > 0])).toEqual([
      ['failed', false],
      ['failed', false],
      ['unreachable', false],
      ['active', true],
    ]);
    expect(broken.error!.message).toMatch(/part "gust".*\n.*agent\.velocity/s);
    expect(steering.errors).toEqual([
      broken.error!.message,
      expect.stringContaining("'use gpu'"),
      expect.stringContaining("target's x is NaN"),
    ]);
    await expect(steering.prepare2d(typo)).rejects.toThrow('gust');
    broken.set({ behaviors: [] });
    target.x = 500;
    await steering.step(30);
    expect([broken, lost!].map(({ status, pos }) => [status, pos.x > 0])).toEqual([
      ['active', true],
      ['active', true],
    ]);
  });

  test('a lost device is reported, and so is a destroy during a step', async () => {
    const own = await openDevice();
    const steering = await createSteering(own);
    steering.spawn2d({});
    await steering.step();
    own.destroy();
    await expect(steering.step()).rejects.toThrow('lost its GPU device');
    const other = await open();
    other.spawn2d({});
    const stepping = other.step(1000);
    other.destroy();
    await expect(stepping).rejects.toThrow('was destroyed');
  });
});
