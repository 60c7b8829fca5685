import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { breakingChanges } from './compare.ts';
import { openProject } from './compiler.ts';
import { lossesFrom } from './records.ts';
import { entriesOf, rollUp } from './roll-up.ts';

const FILES = { released: 'test/api/released.d.ts', accepted: 'test/api/accepted.d.ts' };

/** A package that has only its declarations. */
function emitDeclarations() {
  const root = '.cache/api';
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  copyFileSync('package.json', `${root}/package.json`);
  const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', `${root}/dist`];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
  return root;
}

const root = process.env['FLOCKWORK_BUILD'] ?? emitDeclarations();

test('the public declarations differ from the released ones only by additions', () => {
  const current = rollUp(root);
  const losses = lossesFrom(FILES, current, (recorded) => breakingChanges(recorded, current));
  expect(losses).toEqual({ released: [], accepted: [] });
});

test('a program that the release compiled still compiles', () => {
  const project = openProject(
    Object.fromEntries(Object.entries(entriesOf(root)).map(([name, file]) => [name, [file]])),
  );
  const file = project.addSourceFileAtPathSync('test/api/released-program.ts');
  const errors = project.createProgram().getSemanticDiagnostics(file);
  expect(project.formatDiagnosticsWithColorAndContext(errors)).toBe('');
});
