import { d } from 'typegpu';
import type { PipelineSpec } from '../core/authoring/bake.ts';
import type { Layout, Need } from '../core/authoring/needs.ts';
import { checkChoice, checkNumber } from '../core/check.ts';
import { agentKernel } from '../core/motion/agent-kernel.ts';
import type { StateFormat } from '../core/motion/state.ts';
import type { Scope } from '../core/parts/scope.ts';
import { float, param, type Value } from '../core/parts/value.ts';
import { AGENT_SHAPES, GLOW_REACH, shapeCode, type AgentShape } from './shapes.ts';
import { tileNotes } from './tiles.ts';

/** Fixed-point steps in one unit of energy. A pixel's alpha is 1 − exp(−1.6 × energy). */
export const STEPS_PER_ENERGY = 255;
export const ALPHA_PER_ENERGY = 1.6;
/** Sums stop here, far past the point where a pixel is opaque. */
export const SUM_LIMIT = 2 ** 30;
/** The rate at which `trails` is the share of alpha kept. */
export const TRAIL_RATE = 60;

/** Hard edges fade over this many texels each way. */
const EDGE = 0.75;
/** A body under this area, in texels, is shared among the four nearest and has no shape. */
const SPECK_AREA = 1.25;
/** A trail is drawn back to the previous frame, but no further than this many seconds or texels. */
const MAX_SWEEP = { seconds: 1 / 15, texels: 48 };

/** The two steps of a drawing, for `bake` to list in this order. */
export interface Renderer {
  readonly splat: PipelineSpec;
  readonly resolve: PipelineSpec;
}

export interface RendererOptions {
  /** Any string is taken, since it often comes from a prop; a wrong one is refused. */
  readonly shape?: AgentShape | (string & {});
  readonly names?: { readonly splat?: string; readonly resolve?: string };
  /** @internal A premultiplied colour to show under the agents, which may read the pixel's `place` in canvas units. */
  readonly under?: Value<d.v4f> | undefined;
}

/** Where and how one agent is drawn, as WGSL expressions. Lengths are in canvas heights. */
export interface Stamp {
  /** Statements that the expressions rely on. */
  readonly setup?: string;
  readonly center: string;
  readonly radius: string;
  /** Of length 1. Default: to the right. */
  readonly heading?: string;
  /** Scales its length and not its width. Default 1. */
  readonly length?: string;
  /** Default 1. At 0 nothing is drawn. */
  readonly brightness?: string;
  /** From 0 (the shape as it is) to 1 (a glow). Default 0. */
  readonly softness?: string;
  /** A streak of fading trail back along the heading: the speed, and the share of alpha kept per 1/60 s. */
  readonly trail?: { readonly speed: string; readonly kept: string } | undefined;
  /** In two passes, nearer bodies hide farther ones: the first marks the nearest at each texel, and the second heeds it. */
  readonly occlusion?: { readonly key: string; readonly pass: 'mark' | 'heed'; readonly height: string };
  /** For each buffer, the share of the stamp's energy that is added to it: 0 to 1. */
  readonly sums: Readonly<Record<string, string>>;
}

export interface SplatOptions {
  readonly owner: string;
  readonly name: string;
  readonly layout: Layout;
  readonly state: StateFormat;
  readonly shape: AgentShape;
  readonly comet?: boolean | undefined;
  /** The largest body radius, in texels. */
  readonly radiusCap: number;
}

/** WGSL that takes a flat world's units to the canvas's. Optional params: viewScale, viewX, viewY. */
export function flatView(scope: Scope): { readonly scale: string; place(point: string): string } {
  const scale = scope.read(param('viewScale', { default: 1 }));
  const shift = scope.read([param('viewX', { default: 0 }), param('viewY', { default: 0 })]);
  return { scale, place: (point) => `${point} * ${scale} + ${shift}` };
}

export function sumBuffer(key: string): Need {
  return { kind: 'pixels', key, type: d.atomic(d.u32), writes: true };
}

/**
 * The skeleton of every renderer: pose, footprint, integer adds. What is added is optical depth,
 * −ln(1 − opacity), so the sum stacks bodies as "over" would, in any order, with true anti-aliasing.
 */
export function splat(options: SplatOptions, stampOf: (scope: Scope) => Stamp): PipelineSpec {
  const { owner, comet = false } = options;
  const shape = checkChoice(`${owner}'s shape`, options.shape, AGENT_SHAPES);
  const radiusCap = checkNumber(`${owner}'s largest radius`, options.radiusCap, { min: 0.5, max: 128 });
  const kernel = agentKernel({ ...options, role: 'splat' }, (scope) => {
    const stamp = stampOf(scope);
    const keys = Object.keys(stamp.sums);
    scope.require([...keys, ...(stamp.occlusion ? [stamp.occlusion.key] : [])].map(sumBuffer));
    if (keys.includes('accumE')) scope.attachments.set('tiles', tileNotes);
    const { heading = 'vec2f(1.0, 0.0)', brightness = '1.0', softness = '0.0', trail } = stamp;
    return {
      declarations: shapeCode(shape, comet) + depositCode(keys, stamp.occlusion) + footprintCode(trail !== undefined),
      body: `${stamp.setup ?? ''}
  let texelsPerUnit = vec2f($.clock.pixels) / vec2f($.clock.aspect, 1.0);
  let coarsest = min(texelsPerUnit.x, texelsPerUnit.y);
  var body: Body;
  body.center = ${stamp.center};
  body.heading = ${heading};
  body.radius = min(${stamp.radius}, ${float(radiusCap)} / coarsest);
  body.length = ${stamp.length ?? '1.0'};
  body.height = ${stamp.occlusion?.height ?? '0.0'};
  body.brightness = ${brightness};
  body.softness = saturate(${softness});
  body.shares = array(${Object.values(stamp.sums)
    .map((share) => `saturate(f32(${share}))`)
    .join(', ')});
  // Rounding up or down by agent keeps the sum of many faint bodies unbiased.
  body.dither = f32((slot * 0x9e3779b9u + 0x80000000u) >> 9u) * 0x1p-23f * 0.99;
  ${
    trail
      ? `let keptPerFrame = min(${trail.kept}, 1.0);
  if (keptPerFrame > 0.0) {
    body.sweep = min(${trail.speed} * min($.clock.sinceDrawn, ${float(MAX_SWEEP.seconds)}), ${float(MAX_SWEEP.texels)} / coarsest);
    body.fade = log(keptPerFrame) * ${float(TRAIL_RATE)} / max(${trail.speed}, 1e-9);
  }`
      : ''
  }
  if (body.radius > 0.0 && body.brightness > 0.0) { drawBody(body, texelsPerUnit); }`,
    };
  });
  return { kernel, threads: 'agents', phase: 'draw' };
}

/**
 * Watching for overflow means waiting for each atomic's result, so it is done only by agents bright
 * and numerous enough to matter. The others together add at most 2^31, and all watched adds are
 * pulled back to 2^30: nothing wraps, and the resolve sees the same clamped sum in any order.
 */
function depositCode(keys: readonly string[], occlusion: Stamp['occlusion']): string {
  const adds = keys.map(
    (key, index) => `let steps${index} = u32(steps * body.shares[${index}] + body.dither);
  if (steps${index} > 0u) {
    if (!watched) { atomicAdd(&$.${key}[at], steps${index}); }
    else if (atomicAdd(&$.${key}[at], steps${index}) >= ${SUM_LIMIT}u) { atomicMin(&$.${key}[at], ${SUM_LIMIT}u); }
  }`,
  );
  return `
struct Body {
  center: vec2f, heading: vec2f, radius: f32, brightness: f32, softness: f32, dither: f32,
  length: f32, height: f32, sweep: f32, fade: f32, shares: array<f32, ${keys.length}>,
}

fn deposit(body: Body, texel: vec2i, opacity: f32) {
  let boost = clamp(body.brightness, 1.0, 4.0);
  let depth = -log(1.0 - min(opacity * min(body.brightness, 1.0), 0.9817)) * boost;
  var steps = depth * ${float(STEPS_PER_ENERGY / ALPHA_PER_ENERGY)};
  let watched = f32($.clock.count) * boost * ${float(2.51 * STEPS_PER_ENERGY)} > ${float(2 ** 31)} / (1.0 + 2.0 * sign(body.sweep));
  let at = u32(texel.y) * $.clock.pixels.x + u32(texel.x);
  ${occlusion ? occlusionCode(occlusion) : ''}
  ${keys.includes('accumE') ? 'noteTile(vec2u(texel));' : ''}
  ${adds.join('\n  ')}
}`;
}

/** A mark is a height from −4 to 4 in 22 bits, then an opacity in 8, so that the largest is the nearest. */
function occlusionCode({ key, pass }: NonNullable<Stamp['occlusion']>): string {
  const cover = 'opacity * min(body.brightness, 1.0)';
  if (pass === 'mark') {
    return `if (${cover} > 0.25) {
    atomicMax(&$.${key}[at], (u32(clamp(body.height + 4.0, 0.0, 7.99) * 0x1p19f) << 8u) | u32(min(${cover}, 1.0) * 255.0));
  }`;
  }
  return `let nearest = atomicLoad(&$.${key}[at]);
  let behind = f32(nearest >> 8u) * 0x1p-19f - 4.0 - body.height;
  let showing = 1.0 - f32(nearest & 255u) / 255.0;
  steps *= mix(1.0, showing * sqrt(showing), smoothstep(0.001, 0.02, behind));`;
}

function footprintCode(swept: boolean): string {
  return `
fn drawSpeck(body: Body, center: vec2f, amount: f32) {
  let corner = floor(center - 0.5);
  let within = center - 0.5 - corner;
  for (var i = 0; i < 4; i++) {
    let side = vec2i(i & 1, i >> 1u);
    let share = select(1.0 - within, within, side == vec2i(1));
    let texel = vec2i(corner) + side;
    if (all(vec2u(texel) < $.clock.pixels)) { deposit(body, texel, amount * share.x * share.y); }
  }
}

fn drawBody(body: Body, texelsPerUnit: vec2f) {
  let texelSize = 1.0 / min(texelsPerUnit.x, texelsPerUnit.y);
  let area = AREA * body.length * body.radius * body.radius * texelsPerUnit.x * texelsPerUnit.y;
  if (area < ${float(SPECK_AREA)}) {
    let amount = area * meanOpacity(body.softness);
    drawSpeck(body, clamp(body.center * texelsPerUnit, vec2f(-99.0), vec2f(1e6)), amount);
    ${
      swept
        ? `for (var back = texelSize; back < body.sweep; back += texelSize) {
      drawSpeck(body, clamp((body.center - body.heading * back) * texelsPerUnit, vec2f(-99.0), vec2f(1e6)), amount * exp(body.fade * back));
    }`
        : ''
    }
    return;
  }

  let across = vec2f(-body.heading.y, body.heading.x);
  let bounds = max(HALF_SIZE, vec2f(${float(GLOW_REACH)} * sign(body.softness)));
  let half = bounds * vec2f(body.length, 1.0) * body.radius + ${float(EDGE)} * texelSize + vec2f(body.sweep * 0.5, 0.0);
  let middle = (body.center - body.heading * body.sweep * 0.5) * texelsPerUnit - 0.5;
  let reach = (abs(body.heading) * half.x + abs(across) * half.y) * texelsPerUnit;
  let size = vec2f($.clock.pixels);
  let first = vec2i(clamp(ceil(middle - reach), vec2f(), size));
  let end = vec2i(clamp(floor(middle + reach) + 1.0, vec2f(), size));
  let edge = ${float(EDGE)} * texelSize / body.radius;
  for (var y = first.y; y < end.y; y++) {
    for (var x = first.x; x < end.x; x++) {
      let offset = ((vec2f(f32(x), f32(y)) + 0.5) / texelsPerUnit - body.center) / body.radius;
      let place = vec2f(dot(offset, body.heading) / body.length, dot(offset, across));
      var opacity = opacityAt(place, edge, body.softness);
      ${
        swept
          ? `// The body as it passed this texel since the last frame, faded by the time since.
      let back = clamp(WIDEST_AT - place.x, 0.0, body.sweep / (body.radius * body.length));
      if (back > 0.0) {
        opacity = max(opacity, opacityAt(place + vec2f(back, 0.0), edge, body.softness) * exp(body.fade * back * body.radius * body.length));
      }`
          : ''
      }
      if (opacity > 0.001) { deposit(body, vec2i(x, y), opacity); }
    }
  }
}`;
}
