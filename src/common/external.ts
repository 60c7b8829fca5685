/** What can fill an external. A typed array becomes a storage buffer; give a new array to change it. */
export type External =
  | GPUBuffer
  | GPUTexture
  | GPUTextureView
  | GPUSampler
  | Float32Array<ArrayBuffer>
  | Uint32Array<ArrayBuffer>
  | Int32Array<ArrayBuffer>;
