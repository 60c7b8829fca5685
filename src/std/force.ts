export { cursorSteer } from '../forces/cursor-steer.ts';
export { flocking } from '../forces/flocking.ts';
export { wallBank } from '../forces/wall-bank.ts';
export { wallTurn } from '../forces/wall-turn.ts';
