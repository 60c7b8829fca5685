import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { npm, run } from '../support/programs.ts';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
const { devDependencies } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));

/** Builds the package, and gives the path of its tarball in a folder. */
export const pack = (folder: string) =>
  join(folder, npm(PROJECT, 'pack', '--pack-destination', folder).trim().split('\n').at(-1)!);

/** A git URL for the working tree as it is now, committed or not. */
export function commitCopy(folder: string) {
  const filter = (path: string) => !/^(node_modules|dist|\.cache|\.git)$/.test(relative(PROJECT, path));
  cpSync(PROJECT, folder, { recursive: true, filter });
  run(folder, 'git', 'init');
  run(folder, 'git', 'add', '.');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  run(folder, 'git', ...author, 'commit', '--quiet', '--message', 'The working tree');
  return `git+${pathToFileURL(folder).href}`;
}

/** A new Vite app with no configuration, which has installed flockwork from `source`. Gives the app's own Vite. */
export async function createApp(folder: string, source: string, others: string[] = []) {
  mkdirSync(folder);
  cpSync(join(PROJECT, 'test/package/site'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  const pinned = ['vite', 'typegpu', ...others].map((name) => `${name}@${devDependencies[name]}`);
  npm(folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', source, ...pinned);
  return import(pathToFileURL(join(folder, 'node_modules/vite/dist/node/index.js')).href);
}

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.webp': 'image/webp' };
/** No eval, no inline script or style, no HTML from strings, and no connection. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; require-trusted-types-for 'script'";

/** Serves a build's files, or a folder as it is, under a strict content security policy. An import map is allowed by its hash. */
export async function serve(files) {
  const read = (path: string) => {
    if (typeof files === 'string') return existsSync(join(files, path)) ? readFileSync(join(files, path)) : undefined;
    const file = files.find(({ fileName }) => `/${fileName}` === path);
    return file?.code ?? file?.source;
  };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, 'http://127.0.0.1');
    const body = read(decodeURIComponent(pathname));
    const map = pathname.endsWith('.html') && /"importmap">([^<]*)/.exec(String(body))?.[1];
    const hash = map ? ` 'sha256-${createHash('sha256').update(map).digest('base64')}'` : '';
    const policy = POLICY.replace("script-src 'self'", `$&${hash}`);
    const headers = { 'content-type': TYPES[extname(pathname)] ?? 'text/plain', 'content-security-policy': policy };
    // As an npm CDN does.
    response.setHeader('access-control-allow-origin', '*');
    response.writeHead(body ? 200 : 404, headers).end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
