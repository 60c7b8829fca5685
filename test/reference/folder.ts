import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Whether the cases are the project's own copy. Another folder may hold any of them, or others of the same format. */
export const OWN_COPY = !process.env['REFERENCE_DIR'];

export function referenceFiles(pattern: RegExp) {
  const folder = process.env['REFERENCE_DIR'] || 'test/reference';
  return readdirSync(folder)
    .filter((file) => pattern.test(file))
    .map((file) => ({ file, data: JSON.parse(readFileSync(join(folder, file), 'utf8')) }));
}
