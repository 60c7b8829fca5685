import type { Scope } from './scope.ts';
import type { OnCpu } from './value.ts';

/** WGSL for whether `other` is within a radius and, if there is one, a field of view. An agent at rest sees all round. */
export function inSight(scope: Scope, radius: string, fov: string | undefined): string {
  const near = `isOther & (other.distSq <= ${radius} * ${radius})`;
  if (fov === undefined) return near;
  const heading = scope.early('unit(agent.vel)');
  const least = scope.early(`select(-2.0, cos(max(${fov}, 0.0) * 0.5), ${fov} < 6.283 && any(${heading} != Vec()))`);
  return `${near} & (dot(other.offset, ${heading}) >= ${least} * sqrt(other.distSq))`;
}

/**
 * Keeps the `count` nearest neighbours that pass `seen`, and gives a function that wraps a statement in
 * a loop over them. Senses that ask for the same ones share the list.
 */
export function nearestOf(
  scope: Scope,
  name: string,
  radius: OnCpu,
  seen: string,
  count: number,
): (visit: string) => string {
  const [gaps, ranks] = scope.once(`${count} nearest where ${seen}`, () => {
    const lists = [
      scope.variable(`array(${Array(count).fill('3e38f').join(', ')})`),
      scope.variable(`array<u32, ${count}>()`),
    ] as const;
    // An insertion by selects, with fixed indices, so that the lists stay in registers.
    const shifts = Array.from({ length: count }, (_, step) => count - 1 - step).flatMap((at) =>
      [
        [lists[1], 'rank'],
        [lists[0], 'other.distSq'],
      ].map(([list, item]) => {
        const moved = at === 0 ? item : `select(${item}, ${list}[${at - 1}], other.distSq < ${lists[0]}[${at - 1}])`;
        return `${list}[${at}] = select(${list}[${at}], ${moved}, other.distSq < ${lists[0]}[${at}]);`;
      }),
    );
    const visit = `if (${seen} & (other.distSq < ${lists[0]}[${count - 1}])) {\n        ${shifts.join('\n        ')}\n      }`;
    scope.addSense({ name, radius, visit });
    return lists;
  });
  return (visit) => `for (var n = 0; n < ${count}; n++) {
    if (${gaps}[n] < 3e38f) { let other = neighborAt(${ranks}[n], agent.pos); ${visit} }
  }`;
}
