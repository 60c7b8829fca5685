// What the compiler and the runtime must agree on about data on the GPU.

/** Invocations per workgroup: the most that compatibility-class GPUs allow. */
export const LANES = 128;

/** Shaders may not hold an infinity. In a packed column this number stands for one. */
export const NEVER = 3e38;

/** What `load` writes to the spare number of a 3D position, so that a kernel can tell a loaded agent from a new one. */
export const LOADED = -1;

/** The word at which each field of the uniform `clock` lies. */
export const CLOCK = {
  seed: 0,
  tick: 1,
  count: 2,
  dt: 3,
  time: 4,
  lag: 5,
  sinceDrawn: 6,
  aspect: 7,
  pixels: 8,
  cycle: 10,
};
export const CLOCK_BYTES = 48;

/** The sort's table ends with a word for each exponent of an f32, last first. It is set if an agent has moved so far since. */
export const DRIFT_WORDS = 256;
