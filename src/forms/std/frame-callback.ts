import type { External } from '../../common/external.ts';
import { checkChoice, checkKeys, checkNumber, show } from '../../common/check.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import type { Recipe } from './bake.ts';
import type { AgentSimConfig, AgentSystem, BakedStep, FrameRequest } from './config.ts';
import { paramWriter } from './params.ts';
import { external } from '../../runtime/externals.ts';

/** Makes the driver that runs the user's frame callback, checks what it asks for, and passes that on as inputs. */
export function frameCallbackDriver(
  name: string,
  config: AgentSimConfig,
  recipe: Recipe,
  countCap: number,
): (context: DriverContext) => Driver {
  return function frameCallback(context) {
    const { inputs, frame, program } = context;
    const params = paramWriter(name, config.params, context);
    const externals = new Map<string, External>();
    const passes = program.steps.flatMap((step) => step.passes);
    const used = (config.externalKeys ?? []).filter((key) =>
      passes.some(
        (pass) => 'resources' in pass && pass.resources.some((each) => each.kind === 'external' && each.key === key),
      ),
    );
    const usualNames = recipe.program.map((step) => step.name);
    const countName = `${name}'s count`;
    let request: FrameRequest | undefined;
    let callback: ReturnType<AgentSimConfig['frame']> | undefined;

    const sys: AgentSystem = {
      countCap,
      pipelines: recipe.pipelines,
      resolveCount: (raw, min = 16) => Math.min(Math.max(Math.round(checkNumber(countName, raw)), min), countCap),
      writeParams: params.check,
      bindExternal(key, resource) {
        if (externals.get(key) === resource && resource) return;
        checkChoice(`The key given to ${name}'s bindExternal`, key, config.externalKeys ?? []);
        if (typeof resource !== 'object' || resource === null) {
          throw new TypeError(
            `${name} bound ${show(resource)} to "${key}". Give a buffer, a texture, a sampler or a typed array.`,
          );
        }
        externals.set(key, resource);
      },
      frame(asked) {
        checkKeys('sys.frame', 'option', asked, FRAME_OPTIONS);
        checkNumber(countName, asked.count, WHOLE);
        if (asked.reseed !== undefined && !Number.isFinite(asked.reseed)) checkNumber(`${name}'s reseed`, asked.reseed);
        if (asked.grid) for (const side of asked.grid) checkNumber(`A side of ${name}'s grid`, side, WHOLE);
        request = asked;
        return recipe.program;
      },
      remember(key, initial) {
        if (!callback)
          throw new Error('Call sys.remember inside the per-tick function: a respawn replaces what it returns.');
        return frame.remember(key, initial);
      },
    };

    function start(): NonNullable<typeof callback> {
      for (const [key, resource] of Object.entries(recipe.bindNow)) sys.bindExternal(key, resource);
      const given = config.frame(sys, context.props, recipe.setup);
      if (typeof given === 'function') return given;
      throw new TypeError(`${name}'s frame must return the function to call each tick.`);
    }

    function checkSteps(steps: readonly BakedStep[]): FrameRequest {
      const known =
        steps === recipe.program ||
        (Array.isArray(steps) && steps.every((step) => recipe.pipelines[step?.name] === step));
      if (!request || !known)
        throw new TypeError(`${name}'s per-tick function must return sys.frame({ count }), or null to skip the tick.`);
      if (!params.isWritten())
        throw new Error(`${name}'s frame has not called sys.writeParams, so its kernels have nothing to read.`);
      const gridded = !request.grid && steps.find(isOnGrid);
      if (gridded) throw new TypeError(`${name}'s step "${gridded.name}" runs on a grid. Give one to sys.frame.`);
      return request;
    }
    const isUnbound = (key: string): boolean => !externals.has(key);
    const bind = (resource: External, key: string): void => external(context, key).bind(resource);

    return {
      run() {
        callback ??= start();
        request = undefined;
        frame.steps = null;
        const { dt, tick, size, pointer, previousPointer } = frame;
        const steps = callback({ dt, tick, size, pointer, previousPointer });
        if (steps === null || used.some(isUnbound)) return;
        const { count, reseed = 0, grid } = checkSteps(steps);
        const seed = params.apply();
        externals.forEach(bind);
        inputs.set('frame.count', Math.min(count, recipe.maxAgents));
        inputs.set('frame.reseed', reseed);
        inputs.set('frame.seed', seed ?? reseed);
        inputs.set('frame.gridWidth', grid?.[0] ?? 0);
        inputs.set('frame.gridHeight', grid?.[1] ?? 0);
        frame.steps = steps === recipe.program ? usualNames : steps.map((step) => step.name);
      },
    };
  };
}

const FRAME_OPTIONS = ['count', 'reseed', 'grid'];
const WHOLE = { min: 0, integer: true };
const isOnGrid = (step: BakedStep): boolean => step.threads === 'grid';
