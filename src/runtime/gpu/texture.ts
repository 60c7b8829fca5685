import type { Size } from '../../common/frame.ts';
import type { Slot } from './pass.ts';
import type { Recorder } from './recorder.ts';

/** A texture that is made when it is first used, and replaced when its size changes. */
export interface SizedTexture {
  size: Size;
  /** Undefined until it is used. */
  allocated?: GPUTexture | undefined;
  texture(): GPUTexture;
  readonly view: Slot<GPUTextureView>;
  /** Gives whether the size changed, which also blanks the texture. */
  resize(size: Size): boolean;
  destroy(): void;
}

/** It can be sampled and drawn on, besides `moreUsage`. */
export function sizedTexture(recorder: Recorder, label: string, format: GPUTextureFormat, moreUsage = 0): SizedTexture {
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT | moreUsage;
  let view: GPUTextureView | undefined;
  const sized: SizedTexture = {
    size: [1, 1],
    texture: () => (sized.allocated ??= recorder.device.createTexture({ label, format, usage, size: [...sized.size] })),
    view: () => (view ??= sized.texture().createView()),
    resize(size) {
      if (size[0] === sized.size[0] && size[1] === sized.size[1]) return false;
      if (sized.allocated) recorder.submit();
      sized.destroy();
      sized.allocated = view = undefined;
      sized.size = size;
      return true;
    },
    destroy: () => sized.allocated?.destroy(),
  };
  return sized;
}
