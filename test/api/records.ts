import { readFileSync, writeFileSync } from 'node:fs';

const isAccepting = process.env['npm_lifecycle_event'] === 'api:accept';

/**
 * What today's API has lost of each record. `released` is the first release, and only a build of that writes it.
 * `accepted` is the API as it was last accepted, with names that are not released yet and so may change.
 */
export function lossesFrom(
  files: { readonly released: string; readonly accepted: string },
  current: string,
  losses: (recorded: string) => string[],
) {
  const lostFrom = (file: string) => losses(readFileSync(file, 'utf8'));
  if (process.env['FLOCKWORK_BUILD']) {
    if (isAccepting) writeFileSync(files.released, current);
    return { released: lostFrom(files.released), accepted: [] };
  }
  const released = lostFrom(files.released);
  if (isAccepting && released.length === 0) writeFileSync(files.accepted, current);
  return { released, accepted: lostFrom(files.accepted) };
}
