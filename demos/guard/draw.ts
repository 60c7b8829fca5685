import type { Place, SteeringAgent } from 'flockwork/game';
import { disc, frameWorld, glow } from '../common/scene.ts';
import { CELL, grid, HEIGHT, LAMP_REACH, LAMP_SPREAD, WIDTH } from './level.ts';

type Pen = CanvasRenderingContext2D;

export interface Garden {
  readonly time: number;
  readonly thief: SteeringAgent<2>;
  readonly guards: readonly { readonly agent: SteeringAgent<2>; readonly alarm: number }[];
  readonly birds: readonly SteeringAgent<2>[];
  readonly owl: SteeringAgent<2>;
  readonly gems: readonly Place[];
}

const [THIEF, CALM, ALARMED] = ['#63f0d2', '#ffc866', '#ff5566'];
/** How tall walls look. */
const RISE = 7;

const shades = (): Path2D[] => [new Path2D(), new Path2D(), new Path2D()];
const anyOf = (paths: readonly Path2D[]): Path2D => paths[Math.floor(Math.random() * paths.length)]!;
const [paving, walls, coping] = [shades(), new Path2D(), shades()];
for (let row = 0; row < grid.rows; row++) {
  for (let col = 0; col < grid.cols; col++) {
    const [x, y] = [col * CELL, row * CELL];
    if (grid.walkable(col, row)) {
      for (const [dx, dy] of [
        [0, 0],
        [16, 0],
        [0, 16],
        [16, 16],
      ] as const)
        anyOf(paving).roundRect(x + dx + 0.6, y + dy + 0.6, 14.8, 14.8, 2);
      continue;
    }
    walls.rect(x, y, CELL, CELL);
    const depth = CELL - (grid.walkable(col, row + 1) || row === grid.rows - 1 ? RISE : 0);
    anyOf(coping).roundRect(x + 0.4, y + 0.4, CELL - 0.8, depth - 0.8, 2);
  }
}

function fill(pen: Pen, path: Path2D, color: string, dx = 0, dy = 0): void {
  pen.save();
  pen.translate(dx, dy);
  pen.fillStyle = color;
  pen.fill(path);
  pen.restore();
}

/** Draws in an agent's own frame, with x ahead. */
function at(pen: Pen, { handle }: SteeringAgent<2>, draw: () => void, dx = 0, dy = 0): void {
  pen.save();
  pen.translate(handle!.x + dx, handle!.y + dy);
  pen.rotate(handle!.rot!);
  draw();
  pen.restore();
}

function drawLamp(pen: Pen, { handle }: SteeringAgent<2>, color: string): void {
  const { x, y, rot = 0 } = handle!;
  pen.beginPath();
  pen.moveTo(x, y);
  for (let ray = -40; ray <= 40; ray++) {
    const angle = rot + (ray / 40) * LAMP_SPREAD;
    const end = { x, y };
    for (let reach = 0; reach < LAMP_REACH; reach += 2) {
      [end.x, end.y] = [x + Math.cos(angle) * reach, y + Math.sin(angle) * reach];
      if (!grid.walkable(Math.floor(end.x / CELL), Math.floor(end.y / CELL))) break;
    }
    pen.lineTo(end.x, end.y);
  }
  pen.fillStyle = glow(pen, x, y, LAMP_REACH, color, 0.8);
  pen.fill();
  disc(pen, x, y, 42, glow(pen, x, y, 42, color, 0.25));
}

function drawRoute(pen: Pen, { handle, route }: SteeringAgent<2>, color: string): void {
  pen.beginPath();
  for (const { x, y } of [...route.toReversed(), handle!]) pen.lineTo(x, y);
  pen.strokeStyle = color;
  pen.stroke();
  if (route.length > 0) disc(pen, route.at(-1)!.x, route.at(-1)!.y, 2.5, color);
}

function drawPerson(pen: Pen, agent: SteeringAgent<2>, size: number, coat: string, hat: string, time: number): void {
  at(pen, agent, () => disc(pen, 0, 0, size, '#00000066'), 2, 3);
  at(pen, agent, () => {
    const stride = Math.sin(time * 12) * Math.min(Math.hypot(agent.vel.x, agent.vel.y) / 12, 5);
    for (const side of [-1, 1]) disc(pen, stride * side, size * 0.45 * side, size * 0.3, hat);
    pen.beginPath();
    pen.ellipse(0, 0, size * 0.6, size, 0, 0, 2 * Math.PI);
    pen.fillStyle = coat;
    pen.fill();
    disc(pen, size * 0.2, 0, size * 0.5, hat);
  });
}

function drawBird(pen: Pen, size: number, beat: number, color: string): void {
  const span = size * (1.15 + 0.3 * Math.sin(beat));
  pen.beginPath();
  pen.moveTo(size * 0.6, 0);
  pen.quadraticCurveTo(size * 0.3, span * 0.7, -size * 0.4, span);
  pen.quadraticCurveTo(0, size * 0.15, -size * 0.75, size * 0.12);
  pen.lineTo(-size * 0.75, -size * 0.12);
  pen.quadraticCurveTo(0, -size * 0.15, -size * 0.4, -span);
  pen.quadraticCurveTo(size * 0.3, -span * 0.7, size * 0.6, 0);
  pen.fillStyle = color;
  pen.fill();
}

export function drawGarden(pen: Pen, { time, thief, guards, birds, owl, gems }: Garden): void {
  frameWorld(pen, WIDTH + 16, HEIGHT + 8);
  pen.translate(8, 4);
  paving.forEach((stones, shade) => fill(pen, stones, ['#121a2e', '#141d33', '#101829'][shade]!));
  fill(pen, walls, '#070a1499', 5, 7);

  pen.globalCompositeOperation = 'lighter';
  for (const { agent, alarm } of guards) drawLamp(pen, agent, alarm > 0 ? ALARMED : CALM);
  for (const { x, y } of gems)
    disc(pen, x, y, 30, glow(pen, x, y, 30, '#d36bff', 0.45 + 0.15 * Math.sin(time * 3 + x)));
  disc(pen, thief.handle!.x, thief.handle!.y, 32, glow(pen, thief.handle!.x, thief.handle!.y, 32, THIEF, 0.3));
  pen.globalCompositeOperation = 'source-over';
  fill(pen, walls, '#1b2542');
  coping.forEach((stones, shade) => fill(pen, stones, ['#2d3b63', '#31406b', '#2a375d'][shade]!));

  Object.assign(pen, { lineWidth: 1.5, lineCap: 'round', lineJoin: 'round' }).setLineDash([0.1, 5]);
  drawRoute(pen, thief, `${THIEF}cc`);
  for (const { agent, alarm } of guards) drawRoute(pen, agent, alarm > 0 ? ALARMED : `${CALM}99`);
  for (const { x, y } of gems) {
    fill(pen, new Path2D('M-6-2-3-6H3L6-2 0 7Z'), '#d98cff', x, y);
    fill(pen, new Path2D('M-6-2-3-6H3L6-2Z'), '#f6e0ff', x, y);
  }
  drawPerson(pen, thief, 8, '#23a58c', '#c8fff3', time);
  for (const { agent, alarm } of guards) drawPerson(pen, agent, 10, alarm > 0 ? '#c93348' : '#c4862e', '#ffedc4', time);

  for (const bird of birds) at(pen, bird, () => drawBird(pen, 5, time * 11 + bird.id, '#00000040'), 12, 20);
  for (const bird of birds)
    at(pen, bird, () => drawBird(pen, 5.5, time * 11 + bird.id, bird.panicking ? '#ffffff' : '#c4d3f5'));
  at(pen, owl, () => drawBird(pen, 13, time * 4, '#00000040'), 16, 26);
  at(pen, owl, () => drawBird(pen, 14, time * 4, '#e6d5bd'));
}
