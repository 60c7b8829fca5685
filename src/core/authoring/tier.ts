/** `mobile` is a touch screen whose long side is at most 1366 CSS pixels. Without a screen, `desktop`. */
export type Tier = 'desktop' | 'mobile';

export type ByTier<Value> = Readonly<Record<Tier, Value>>;

export function detectTier(): Tier {
  const { screen, matchMedia } = globalThis as Partial<Pick<Window, 'screen' | 'matchMedia'>>;
  if (!screen || !matchMedia) return 'desktop';
  const small = Math.max(screen.width, screen.height) <= 1366;
  return small && matchMedia.call(globalThis, '(pointer: coarse)').matches ? 'mobile' : 'desktop';
}

/** The texture side for this device's tier. */
export function resolveRenderRes(sides: ByTier<number>): number {
  return sides[detectTier()];
}

/** Sizes are given in pixels of a canvas this tall, and scale with the real one. */
export const SIZE_REF_RES = 1024;
