import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { nodeDevice } from 'flockwork/testing';
import { shownKeys, writeLink } from '../../demos/effect/link.ts';
import { EXHIBITS, type Exhibit } from '../../demos/effect/presets.ts';
import { describeEffects } from './definitions.ts';
import { CASES, FOLDER, isStored, snapshotOf, toText } from './stored-cases.ts';

// Writes the files that are missing. One that exists is a promise, so it is never written again.
const store = (file: string, data: Uint8Array | string) => writeFileSync(`${FOLDER}/${file}.gz`, gzipSync(data));

mkdirSync(FOLDER, { recursive: true });
const device = await nodeDevice();
for (const [name, { file, write, open }] of Object.entries(CASES)) {
  if (isStored(`${name}.json`)) continue;
  if (!file && !isStored(`${name}.snapshot`)) store(`${name}.snapshot`, await write(device));
  store(`${name}.json`, toText(await open(device, snapshotOf(name))));
  console.log(name);
}

if (!isStored('definitions.json')) store('definitions.json', JSON.stringify(describeEffects()));

function linkTo({ definition, presets }: Exhibit) {
  const { props, background } = Object.values(presets)[1]!;
  const defaults = Object.fromEntries(shownKeys(definition).map((key) => [key, definition.props[key]!.default]));
  const scene = { props: { ...defaults, ...props }, background };
  return JSON.stringify({ effect: definition.name, link: `?${writeLink(definition, scene).toString()}`, scene });
}
if (!existsSync(`${FOLDER}/links.jsonl`))
  writeFileSync(`${FOLDER}/links.jsonl`, `${EXHIBITS.map(linkTo).join('\n')}\n`);
process.exit(0);
