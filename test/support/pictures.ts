import type { Pixels } from 'flockwork';

export function pixelAt({ width, data }: Pixels, x: number, y: number) {
  return [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 4)];
}

/** Alpha as a mass, in pixels: its total, its centre, and its spread along each axis. */
export function moments({ width, height, data }: Pixels) {
  let [mass, sumX, sumY, sumXX, sumYY] = [0, 0, 0, 0, 0];
  for (let y = 0.5; y < height; y++) {
    for (let x = 0.5; x < width; x++) {
      const alpha = data[(Math.floor(y) * width + Math.floor(x)) * 4 + 3]! / 255;
      mass += alpha;
      sumX += alpha * x;
      sumY += alpha * y;
      sumXX += alpha * x * x;
      sumYY += alpha * y * y;
    }
  }
  const [x, y] = [sumX / mass, sumY / mass];
  return { mass, x, y, spreadX: Math.sqrt(sumXX / mass - x * x), spreadY: Math.sqrt(sumYY / mass - y * y) };
}
