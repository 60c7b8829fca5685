import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import typegpu from 'unplugin-typegpu/vite';
import { normalizePath, type Plugin } from 'vite';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { bundlePlugin } from './demos/scripts/bundle-plugin.ts';
import { referencePlugin } from './demos/scripts/reference-plugin.ts';
import { shortenPlugin } from './demos/scripts/shorten-plugin.ts';
import { sourcePlugin } from './demos/scripts/source-plugin.ts';
import { flockwork } from './src/hosts/vite/index.ts';
import { writeManualPages } from './test/support/manual.ts';

const inProject = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const ENTRIES = {
  flockwork: 'src/index.ts',
  'flockwork/std': 'src/forms/std/index.ts',
  'flockwork/shaders': 'shaders/index.ts',
  'flockwork/lite': 'src/lite.ts',
  'flockwork/vite': 'src/hosts/vite/index.ts',
  'flockwork/element': 'src/hosts/web/element.ts',
  'flockwork/react': 'src/hosts/web/react.ts',
  'flockwork/three': 'src/hosts/three/index.ts',
  'flockwork/game': 'src/forms/game/index.ts',
  'flockwork/testing': 'src/hosts/testing/index.ts',
};

/** What `#parse-css` stands for. The built package leaves the choice to its `imports`. */
const PARSE_CSS = { node: 'src/common/parse-css.ts', browser: 'src/common/parse-css.browser.ts' };

/** Files that a `?compiled` module imports by path. */
const BY_PATH = ['precompiled', 'fetched-load', 'catalogue', 'hot'].map((name) => `src/hosts/vite/${name}.ts`);

/** A page gets the browser's parser. */
const chooseCssParser: Plugin = {
  name: 'choose-css-parser',
  enforce: 'pre',
  resolveId: {
    filter: { id: /src[\\/]common[\\/]parse-css\.ts$/ },
    handler(_, importer) {
      const { mode, consumer } = this.environment.config;
      if (mode === 'library') return importer ? { id: '#parse-css', external: true } : null;
      return consumer === 'client' && mode !== 'test' ? normalizePath(inProject(PARSE_CSS.browser)) : null;
    },
  },
};

/** Makes the effects that `flockwork/lite` passes on the precompiled ones. */
const precompileLite: Plugin = {
  name: 'precompile-lite',
  enforce: 'pre',
  resolveId: {
    filter: { id: /^\.\.\/shaders\/index\.ts$/ },
    handler: (_, importer) =>
      importer?.endsWith('/src/lite.ts') ? `${normalizePath(inProject('shaders/index.ts'))}?compiled` : null,
  },
};

/** TypeGPU tries `new Function` as it loads, which a strict security policy reports. It also works without. */
const withoutEval: Plugin = {
  name: 'without-eval',
  transform: {
    filter: { id: /typegpu\/data\/compiledIO\.js$/ },
    handler: (code) => code.replace("new Function('return true');", 'return false;'),
  },
};

/** Another checkout, built, whose package stands in for the sources: how records are made by a release. */
const OTHER_BUILD = process.env['FLOCKWORK_BUILD'];

/** An older build lacks the newer entries. */
function inOtherBuild(name: string): string | undefined {
  if (!OTHER_BUILD) return undefined;
  const require = createRequire(resolve(OTHER_BUILD, 'package.json'));
  const { exports } = require('./package.json') as { exports: object };
  return name.replace('flockwork', '.') in exports ? require.resolve(name) : undefined;
}

/** A script with everything but Dawn in it, so that it can run on another machine or runtime. */
const oneFile = (name: string, entry: string): ViteUserConfig => ({
  logLevel: 'error',
  ssr: { noExternal: true, external: ['webgpu', 'playwright', 'pngjs', 'vite'] },
  build: {
    ssr: entry,
    outDir: `.cache/${name}`,
    rolldownOptions: { output: { entryFileNames: `${name}.mjs`, codeSplitting: false } },
  },
});

const PAGES = readdirSync(inProject('demos'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('index.html'))
  .map((file) => inProject(`demos/${file}`));

/** What the site's pages need. */
const sitePlugins = (): Plugin[] => [
  bundlePlugin(),
  referencePlugin(
    Object.fromEntries(Object.entries(ENTRIES).map(([name, path]) => [name, normalizePath(inProject(path))])),
  ),
];

/** Adds the programs of the tutorial and the recipes to a build. */
const manualPages: Plugin = {
  name: 'manual-pages',
  config: () => ({ build: { rolldownOptions: { input: writeManualPages(inProject('test/e2e/manual')) } } }),
};

/** What each `--mode` adds. With none, `vite` serves the demos and `vite build` makes a static site of them. */
const MODES: Record<string, ViteUserConfig> = {
  library: {
    base: './',
    logLevel: 'warn',
    // The line comments left by now are in WGSL strings, where a site's minifier would ship them to every visitor.
    plugins: [
      { name: 'strip-wgsl-comments', renderChunk: (code) => code.replaceAll(/^ *\/\/ .*\n/gm, '') },
      shortenPlugin,
    ],
    build: {
      minify: false,
      lib: { entry: [...Object.values({ ...ENTRIES, ...PARSE_CSS }), ...BY_PATH].map(inProject), formats: ['es'] },
      rolldownOptions: {
        checks: { pluginTimings: false },
        // Modules are kept apart, so 'use client' stays where it is.
        onLog: (level, log, print) => log.code !== 'MODULE_LEVEL_DIRECTIVE' && print(level, log),
        external: [/^(typegpu|culori|react|three|vite|webgpu)(\/|$)/, /^node:/],
        output: {
          preserveModules: true,
          preserveModulesRoot: inProject('.'),
          entryFileNames: ({ facadeModuleId }) => {
            const [compiled, name = 'index', rest] = /\?compiled(?:=(\w+)(&rest)?)?$/.exec(facadeModuleId ?? '') ?? [];
            return compiled ? `lite/${name}${rest ? '.rest' : ''}.js` : '[name].js';
          },
        },
      },
    },
  },
  // It is built from `dist`, as a site would build it.
  cdn: {
    base: './',
    logLevel: 'error',
    resolve: {},
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: 'dist/cdn',
      assetsInlineLimit: 0,
      modulePreload: false,
      rolldownOptions: {
        input: { flockwork: 'src/hosts/cdn/flockwork.ts' },
        output: {
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          assetFileNames: '[name]-[hash][extname]',
        },
      },
    },
  },
  'cdn-full': {
    plugins: [withoutEval],
    logLevel: 'error',
    resolve: {},
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: 'dist/cdn',
      emptyOutDir: false,
      modulePreload: false,
      rolldownOptions: {
        input: { 'flockwork.full': 'src/hosts/cdn/flockwork.full.ts', 'flockwork.std': 'dist/src/forms/std/index.js' },
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: '[name].js', chunkFileNames: 'shared-[hash].js' },
      },
    },
  },
  posters: oneFile('posters', 'demos/scripts/posters.ts'),
  train: oneFile('train', 'demos/scripts/train.ts'),
  pictures: oneFile('pictures', 'demos/scripts/pictures.ts'),
  bench: oneFile('bench', 'test/bench/main.ts'),
  digests: oneFile('digests', 'test/release/digests.ts'),
  store: oneFile('store', 'test/release/store.ts'),
  wgpu: oneFile('wgpu', 'test/package/on-wgpu.ts'),
  // The browser tests open a hundred pages, and a bundle loads far faster than the dev server's modules.
  e2e: {
    logLevel: 'error',
    plugins: [...sitePlugins(), manualPages],
    build: {
      minify: false,
      outDir: '.cache/e2e-pages',
      rolldownOptions: {
        input: [
          ...PAGES,
          ...['stage.html', 'components.html', 'three.html', 'firefox.html', 'worker.ts', 'steering-worker.ts'].map(
            (file) => inProject(`test/e2e/${file}`),
          ),
        ],
        preserveEntrySignatures: 'strict',
        output: { entryFileNames: ({ name }) => (name.endsWith('worker') ? '[name].js' : 'assets/[name]-[hash].js') },
      },
    },
    define: { 'process.env.NODE_ENV': '"development"' },
  },
  test: {
    test: {
      include: [process.env['npm_lifecycle_event'] === 'test:slow' ? 'test/**/*.slow.ts' : 'test/**/*.test.ts'],
      pool: 'forks',
      // Most of the time goes on compiling shaders, one at a time: so use every core, and let files share pipelines.
      maxWorkers: Math.min(availableParallelism(), 4),
      isolate: false,
      globalSetup: 'test/support/find-browser.ts',
      setupFiles: 'test/support/setup.ts',
      testTimeout: 120_000,
      hookTimeout: 120_000,
    },
  },
};

const DEMOS: ViteUserConfig = {
  root: 'demos',
  base: './',
  plugins: [...sitePlugins(), sourcePlugin()],
  build: {
    outDir: inProject('.cache/site'),
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    rolldownOptions: { input: PAGES },
  },
};

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      ...Object.entries(ENTRIES).map(([name, path]) => ({
        find: new RegExp(`^${name}$`),
        replacement: inOtherBuild(name) ?? inProject(path),
      })),
      { find: '#parse-css', replacement: inProject(PARSE_CSS.node) },
      // Its CommonJS entry does not load in Node.
      { find: /^wgsl_reflect$/, replacement: 'wgsl_reflect/wgsl_reflect.module.js' },
    ],
  },
  ...(MODES[mode] ?? DEMOS),
  plugins: [
    typegpu({ autoNamingEnabled: false }),
    chooseCssParser,
    precompileLite,
    flockwork({ checkWgsl: false, minifyWgsl: true, editorHints: false, posters: inProject('shaders/posters') }),
    (MODES[mode] ?? DEMOS).plugins,
  ],
}));
