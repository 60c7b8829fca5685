import {
  agents,
  colorSpaceOptions,
  d,
  defineShader,
  makeCpuValueGetter,
  readAgentFrame,
  resolveRenderRes,
  sim,
  SIZE_REF_RES,
  tgpu,
  transformColor,
  transformColorSpace,
} from 'flockwork/std';

// A definition in the style of the `shaders` package: fixed lengths, a fixed square output, named
// kernels, and everything reached through the `sim.agents` and `agents` namespaces.
const { agentSim, force, integrator, renderAgents } = sim.agents;

export const CAPACITY = 600;
export const SIDE = resolveRenderRes({ desktop: 96, mobile: 48 });

const numbers = <Key extends string>(...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, d.f32])) as Record<Key, d.F32>;
const ShoalParams = d.struct({
  ...numbers(
    'count',
    'seed',
    'dt',
    'aspect',
    'domainX',
    'maxSpeed',
    'maxForce',
    'margin',
    'turnForce',
    'bodyR',
    'trails',
  ),
  ...numbers('perceptionSq', 'sepRadiusSq', 'sepW', 'aliW', 'cohW'),
  ...numbers('cursorX', 'cursorY', 'cursorMode', 'cursorRadius', 'cursorRadiusSq', 'cursorForce'),
  colA: d.vec4f,
  colB: d.vec4f,
});

const tank = tgpu.bindGroupLayout({
  params: { uniform: ShoalParams },
  canvas: { storageTexture: d.textureStorage2d('rgba16float', 'write-only') },
  trailBuf: { storage: d.arrayOf(d.vec4f, SIDE ** 2), access: 'mutable' },
  accumS: { storage: d.arrayOf(d.atomic(d.u32), SIDE ** 2), access: 'mutable' },
  accumE: { storage: d.arrayOf(d.atomic(d.u32), SIDE ** 2), access: 'mutable' },
  agit: { storage: d.arrayOf(d.f32, CAPACITY), access: 'mutable' },
  agents: { storage: d.arrayOf(d.vec4f, CAPACITY), access: 'mutable' },
});

const hatch = agents.makeClusterFormationInit(tank, 'hatch');
const swim = integrator.steering2d(tank, {
  name: 'swim',
  forces: [force.wallTurn(tank), force.flocking(tank, { maxAgents: CAPACITY }), force.cursorSteer(tank)],
  wallRestitution: 0.5,
  cruiseFloor: 0.3,
  agitation: { rest: 1, gain: 0.5, cool: 2 },
});

export const Shoal = defineShader({
  name: 'Shoal',
  usesPointer: true,
  props: {
    count: { default: 300 },
    seed: { default: 0 },
    scales: { default: 'silver', transform: transformColor },
    blend: {
      default: 'hsv',
      transform: transformColorSpace,
      compileTime: true,
      ui: { type: 'select', options: colorSpaceOptions },
    },
    body: { default: 'streak', compileTime: true, ui: { type: 'select', options: agents.orientedShapeOptions } },
  },
  ...agentSim<typeof ShoalParams>({
    layout: tank,
    params: ShoalParams,
    maxAgents: CAPACITY,
    countCap: { desktop: CAPACITY, mobile: 100 },
    output: { key: 'canvas', name: 'water', size: [SIDE, SIDE], format: 'rgba16float' },
    fragment: { output: 'water', fallback: 'transparent' },
    bake({ getCpuValue }) {
      const { splat, resolve } = renderAgents.orientedWorld(tank, {
        names: { splat: 'stamp', resolve: 'develop' },
        shape: getCpuValue('body') as string,
        ramp: { colorSpace: getCpuValue('blend') as number, trails: 'on' },
        res: SIDE,
        splatRCap: 8,
        heading: 'velocity',
        agitation: 'buffer',
        comet: true,
      });
      const pipelines = {
        splat,
        resolve,
        swim: { kernel: swim, threads: 'agents' },
        hatch: { kernel: hatch, threads: 'max' },
      } as const;
      return { pipelines, initStep: 'hatch', program: ['swim', 'splat', 'resolve'] };
    },
    frame(sys, { getCpuValue }) {
      const number = makeCpuValueGetter(getCpuValue);
      return (frameParams) => {
        const { dt, aspect, pointerX, pointerY } = readAgentFrame(frameParams);
        const tint = getCpuValue('scales') as { x: number; y: number; z: number; w: number };
        const [count, seed] = [sys.resolveCount(number('count', 300)), number('seed', 0)];
        sys.writeParams({
          ...{ count, seed, dt, aspect, domainX: aspect, maxSpeed: 0.3, maxForce: 1, margin: 0.1, turnForce: 0.8 },
          ...{ perceptionSq: 0.01, sepRadiusSq: 0.002, sepW: 1.5, aliW: 1, cohW: 0.8 },
          ...{
            cursorX: pointerX * aspect,
            cursorY: pointerY,
            cursorMode: 2,
            cursorRadius: 0.3,
            cursorRadiusSq: 0.09,
            cursorForce: 5,
          },
          ...{
            bodyR: 12 / SIZE_REF_RES,
            trails: 0.5,
            colA: d.vec4f(tint.x, tint.y, tint.z, tint.w),
            colB: d.vec4f(1, 0.5, 0, 1),
          },
        });
        return sys.frame({ count, reseed: seed });
      };
    },
  }),
});
