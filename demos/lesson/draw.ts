import type { AgentData } from 'flockwork';
import { disc, frameWorld, glow } from '../common/scene.ts';
import { RULES, SIGHT, TOP_SPEED } from './rules.ts';

type Pen = CanvasRenderingContext2D;
type Settings = Readonly<Record<string, number>>;

const DART = new Path2D('M1.3 0-1 .75-.5 0-1-.75Z');

function dart(pen: Pen, x: number, y: number, angle: number, size: number, color: string): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(size, size);
  pen.fillStyle = color;
  // oxlint-disable-next-line unicorn/no-array-fill-with-reference-type -- a canvas, not an array
  pen.fill(DART);
  pen.restore();
}

function line(pen: Pen, x: number, y: number, dx: number, dy: number, width: number, color: string): void {
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(x + dx, y + dy);
  Object.assign(pen, { lineWidth: width, strokeStyle: color, lineCap: 'round' }).stroke();
}

/** The world is 1 high and `width` wide, and its sides join. `x` and `y` are what the middle of the canvas shows. */
export interface View {
  width: number;
  x: number;
  y: number;
}

/** Where a bird is on the canvas. */
export function placeOf({ pos }: AgentData, index: number, view: View): [x: number, y: number] {
  return [wrapped(pos[index * 2]! - view.x, view.width), wrapped(pos[index * 2 + 1]! - view.y, 1)];
}

const wrapped = (offset: number, side: number): number => offset - side * Math.round(offset / side) + side / 2;

/** Dots that stay put, so that the eye can tell the view's motion from the birds'. */
function drawGround(pen: Pen, view: View): void {
  const cols = Math.max(Math.round(view.width * 10), 1);
  for (let dot = 0; dot < cols * 10; dot++) {
    const [x, y] = [((dot % cols) / cols) * view.width, Math.floor(dot / cols) / 10];
    disc(pen, wrapped(x - view.x, view.width), wrapped(y - view.y, 1), 0.0022, '#2a3558');
  }
}

export function drawLesson(pen: Pen, birds: AgentData, view: View, chosen: number, settings: Settings): void {
  const { width } = view;
  frameWorld(pen, width, 1);
  drawGround(pen, view);
  const { vel, kind, count } = birds;
  const headingOf = (index: number): number => Math.atan2(vel[index * 2 + 1]!, vel[index * 2]!);
  const [x, y, heading, fov] = [...placeOf(birds, chosen, view), headingOf(chosen), settings['fov']!];

  for (const [radius, color] of [
    [SIGHT.radius, '#ffd866'],
    ...(settings['separation'] ? [[SIGHT.personal, '#ff8a7a']] : []),
  ] as [number, string][]) {
    pen.beginPath();
    if (fov < 6.28) pen.moveTo(x, y);
    pen.arc(x, y, radius, heading - fov / 2, heading + fov / 2);
    pen.closePath();
    Object.assign(pen, { fillStyle: `${color}12`, strokeStyle: `${color}70`, lineWidth: 0.0025 }).fill();
    pen.stroke();
  }

  for (let index = 0; index < count; index++) {
    const [ownX, ownY, angle] = [...placeOf(birds, index, view), headingOf(index)];
    if (kind![index] === 1) {
      if (!settings['fear']) continue;
      disc(pen, ownX, ownY, 0.09, glow(pen, ownX, ownY, 0.09, '#ff6fc1', 0.35));
      dart(pen, ownX, ownY, angle, 0.032, '#ff6fc1');
      continue;
    }
    const [dx, dy] = [ownX - x - width * Math.round((ownX - x) / width), ownY - y - Math.round(ownY - y)];
    const seen = Math.hypot(dx, dy) <= SIGHT.radius && Math.cos(Math.atan2(dy, dx) - heading) >= Math.cos(fov / 2);
    if (seen) line(pen, x, y, dx, dy, 0.002, '#ffd86630');
    const color = seen ? '#ffd866' : `oklch(0.74 0.1 ${Math.round(250 + 45 * Math.sin(angle))})`;
    pen.globalAlpha = 0.18;
    line(pen, ownX, ownY, -vel[index * 2]! * 0.2, -vel[index * 2 + 1]! * 0.2, 0.004, color);
    pen.globalAlpha = 1;
    dart(pen, ownX, ownY, angle, 0.013, color);
  }

  for (const { key, color } of RULES) {
    const [dx = 0, dy = 0] = birds[`${key}Force`]?.subarray(chosen * 2, chosen * 2 + 2) ?? [];
    const [size, angle] = [Math.hypot(dx, dy) / TOP_SPEED, Math.atan2(dy, dx)];
    if (size < 0.02) continue;
    // By the square root, so that weak and strong forces both fit.
    const [tipX, tipY] = [Math.cos(angle), Math.sin(angle)].map((axis) => axis * 0.15 * Math.sqrt(size)) as [
      number,
      number,
    ];
    line(pen, x, y, tipX, tipY, 0.006, color);
    dart(pen, x + tipX, y + tipY, angle, 0.015, color);
  }
  dart(pen, x, y, heading, 0.021, '#ffffff');
}
