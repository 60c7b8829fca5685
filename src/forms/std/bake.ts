import { isTgpuFn } from 'typegpu';
import { checkChoice, checkKeys, checkNumber, show } from '../../common/check.ts';
import type { Size } from '../../common/frame.ts';
import type { PropContext } from '../../common/props.ts';
import type { Kernel, ThreadFunction } from '../../compiler/kernel.ts';
import { arrayOf, type Layout, type Need } from '../../compiler/layout.ts';
import { threadPass } from '../../compiler/passes.ts';
import { PHASES, THREADS, type PipelineSpec } from '../../compiler/pipeline-spec.ts';
import type { External } from '../../common/external.ts';
import type { AgentSimConfig, BakedStep } from './config.ts';

/** A bake that has been checked against its layout. It needs no device. */
export interface Recipe {
  readonly pipelines: Readonly<Record<string, BakedStep>>;
  readonly program: readonly BakedStep[];
  readonly init: BakedStep | undefined;

  readonly outputSize: Size | 'canvas';
  readonly maxAgents: number;
  readonly bindNow: Readonly<Record<string, External>>;
  readonly setup: unknown;
}

export function bake(owner: string, config: AgentSimConfig, context: PropContext): Recipe | null {
  const baked = config.bake(context);
  if (baked === null) return null;
  checkKeys(`${owner}'s bake`, 'result', baked, ['pipelines', 'program', 'initStep', 'outputSize', 'bindNow', 'setup']);
  const names = Object.keys(baked.pipelines);
  const order = baked.program.map((name) => checkChoice(`A step of ${owner}'s program`, name, names));
  if (baked.initStep !== undefined) checkChoice(`${owner}'s initStep`, baked.initStep, names);

  const pipelines: Record<string, BakedStep> = {};
  let phase: BakedStep['phase'] = 'tick';
  for (const name of new Set([...order, ...names])) {
    pipelines[name] = toStep(owner, config, name, baked.pipelines[name]!, order.includes(name) ? phase : 'tick');
    phase = pipelines[name].phase;
  }

  checkOrder(
    owner,
    order.map((name) => pipelines[name]!),
    Object.values(pipelines),
    baked.initStep,
  );

  const needs = Object.values(pipelines).flatMap((step) => step.kernel.needs);

  checkGrids(owner, Object.values(pipelines));
  const outputSize = baked.outputSize ?? config.output.size ?? 'canvas';
  checkPicture(owner, config, outputSize, Object.values(pipelines));
  return {
    pipelines,
    program: order.map((name) => pipelines[name]!),
    init: baked.initStep === undefined ? undefined : pipelines[baked.initStep],
    outputSize,
    maxAgents: agentLimit(owner, config, needs),
    bindNow: baked.bindNow ?? {},
    setup: baked.setup,
  };
}

function toStep(
  owner: string,
  config: AgentSimConfig,
  name: string,
  spec: PipelineSpec,
  phase: BakedStep['phase'],
): BakedStep {
  const what = `${owner}'s pipeline "${name}"`;
  if (!spec?.kernel) throw new TypeError(`${what} has no kernel. Give it as { kernel, threads }.`);
  checkKeys(what, 'option', spec, ['kernel', 'threads', 'size', 'phase']);
  const given = spec.kernel;
  const kernel = isTgpuFn(given) ? functionKernel(name, config.layout, given as ThreadFunction) : (given as Kernel);
  if (typeof kernel.passes !== 'function') {
    throw new TypeError(`The kernel of ${what} is ${show(kernel)}. Give an integrator, a spawn or a tgpu.fn.`);
  }
  if (kernel.layout !== config.layout) {
    throw new TypeError(`${what} was made for another layout. Give ${kernel.name} the layout that agentSim has.`);
  }
  const threads = checkChoice(`"threads" of ${what}`, spec.threads ?? 'agents', THREADS);
  const [width, height = 1] = [spec.size ?? []].flat();
  if (threads === 'fixed')
    for (const side of [width, height]) checkNumber(`"size" of ${what}`, side, { min: 0, integer: true });
  const size: Size = [width ?? 0, height];
  return { name, kernel, threads, size, phase: checkChoice(`"phase" of ${what}`, spec.phase ?? phase, PHASES) };
}

function functionKernel(name: string, layout: Layout, run: ThreadFunction): Kernel {
  const axes = run.shell.argTypes.length;
  if (axes !== 1 && axes !== 2) {
    throw new TypeError(`The kernel "${name}" must take a thread's index, or its x and y: tgpu.fn([d.u32]).`);
  }
  const pass = threadPass(axes, axes === 1 ? 'run(index);' : 'run(x, y);', {
    name,
    layout,
    uses: { run },
    userCode: [],
  });
  return { name, layout, needs: [], passes: (threads) => [pass(threads)] };
}

/** Each of these mistakes would otherwise give a blank or frozen canvas, and no error. */
function checkOrder(
  owner: string,
  program: readonly BakedStep[],
  all: readonly BakedStep[],
  initStep: string | undefined,
): void {
  const spawn =
    program.find(({ kernel }) => kernel.role === 'spawn') ??
    (initStep ? undefined : all.find(({ kernel }) => kernel.role === 'spawn'));
  if (spawn)
    throw new TypeError(
      `${owner}'s step "${spawn.name}" spawns agents. Give it as \`initStep\`, and leave it out of the program.`,
    );
  const late = program.find(({ kernel, phase }) => kernel.role === 'move' && phase === 'draw');
  if (late)
    throw new TypeError(
      `${owner}'s step "${late.name}" moves agents, but comes after the drawing begins. Put it before the splat.`,
    );
  const roles = program.map(({ kernel }) => kernel.role);
  // A kernel of the user's own may stand in for either half of a renderer.
  const drawsByHand = program.some(({ kernel, phase }) => !kernel.role && phase === 'draw');
  const [splat, resolve] = [roles.lastIndexOf('splat'), roles.lastIndexOf('resolve')];
  if (drawsByHand || (splat < 0 && resolve < 0) || (splat >= 0 && resolve > splat)) return;
  throw new TypeError(`${owner}'s program must list its renderer's splat, and then its resolve.`);
}

/** Steps that share a grid must agree on its size, or one would index past its end. */
function checkGrids(owner: string, steps: readonly BakedStep[]): void {
  const grids = steps.flatMap(({ name, kernel }) =>
    kernel.needs.flatMap(({ kind, key, length }) => (kind === 'cells' && length ? { name, key, length } : [])),
  );
  for (const grid of grids) {
    const other = grids.find(({ key, length }) => key === grid.key && length !== grid.length);
    if (other) {
      throw new RangeError(
        `${owner}'s step "${grid.name}" takes "${grid.key}" to have ${show(grid.length)} cells, and "${other.name}" ${show(other.length)}. Give both the same grid size.`,
      );
    }
  }
}

function checkPicture(owner: string, config: AgentSimConfig, size: Size | 'canvas', steps: readonly BakedStep[]): void {
  if (size !== 'canvas') {
    for (const axis of [0, 1]) checkNumber(`A side of ${owner}'s output size`, size[axis], { min: 1, integer: true });
  }
  const output = size === 'canvas' ? "'canvas'" : size.join('×');
  for (const { kernel, threads, size: res } of steps) {
    if (threads === 'pixels' && res[0] > 0 && res.join('×') !== output) {
      throw new RangeError(
        `${kernel.name} has a res of ${res.join('×')}, but ${owner}'s output size is ${output}. Make them agree.`,
      );
    }
    for (const { kind, key } of kernel.needs) {
      const length = kind === 'pixels' ? arrayOf(config.layout, key)?.elementCount : 0;
      if (length && (size === 'canvas' || length < size[0] * size[1])) {
        throw new RangeError(
          `${kernel.name} needs one element of "${key}" per pixel of an output of ${output}, but it has ${show(length)}. Leave its length out, and it is sized for you.`,
        );
      }
    }
  }
}

function agentLimit(owner: string, { layout, maxAgents }: AgentSimConfig, needs: readonly Need[]): number {
  let limit = maxAgents ?? Infinity;
  for (const { kind, key } of needs) {
    const length = kind === 'column' ? arrayOf(layout, key)?.elementCount : 0;
    if (length && maxAgents !== undefined && length < maxAgents) {
      throw new RangeError(
        `${owner}'s maxAgents is ${show(maxAgents)}, but the buffer "${key}" holds ${show(length)}. Raise its length or leave it out.`,
      );
    }
    limit = Math.min(limit, length || Infinity);
  }
  return limit;
}
