import type { Command } from './driver.ts';
import type { Engine } from './engine.ts';

/** The command of that name, if a driver of the running program has it. */
export function findCommand({ program }: Engine, name: string): Command | undefined {
  return program?.drivers.find(({ commands }) => commands?.[name])?.commands![name];
}
