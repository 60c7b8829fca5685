import type { Layout } from '../core/authoring/needs.ts';
import { inLayout } from '../core/parts/in-layout.ts';
import type { Force } from '../core/parts/part.ts';
import { inSpace } from '../core/parts/space.ts';
import { param } from '../core/parts/value.ts';

/** The same pull on every agent. Params: gravX, gravY. */
export function gravity(layout: Layout): Force {
  return inLayout('force.gravity', layout, inSpace([param('gravX'), param('gravY'), 0], 'gravity'));
}
