import { fileURLToPath } from 'node:url';
import typegpu from 'unplugin-typegpu/vite';
import { defineConfig, type ViteUserConfig } from 'vitest/config';

const inProject = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const ENTRIES = {
  flockwork: 'src/index.ts',
  'flockwork/std': 'src/std/index.ts',
  'flockwork/shaders': 'shaders/index.ts',
  'flockwork/element': 'src/web/element.ts',
  'flockwork/react': 'src/web/react.ts',
  'flockwork/testing': 'src/testing/index.ts',
};

/** What each `--mode` adds. With none, `vite` serves the demos and `vite build` makes a static site of them. */
const MODES: Record<string, ViteUserConfig> = {
  library: {
    build: {
      minify: false,
      lib: { entry: Object.values(ENTRIES).map(inProject), formats: ['es'] },
      rolldownOptions: {
        external: [/^(typegpu|culori|react|webgpu)(\/|$)/, /^node:/],
        output: { preserveModules: true, preserveModulesRoot: inProject('.'), entryFileNames: '[name].js' },
      },
    },
  },
  // One file that needs only Node and Dawn, so that it can be copied to another machine.
  bench: {
    logLevel: 'error',
    ssr: { noExternal: true, external: ['webgpu'] },
    build: {
      ssr: 'test/bench/main.ts',
      outDir: '.cache/bench',
      rolldownOptions: { output: { entryFileNames: 'bench.mjs', codeSplitting: false } },
    },
  },
  e2e: { optimizeDeps: { entries: ['demos/index.html', 'test/e2e/*.html'] }, server: { hmr: false, watch: null } },
  test: {
    test: {
      include: ['test/**/*.test.ts'],
      pool: 'forks',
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
  build: { outDir: inProject('.cache/site'), emptyOutDir: true },
};

export default defineConfig(({ mode }) => ({
  plugins: [typegpu({ autoNamingEnabled: false })],
  resolve: {
    alias: [
      ...Object.entries(ENTRIES).map(([name, path]) => ({
        find: new RegExp(`^${name}$`),
        replacement: inProject(path),
      })),
      // Its CommonJS entry does not load in Node.
      { find: /^wgsl_reflect$/, replacement: 'wgsl_reflect/wgsl_reflect.module.js' },
    ],
  },
  ...(MODES[mode] ?? DEMOS),
}));
