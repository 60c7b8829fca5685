import { expect, test } from 'vitest';
import { device } from '../support/gpu.ts';
import { OWN_COPY } from './folder.ts';
import { runTree, TREES } from './tree-cases.ts';

test.runIf(OWN_COPY)('all sixty trees are there', () => expect(TREES).toHaveLength(60));

test.each(TREES)('tree %# ticks as py_trees does', async (tree) => {
  const { found, expected } = await runTree(device, tree);
  expect(found).toEqual(expected);
});
