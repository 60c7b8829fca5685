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

/** A raw RGBA image, from the colour at each pixel. */
export function paint(width: number, height: number, colorAt: (x: number, y: number) => number[]) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let pixel = 0; pixel < width * height; pixel++)
    data.set(colorAt(pixel % width, Math.floor(pixel / width)), pixel * 4);
  return { width, height, data };
}

/** Red and green above, blue and white below. */
export function quadrants(width: number, height: number) {
  const colors = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [255, 255, 255, 255],
  ];
  return paint(width, height, (x, y) => colors[Number(x >= width / 2) + 2 * Number(y >= height / 2)]!);
}
