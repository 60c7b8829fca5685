import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { d } from 'typegpu';
import { expect, test } from 'vitest';
import { layoutWith } from './support/rig.ts';

const { compilerOptions } = JSON.parse(readFileSync('tsconfig.json', 'utf8'));
const ENTRIES = Object.entries<string[]>(compilerOptions.paths).map(
  ([entry, [file]]) => [entry, posix.normalize(file!)] as const,
);
/** TypeGPU's own, which are only passed on. */
const BORROWED = ['d', 'std', 'tgpu'];
/** Users pass these along and never look inside, so their members are no promise. */
const OPAQUE =
  /^(Value|Look|Kernel|FlowField)\.|^(Field\.(rules|colors)|HeightMap\.table|Nearest\.slot|ShapeField\.(needs|rotates)|NodeGpuOptions\.stock)$|option under$/;
const isPublic = (name: string) => !OPAQUE.test(name);

/** The types that a file exports, and the members that each interface declares. */
function typesOf(file: string): string[] {
  const source = readFileSync(file, 'utf8');
  const declared = [...source.matchAll(/^export (?:type (\w+)|interface (\w+)[^]*?(?:\{\}$|\{$([^]*?)^\}))/gm)].flatMap(
    ([, alias, name, body = '']) => [
      alias ?? name!,
      ...[...body.matchAll(/^ {2}(?:readonly )?(\w+)\??[(:<]/gm)].map(([, member]) => `${name}.${member}`),
    ],
  );
  const passedOn = [...source.matchAll(/^export (type )?(?:\*|\{([^}]*)\}) from '(\.[^']+)'/gm)].flatMap(
    ([, onlyTypes, list, from]) => {
      const all = typesOf(posix.join(file, '..', from!));
      if (list === undefined) return all;
      const names = list
        .split(',')
        .flatMap((item) => (onlyTypes || /\btype /.test(item) ? (item.match(/(\w+)\s*$/)?.[1] ?? []) : []));
      return [...names, ...all.filter((each) => names.includes(each.split('.')[0]!))];
    },
  );
  return [...declared, ...passedOn];
}

/** A function that refuses an unknown option lists the ones that it has. */
async function optionsOf(call: (...args: unknown[]) => unknown) {
  const probe = { notAnyOption: 1 };
  for (const leading of [[], ['any'], [{ x: 0, y: 0 }], [layoutWith(d.struct({ dt: d.f32 }))]]) {
    const message = await Promise.resolve()
      .then(() => call(...leading, probe))
      .then(() => '', String);
    const listed = message.match(/has no option "notAnyOption"\. It has: (.*)\.$/)?.[1];
    if (listed) return listed.split(', ');
  }
  return [];
}

async function valuesOf(namespace: object, prefix = ''): Promise<string[]> {
  const names: string[] = [];
  for (const [key, value] of Object.entries(namespace)) {
    const name = prefix + key;
    names.push(name);
    if (BORROWED.includes(name)) continue;
    if (value?.simulation) names.push(...Object.keys(value.props).map((prop) => `${name} prop ${prop}`));
    else if (typeof value === 'function' && !/^(node|chromium|find|request|Flockwork)/.test(key))
      names.push(...(await optionsOf(value)).map((option) => `${name} option ${option}`));
    else if (!prefix && typeof value === 'object' && !Array.isArray(value) && !value.emit && !value.pos && !value.type)
      names.push(...(await valuesOf(value, `${name}.`)));
  }
  return names;
}

/** One line per name, with its options, props or members. */
function grouped(entry: string, names: string[]) {
  const lines = new Map<string, Set<string>>();
  for (const name of names.toSorted()) {
    const [, head, item] = /^(.* (?:option|prop)) (\w+)$/.exec(name) ??
      /^(type \w+)\.(\w+)$/.exec(name) ?? [name, name];
    const key = head!.replace(/ (option|prop)$/, '');
    lines.set(key, (lines.get(key) ?? new Set<string>()).add(item ?? ''));
  }
  return [...lines].map(([head, items]) => `${entry}: ${head}: ${[...items].join(' ').trim()}`.replace(/: $/, ''));
}

const promises = (listing: string) =>
  listing
    .split('\n')
    .filter(Boolean)
    .flatMap((line) => {
      const [entry, head, items] = line.split(': ');
      return [`${entry}: ${head}`, ...(items?.split(' ').map((item) => `${entry}: ${head}: ${item}`) ?? [])];
    });

test('every name in the listing of the public API is still there, and no new one is unlisted', async () => {
  const lines: string[] = [];
  for (const [entry, file] of ENTRIES) {
    const values = await valuesOf(await import(/* @vite-ignore */ `../${file}`));
    lines.push(
      ...grouped(entry, [
        ...values.filter(isPublic),
        ...typesOf(file)
          .filter(isPublic)
          .map((name) => `type ${name}`),
      ]),
    );
  }
  const listing = `${lines.join('\n')}\n`;
  const present = new Set(promises(listing));
  // This comes first, so that `--update` adds names to the listing and can never take one away.
  expect(promises(readFileSync('test/api.txt', 'utf8')).filter((name) => !present.has(name))).toEqual([]);
  await expect(listing).toMatchFileSnapshot('api.txt');
});
