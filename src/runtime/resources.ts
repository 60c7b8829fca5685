import { CLOCK_BYTES } from '../common/gpu-layout.ts';
import { createFrame, type Frame } from './frame.ts';
import type { GpuResource } from './gpu/pass.ts';
import type { Recorder } from './gpu/recorder.ts';
import { sizedTexture, type SizedTexture } from './gpu/texture.ts';
import { createUniform, type Uniform } from './gpu/uniform.ts';
import { createInputStore, type InputStore } from './inputs.ts';
import type { Progress } from './progress.ts';
import type { Settings } from './settings.ts';
import { createStore, type Store } from './store.ts';

/** The bindings that drivers fill, by key. */
export type Externals = Map<string, { readonly current: GpuResource; destroy(): void }>;

/** What a simulation holds on the GPU and on the CPU. It outlives a recompile. */
export interface Resources {
  readonly recorder: Recorder;
  readonly settings: Settings;
  readonly store: Store;
  readonly output: SizedTexture;
  /** The child's picture, fitted to the canvas. With no child it is one clear texel. */
  readonly backdrop: SizedTexture;
  /** Those that are drawn from the output, by key. */
  readonly textures: Map<string, SizedTexture>;
  readonly externals: Externals;
  readonly clock: Uniform;
  readonly inputs: InputStore;
  readonly frame: Frame;
  /** The module `extras.ts`, once it has been asked for and has arrived. */
  extras?: object;
  /** Undefined until the agents have spawned. */
  progress?: Progress | undefined;
  /** Set once someone has asked for the output texture. From then on, every drawing writes it. */
  keepsOutput?: boolean;
}

export function createResources(name: string, recorder: Recorder, settings: Settings): Resources {
  const dt = 1 / settings.tickRate;
  const inputs = createInputStore();
  inputs.set('dt', dt);
  inputs.set('canvas', settings.canvas);
  inputs.set('neighborLimit', settings.maxNeighbors);
  return {
    recorder,
    settings,
    store: createStore(recorder),
    output: sizedTexture(recorder, name, 'rgba16float', GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC),
    backdrop: sizedTexture(recorder, 'backdrop', 'rgba8unorm'),
    textures: new Map(),
    externals: new Map(),
    clock: createUniform(CLOCK_BYTES),
    inputs,
    frame: createFrame(dt),
  };
}
