import { createSim, links, ribbons, sprites, swarm, type Look } from 'flockwork';
import { contenderFor, createScreen } from '../flock.ts';
import { ASPECT, SIZE, standardLoad, type Load } from '../load.ts';
import { atMost, grouped, type Bench, type Target } from '../report.ts';
import { inTurns, type Contender } from '../timing.ts';

const BUDGET_MS = 20_000;
const SPRITE_PIXELS = 8;
function ellipse(narrowing: number): { width: number; height: number; data: Uint8ClampedArray } {
  const data = new Uint8ClampedArray(32 * 32 * 4);
  for (let at = 0; at < 32 * 32; at++) {
    const [x, y] = [at % 32, at >> 5];
    data.set([90 + 4 * x, 200, 60, Math.hypot(x - 15.5, (y - 15.5) * narrowing) < 15 ? 255 : 0], at * 4);
  }
  return { width: 32, height: 32, data };
}
/** flockwork trims a sprite to its ink, which saves nothing on one that fills its frame. */
const IMAGES = { leaves: ellipse(2), discs: ellipse(1) };

/** Agents that fly straight on, and wrap. */
async function drifting(device: GPUDevice, { count, pos, vel }: Load, look: Look, screen: GPUTexture, ticks = 0) {
  const Drift = swarm({ count, edges: 'wrap', maxSpeed: 9, cruiseFloor: 0, agitation: false, look });
  const sim = await createSim(device, Drift, { size: SIZE, target: { format: screen.format, texture: () => screen } });
  await sim.load({ pos, vel });
  const contender = await contenderFor(sim);
  return { ...contender, reset: () => contender.reset().then(() => sim.step(ticks)) };
}

/** The same in three.js at its fastest: a compute kernel, one instanced sprite, and no depth or colour conversion. */
async function threeSprites(
  device: GPUDevice,
  { count, pos, vel }: Load,
  image: typeof IMAGES.discs,
  screen: GPUTexture,
): Promise<Contender> {
  const context = { configure() {}, getCurrentTexture: () => screen };
  const canvas = { width: SIZE[0], height: SIZE[1], style: {}, getContext: () => context };

  const [three, { atan, Fn, fract, instancedArray, instanceIndex, vec2, vec3 }] = await Promise.all([
    import('three/webgpu'),
    import('three/tsl'),
  ]);
  const renderer = new three.WebGPURenderer({ device, canvas: canvas as never, depth: false });
  renderer.outputColorSpace = three.LinearSRGBColorSpace;
  await renderer.init();
  const rows = new Float32Array(count * 4).map((_, at) => (at & 2 ? vel : pos)[(at >> 2) * 2 + (at & 1)]!);
  const agents = instancedArray(rows, 'vec4');
  const fly = Fn(() => {
    // oxlint-disable-next-line typescript/no-unsafe-class-instance-assignment -- three.js types its nodes as proxies.
    const [agent, sides] = [agents.element(instanceIndex), vec2(ASPECT, 1)];
    agent.xy.assign(fract(agent.xy.add(agent.zw.div(60)).div(sides)).mul(sides));
  })().compute(count);

  const map = new three.DataTexture(image.data, image.width, image.height);
  Object.assign(map, { minFilter: three.LinearMipmapLinearFilter, magFilter: three.LinearFilter });
  Object.assign(map, { generateMipmaps: true, needsUpdate: true });
  const material = new three.SpriteNodeMaterial({ map, depthTest: false, depthWrite: false });
  const agent = agents.toAttribute();
  material.positionNode = vec3(agent.xy, 0);
  material.rotationNode = atan(agent.w, agent.z);
  material.scaleNode = vec2(SPRITE_PIXELS / SIZE[1]);
  const scene = new three.Scene().add(Object.assign(new three.Sprite(material), { count, frustumCulled: false }));
  const camera = new three.OrthographicCamera(0, ASPECT, 1, 0, -1, 1);

  function run(ticks: number, draw: boolean) {
    for (let tick = 0; tick < ticks; tick++) {
      void renderer.compute(fly);
      if (draw) renderer.render(scene, camera);
    }
    return device.queue.onSubmittedWorkDone();
  }
  return {
    ticks: (ticks) => run(ticks, false),
    frames: (frames) => run(frames, true),
    reset: () => run(0, false),
    destroy: () => material.dispose(),
  };
}

/** Adds a row for each contender, and gives their frames' times. */
async function compare(bench: Bench, rows: readonly { name: string; library: string }[], contenders: Contender[]) {
  const ticks = await inTurns(contenders, 'ticks', bench.now, 1000);
  const frames = await inTurns(contenders, 'frames', bench.now, BUDGET_MS);
  rows.forEach((row, index) => bench.add({ ...row, tickMs: ticks[index]!, frameMs: frames[index]! }));
  for (const contender of contenders) contender.destroy();
  return frames;
}

export async function besideThree(bench: Bench): Promise<Target[]> {
  const [load, screen] = [
    standardLoad(100_000),
    createScreen(bench.device, SIZE, navigator.gpu.getPreferredCanvasFormat()),
  ];
  const targets: Target[] = [];
  for (const [key, image] of Object.entries(IMAGES)) {
    const name = `${grouped(load.count)} ${key}`;
    const [ours, theirs] = await compare(
      bench,
      ['flockwork', 'three.js'].map((library) => ({ name, library })),
      [
        await drifting(bench.device, load, sprites({ image, size: `${SPRITE_PIXELS}px` }), screen),
        await threeSprites(bench.device, load, image, screen),
      ],
    );
    targets.push(atMost(`${name}: frame, times three.js`, ours! / theirs!, 1));
  }
  screen.destroy();
  return targets;
}

/** Each agent draws as many lines at either count. */
export async function lines(bench: Bench): Promise<Target[]> {
  const screen = createScreen(bench.device);
  const targets: Target[] = [];
  for (const [layer, least] of [
    [links(), 3000],
    [ribbons({ size: '1px', length: 0.25 }), 500],
  ] as const) {
    const counts = [least, least * 10].map((count) => count * (bench.quick ? 1 : 5));
    const contenders = [];
    for (const count of counts) {
      const load = { ...standardLoad(count), vel: new Float32Array(2 * count).fill(0.1) };
      contenders.push(await drifting(bench.device, load, layer, screen, 15));
    }
    const rows = counts.map((count) => ({ name: `${grouped(count)} with ${layer.name}`, library: 'flockwork' }));
    const [few, many] = await compare(bench, rows, contenders);
    targets.push(atMost(`10× the agents with ${layer.name}: times the frame`, many! / few!, 11));
  }
  screen.destroy();
  return targets;
}
