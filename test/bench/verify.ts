import assert from 'node:assert/strict';
import type { Definition } from 'flockwork';
import { flockChecks, replays, sizeOfChecks, type Checks } from '../../demos/bench/checks.ts';
import type { Bench } from '../../demos/bench/report.ts';
import { Pond } from '../support/pond.ts';

export function everyCheck(bench: Bench): Checks {
  const { device } = bench;
  const [count, ticks] = sizeOfChecks(bench);
  const checks = flockChecks(bench);
  checks['Pond replays'] = () => replays(device, Pond as unknown as Definition, count, ticks);
  checks['Boids match CAX'] = async () => {
    const { FILES, fly, outOfTolerance } = await import('../reference/boid-cases.ts');
    const flights = FILES.filter(({ data }) => data.initial);
    assert.ok(flights.length > 0, 'No cases were found.');
    for (const { file, data } of flights)
      assert.deepEqual([file, outOfTolerance(await fly(device, data), data)], [file, []]);
  };
  checks['Trees match py_trees'] = async () => {
    const { runTree, TREES } = await import('../reference/tree-cases.ts');
    assert.ok(TREES.length > 0, 'No trees were found.');
    for (const tree of TREES)
      await runTree(device, tree).then(({ found, expected }) => assert.deepEqual(found, expected));
  };
  return checks;
}
