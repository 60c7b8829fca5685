/** A uniform's value on the CPU. Each dispatch sees the value that it had when that dispatch was recorded. */
export interface Uniform {
  readonly f32: Float32Array<ArrayBuffer>;
  readonly u32: Uint32Array<ArrayBuffer>;
  readonly i32: Int32Array<ArrayBuffer>;
  /** Writes the words that follow formulas. The recorder calls it before each use. */
  refresh?: () => void;
  /** The submit that holds a copy of the words, and at which byte. The recorder keeps these. */
  stagedIn: number;
  stagedAt: number;
  /** Call it after writing to any of the arrays. */
  changed(): void;
}

export function createUniform(bytes: number): Uniform {
  const u32 = new Uint32Array(Math.ceil(bytes / 16) * 4);
  const uniform: Uniform = {
    u32,
    i32: new Int32Array(u32.buffer),
    f32: new Float32Array(u32.buffer),
    stagedIn: -1,
    stagedAt: 0,
    changed() {
      uniform.stagedIn = -1;
    },
  };
  return uniform;
}
