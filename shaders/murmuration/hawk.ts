import { d, std } from 'flockwork/std';
import { route } from './flight.ts';

type Triple = [number, number, number];

/** Kept with `sys.remember`, so it is plain JSON. */
export interface Hawk {
  pos: Triple;
  vel: Triple;
}

export const HAWK_AT_START: Hawk = { pos: [0.5, 0.38, 0.1], vel: [-0.3, -0.05, 0] };

/** Seconds from one stoop to the next. */
const HUNT = 9;

/** Where an unguided hawk is heading: through the middle of the flock, then up and away for the next pass. */
export function quarry(phase: number, span: number): d.v3f {
  if ((phase / HUNT) % 1 < 0.5) return route(phase - 2.5, span);
  return d.vec3f((Math.floor(phase / HUNT) % 2 === 0 ? -0.9 : 0.9) * span, 0.33, 0);
}

/** One tick of flight towards `goal`. It cannot hover, so it overshoots and wheels back. */
export function fly(hawk: Hawk, goal: d.v3f, speed: number, dt: number): void {
  const [pos, vel] = [d.vec3f(...hawk.pos), d.vec3f(...hawk.vel)];
  const toward = (v: d.v3f): d.v3f => v.mul(speed / (std.length(v) || 1));
  const turned = toward(vel.add(toward(goal.sub(pos)).mul(Math.min(2.4 * dt, 1))));
  const moved = pos.add(turned.mul(dt));
  hawk.vel = [turned.x, turned.y, turned.z];
  hawk.pos = [moved.x, moved.y, moved.z];
}
