import { existsSync } from 'node:fs';
import { dirname, extname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin, type ResolvedConfig, type RunnableDevEnvironment } from 'vite';
import { checkKeys } from '../../common/check.ts';
import type { Definition } from '../../runtime/definition.ts';
import { checkWgsl } from './check-wgsl.ts';
import { literal, ModuleWriter } from './module-writer.ts';
import { modulesUnder, openEnvironment } from './modules.ts';
import { compileVariants } from './variants.ts';
import { withoutHints } from './without-hints.ts';
import { writeDefinition } from './write-definition.ts';

export interface PluginOptions {
  /** Whether Dawn checks your WGSL while the site is built. It needs the `webgpu` package. Default true. */
  readonly checkWgsl?: boolean | undefined;
  /** Whether the WGSL is minified, and what the default props do not need is fetched later. Default: in a build, and not on the dev server. */
  readonly minifyWgsl?: boolean | undefined;
  /** Whether a swarm keeps what only an editor of its props reads: each `description`, and most of each `ui`. Default true. */
  readonly editorHints?: boolean | undefined;
  /** A folder, from Vite's root. A swarm named `Flock` shows its `Flock.webp` where it cannot run. */
  readonly posters?: string | undefined;
}

/**
 * `file?compiled` passes on each of the file's definitions from `file?compiled=name`, so that a bundler can part them.
 * That fetches `file?compiled=name&rest` when it needs more than its default props do.
 */
const COMPILED = /^(.+)\?compiled(?:=([^&]+)(&rest)?)?$/;

/** A definition is changed in place, so whatever imports it need not run again. */
const ACCEPT = 'if (import.meta.hot) import.meta.hot.accept();';

const sibling = (name: string): string =>
  normalizePath(fileURLToPath(import.meta.url).replace(/index\.\w+$/, name + extname(import.meta.url)));

/**
 * A Vite plugin that compiles swarms while the site is built, so that it ships neither the compiler nor TypeGPU.
 *
 * @example
 * export default defineConfig({ plugins: [flockwork()] }); // import Flock from './flock.ts?compiled';
 */
export function flockwork(options: PluginOptions = {}): Plugin {
  checkKeys('flockwork', 'option', options, ['checkWgsl', 'minifyWgsl', 'editorHints', 'posters']);
  let site: ResolvedConfig;
  let opened: Promise<RunnableDevEnvironment> | undefined;
  let warned = false;
  /** The second module of each definition is written with its first. */
  const rests = new Map<string, string>();

  return {
    name: 'flockwork',
    enforce: 'pre',
    // A compiled module imports the runtime's files by path. Bundled as a dependency, the runtime would be there twice.
    config: () => ({ optimizeDeps: { exclude: ['flockwork'] } }),
    configResolved: (config) => void (site = config),
    async watchChange(file) {
      (await opened)?.moduleGraph.onFileChange(file);
    },
    async closeBundle() {
      const closing = opened;
      opened = undefined;
      await (await closing)?.close();
    },
    load: {
      filter: { id: COMPILED },
      async handler(id) {
        const [, file = '', name, isRest] = COMPILED.exec(id)!;
        if (isRest) return rests.get(id);
        const refuse = (cause: unknown): never =>
          this.error({
            message: `${name && name !== 'default' ? `${name} in ` : ''}${file} cannot be precompiled. ${(cause as Error).message}`,
            cause,
          });
        this.addWatchFile(file);
        const isHot = site.command === 'serve' && this.environment.config.consumer === 'client';
        const environment = await (opened ??= openEnvironment(site));
        const exports = await environment.runner.import<Record<string, Definition | undefined>>(file).catch(refuse);
        if (name === undefined) {
          const names = Object.keys(exports).filter((key) => exports[key]?.simulation);
          if (names.length === 0) refuse(new Error('It exports no swarm. Write `export default swarm({ … })`.'));
          const lines = names.map((key) => `export { default as ${key} } from ${literal(`${file}?compiled=${key}`)};`);
          return [...lines, isHot ? ACCEPT : ''].join('\n');
        }

        const modules = modulesUnder(environment, exports);
        for (const { specifier } of modules)
          if (/^(\/|\w:)/.test(specifier) && !specifier.includes('/node_modules/')) this.addWatchFile(specifier);
        try {
          const definition = exports[name]!;
          const variants = compileVariants(definition);
          if (options.checkWgsl !== false && !(await checkWgsl(variants.compiled)) && !warned) {
            warned = true;
            this.warn('WGSL errors will show only in the page. To see them here: npm install --save-dev webgpu');
          }
          const writer = new ModuleWriter(modules);
          const minify = options.minifyWgsl ?? site.command === 'build';
          const picture = options.posters && resolve(site.root, options.posters, `${definition.name}.webp`);
          const poster =
            picture && existsSync(picture) ? `./${normalizePath(relative(dirname(file), picture))}` : undefined;
          const helper = (beside: string, key: string): string => writer.imported(sibling(beside), key);
          const rest = minify && !isHot ? `${id}&rest` : undefined;
          const shipped = options.editorHints === false ? withoutHints(definition) : definition;
          const written = writeDefinition(writer, shipped, variants, { minify, poster, rest, helper });
          const exported = isHot ? hotExport(written.made, writer) : `export default ${written.made};`;
          const [first, second] = await writer.finish(`${written.setUp}\n${exported}`, written.rest);
          if (rest) rests.set(rest, second);
          return first;
        } catch (error) {
          return refuse(error);
        }
      },
    },
  };
}

function hotExport(made: string, writer: ModuleWriter): string {
  return `const made = ${made};
const { data } = import.meta.hot ?? { data: {} };
export default data.held = data.held ? ${writer.imported(sibling('hot'), 'replaceDefinition')}(data.held, made) : made;
${ACCEPT}`;
}
