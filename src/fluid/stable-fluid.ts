import { d } from 'typegpu';
import type { PipelineSpec } from '../core/authoring/bake.ts';
import { threadPass, type Host, type Stage } from '../core/authoring/kernel.ts';
import type { Layout } from '../core/authoring/needs.ts';
import { checkChoice, checkKeys, checkNumber } from '../core/check.ts';
import { wgslHelpers } from '../core/parts/code.ts';
import { Scope } from '../core/parts/scope.ts';
import { param } from '../core/parts/value.ts';
import { flowAt, flowNeed } from './flow.ts';
import { projection } from './project.ts';

export interface FluidOptions {
  /** Cells along each side: a power of two from 8 to 1024. Default 256. */
  readonly gridN?: number;
  /** Multigrid cycles per tick. Each removes most of the divergence that is left. Default 1. */
  readonly cycles?: number;
}

/**
 * Stam's stable fluid: advect, stir, confine vorticity, project. Run it before `integrator.advect2d`.
 * Params: cursorX, cursorY, and stirX, stirY, how far the cursor moved this tick, all in canvas units;
 * stirRadius; stirForce; swirl; fade, per second; ambient, the strength of a wandering wind.
 * Needs the buffer `flow`, of vec2f.
 */
export function stableFluid(layout: Layout, options: FluidOptions = {}): PipelineSpec {
  const owner = 'stableFluid';
  checkKeys(owner, 'option', options, ['gridN', 'cycles']);
  const { gridN: side = 256, cycles = 1 } = options;
  checkChoice(`${owner}'s gridN`, side, [8, 16, 32, 64, 128, 256, 512, 1024]);
  checkNumber(`${owner}'s cycles`, cycles, { min: 0, max: 16, integer: true });
  const scope = new Scope(owner, layout, 2);
  scope.require([flowNeed(owner, side)]);
  const read = (...keys: string[]): string =>
    scope.read(keys.length > 1 ? keys.map((key) => param(key)) : param(keys[0]!));

  // Each face is traced back along the flow, then pushed: a drag towards the cursor's velocity near
  // its path, and a wind that is the curl of some slow waves, so that it has no divergence to remove.
  const advect = `${['x', 'y']
    .map(
      (axis) => `
  {
    let uv = (vec2f(cell) + ${axis === 'x' ? 'vec2f(0.0, 0.5)' : 'vec2f(0.5, 0.0)'}) / ${side}.0;
    let carried = flowAt(uv - flowAt(uv) * dt / size) * exp(-${read('fade')} * dt);
    let stroke = ${read('stirX', 'stirY')};
    let fromCursor = uv * size - ${read('cursorX', 'cursorY')};
    let fromPath = fromCursor + stroke * saturate(-dot(fromCursor, stroke) / max(dot(stroke, stroke), 1e-12));
    let radius = max(${read('stirRadius')} * 0.5, 1e-6);
    let grip = exp(-min(dot(fromPath, fromPath) / (radius * radius), 80.0)) * min(length(stroke) / radius, 1.0);
    let stirred = mix(carried, limit(stroke / dt, 3.0) * ${read('stirForce')}, grip * min(${read('stirForce')}, 1.0));
    $.moved[at].${axis} = (stirred + wind(uv * size, $.clock.time) * ${read('ambient')} * dt).${axis} * sign(f32(cell.${axis}));
  }`,
    )
    .join('')}`;
  const curl = `$.spin[at] = (movedAt(cell).y - movedAt(cell - vec2i(1, 0)).y) / h.x - (movedAt(cell).x - movedAt(cell - vec2i(0, 1)).x) / h.y;`;
  // Spin lives on cell corners. The force pushes around its peaks, giving back what the grid smears away.
  const confine = `
  let slope = vec2f(abs(spinAt(cell + vec2i(1, 0))) - abs(spinAt(cell - vec2i(1, 0))), abs(spinAt(cell + vec2i(0, 1))) - abs(spinAt(cell - vec2i(0, 1)))) / h;
  let towards = slope / (length(slope) + 20.0);
  let push = vec2f(towards.y, -towards.x) * spinAt(cell) * ${read('swirl')} * 0.25 * min(h.x, h.y);
  $.flow[at] = limit($.moved[at] + push * dt, 4.0) * sign(vec2f(cell));`;

  const helpers = {
    indexOf: `fn indexOf(cell: vec2i) -> i32 { return dot(clamp(cell, vec2i(), vec2i(${side - 1})), vec2i(1, ${side})); }`,
    movedAt: 'fn movedAt(cell: vec2i) -> vec2f { return $.moved[indexOf(cell)]; }',
    spinAt: 'fn spinAt(cell: vec2i) -> f32 { return $.spin[indexOf(cell)]; }',
    wind: `fn wind(p: vec2f, t: f32) -> vec2f {
  let bent = p + 0.2 * vec2f(wave(0.7 * p.y + 0.031 * t), wave(0.6 * p.x - 0.027 * t));
  return vec2f(0.4, -0.9) * wave(dot(bent, vec2f(0.9, 0.4)) + 0.05 * t + 0.1)
    + vec2f(0.9, 0.45) * wave(dot(bent, vec2f(-0.6, 1.2)) - 0.07 * t + 0.4)
    + vec2f(0.45, -0.5) * wave(dot(bent, vec2f(1.7, 1.5)) + 0.11 * t);
}`,
  };

  function build(host: Host): Stage {
    const resources = {
      moved: host.scratch('moved', () => side * side * 8),
      spin: host.scratch('spin', () => side * side * 4),
    };
    const bindings = {
      moved: { storage: d.arrayOf(d.vec2f), access: 'mutable' },
      spin: { storage: d.arrayOf(d.f32), access: 'mutable' },
    } as const;
    const pass = (name: string, body: string): ReturnType<typeof threadPass> => {
      const code = Object.entries(helpers)
        .filter(([key]) => key === 'indexOf' || body.includes(key))
        .map(([, helper]) => `\n${helper}`)
        .join('');
      const shared = `${scope.beforeSearch.join('\n  ')}
  let cell = vec2i(vec2u(x, y));
  let at = indexOf(cell);
  let size = vec2f($.clock.aspect, 1.0);
  let h = size / ${side}.0;
  let dt = $.clock.dt;`;
      const uses = { ...wgslHelpers(scope), flowAt: flowAt(layout, side) };
      return threadPass(host, 2, shared + body, { name: `fluid ${name}`, layout, code, bindings, uses }, resources);
    };
    const steps = [pass('advect', advect), pass('curl', curl), pass('confine', confine)];
    const project = projection(host, side);
    return {
      run({ recorder }) {
        for (const step of steps) step(recorder, { first: 0, width: side, height: side });
        for (let cycle = 0; cycle < cycles; cycle++) project(recorder);
      },
    };
  }
  return { kernel: { name: 'fluid', layout, needs: scope.needs, build }, phase: 'tick' };
}
