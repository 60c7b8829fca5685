import type { External } from '../common/external.ts';
import type { Size } from '../common/frame.ts';
import type { DriverContext } from './driver.ts';
import type { GpuResource } from './gpu/pass.ts';
import type { Recorder } from './gpu/recorder.ts';

/** The binding of that key, for a driver to fill. */
export function external({ externals, recorder }: DriverContext, key: string): ExternalSlot {
  if (!externals.has(key)) externals.set(key, new ExternalSlot(recorder, key));
  return externals.get(key) as ExternalSlot;
}

export function bindExternal(context: DriverContext, key: string, given: External): void {
  external(context, key).bind(given);
}

/** A binding that a driver fills: with a resource of the user's, or with data from the CPU. It is unset until then. */
class ExternalSlot {
  current!: GpuResource;
  readonly #recorder: Recorder;
  readonly #label: string;
  #given: External | undefined;
  #owned: GPUBuffer | undefined;
  #texture: GPUTexture | undefined;

  constructor(recorder: Recorder, label: string) {
    this.#recorder = recorder;
    this.#label = label;
  }

  /** Does nothing if it is given the same object again. A typed array gets a buffer of its own length. */
  bind(given: External): void {
    if (given === this.#given) return;
    this.#given = given;
    if (this.#owned) this.#recorder.submit();
    this.destroy();
    if (ArrayBuffer.isView(given)) this.write(given);
    else this.current = 'createView' in given ? given.createView() : given;
  }

  /**
   * Uploads into a buffer that grows to fit. Work that is already recorded sees the old content. Only the elements from
   * `first` up to `end` need have changed.
   */
  write(data: Extract<External, ArrayBufferView>, first = 0, end = data.length): void {
    const { device } = this.#recorder;
    if (this.#owned) this.#recorder.submit();
    if (this.#owned && this.#owned.size >= data.byteLength) {
      device.queue.writeBuffer(this.#owned, first * 4, data, first, end - first);
      return;
    }
    this.destroy();
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    this.current = this.#owned = device.createBuffer({
      label: this.#label,
      size: Math.max(data.byteLength, 16),
      usage,
    });
    device.queue.writeBuffer(this.#owned, 0, data);
  }

  /** Uploads an array of rgba8unorm pictures of one size, each with all its mipmaps. */
  writeLayers([width, height]: Size, layers: readonly (readonly Uint8Array<ArrayBuffer>[])[]): void {
    const { device } = this.#recorder;
    if (this.#texture) this.#recorder.submit();
    this.destroy();
    const texture = (this.#texture = device.createTexture({
      label: this.#label,
      size: [width, height, layers.length],
      mipLevelCount: layers[0]!.length,
      format: 'rgba8unorm',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
      textureBindingViewDimension: '2d-array',
    }));
    layers.forEach((levels, layer) =>
      levels.forEach((texels, mipLevel) => {
        const size = [width >> mipLevel || 1, height >> mipLevel || 1];
        device.queue.writeTexture(
          { texture, mipLevel, origin: [0, 0, layer] },
          texels,
          { bytesPerRow: size[0]! * 4 },
          size,
        );
      }),
    );
    this.current = texture.createView({ dimension: '2d-array' });
  }

  destroy(): void {
    this.#texture?.destroy();
    this.#owned?.destroy();
    this.#owned = undefined;
  }
}
