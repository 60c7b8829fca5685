import { crc32, deflateSync } from 'node:zlib';

export const [WIDTH, HEIGHT] = [96, 64];

/** A PNG written byte by byte, since browsers only write RGBA ones. */
function png(
  colorType: number,
  samples: (x: number, y: number) => number[],
  extra: [string, number[]][] = [],
  depth = 8,
) {
  const word = (value: number) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
  const rows = Array.from({ length: HEIGHT }, (_, y) => [
    0,
    ...Array.from({ length: WIDTH }, (_, x) => samples(x, y)).flat(),
  ]);
  const chunks: [string, number[]][] = [
    ['IHDR', [...word(WIDTH), ...word(HEIGHT), depth, colorType, 0, 0, 0]],
    ...extra,
    ['IDAT', [...deflateSync(Buffer.from(rows.flat()))]],
    ['IEND', []],
  ];
  const bytes = chunks.flatMap(([name, data]) => {
    const body = Buffer.from([...Buffer.from(name), ...data]);
    return [...word(data.length), ...body, ...word(crc32(body))];
  });
  return Buffer.from([137, 80, 78, 71, 13, 10, 26, 10, ...bytes]);
}

export const PNGS = {
  'PNG with alpha': png(6, (x, y) => [x * 2, 255 - y * 3, 90, y * 4]),
  'greyscale PNG': png(0, (x, y) => [x + y * 2]),
  '16-bit greyscale PNG with alpha': png(4, (x, y) => [x * 2, 7, 255 - y * 3, 9], [], 16),
  'palette PNG': png(3, (x, y) => [((x >> 4) + (y >> 4)) % 3], [
    ['PLTE', [255, 40, 0, 0, 200, 90, 30, 60, 255]],
    ['tRNS', [255, 128, 0]],
  ]),
  'PNG with a gamma of 1': png(2, (x, y) => [x * 2, y * 3, 60], [['gAMA', [0, 1, 134, 160]]]),
};

export const SVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 96 64">
  <rect width="48" height="32" fill="tomato" /><circle cx="64" cy="36" r="24" fill="teal" opacity=".6" /></svg>`;

/** The same JPEG, saying that it is stored in one of the eight EXIF orientations. */
export function withOrientation(jpeg: Buffer, orientation: number) {
  const entry = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0];
  const exif = [...Buffer.from('Exif\0\0MM'), 0, 42, 0, 0, 0, 8, 0, 1, ...entry, 0, 0, 0, 0];
  return Buffer.from([0xff, 0xd8, 0xff, 0xe1, 0, exif.length + 2, ...exif, ...jpeg.subarray(2)]);
}
