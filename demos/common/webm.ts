export interface VideoShape {
  readonly width: number;
  readonly height: number;
  readonly framesPerSecond: number;
}

type Bytes = readonly Uint8Array<ArrayBuffer>[];

const bigEndian = (value: number, length: number): Uint8Array<ArrayBuffer> =>
  Uint8Array.from({ length }, (_, at) => Math.floor(value / 256 ** (length - 1 - at)) % 256);

/** An EBML element: its id, its size in the eight-byte form, and its content. */
function element(id: number, ...content: (Bytes | number | string)[]): Bytes {
  const parts = content.flatMap((each) =>
    typeof each === 'number'
      ? [bigEndian(each, 4)]
      : typeof each === 'string'
        ? [new TextEncoder().encode(each)]
        : each,
  );
  const size = parts.reduce((total, { length }) => total + length, 0);
  return [bigEndian(id, Math.ceil(id.toString(16).length / 2)), Uint8Array.of(1), bigEndian(size, 7), ...parts];
}

/** Matroska's ids. */
const ID = {
  header: 0x1a45dfa3,
  docType: 0x4282,
  segment: 0x18538067,
  info: 0x1549a966,
  nanosecondsPerTick: 0x2ad7b1,
  duration: 0x4489,
  muxingApp: 0x4d80,
  writingApp: 0x5741,
  tracks: 0x1654ae6b,
  track: 0xae,
  trackNumber: 0xd7,
  trackUid: 0x73c5,
  trackType: 0x83,
  codec: 0x86,
  video: 0xe0,
  width: 0xb0,
  height: 0xba,
  cluster: 0x1f43b675,
  timestamp: 0xe7,
  block: 0xa3,
};

/** A WebM file of VP8 frames, in order. */
export function webm(chunks: readonly EncodedVideoChunk[], { width, height, framesPerSecond }: VideoShape): Blob {
  const duration = new DataView(new ArrayBuffer(8));
  duration.setFloat64(0, (chunks.length * 1000) / framesPerSecond);
  const clusters = chunks.flatMap((chunk) => {
    // Track 1, no offset from the cluster's time, and whether it is a key frame.
    const block = new Uint8Array(4 + chunk.byteLength);
    block.set([0x81, 0, 0, chunk.type === 'key' ? 0x80 : 0]);
    chunk.copyTo(block.subarray(4));
    return element(ID.cluster, element(ID.timestamp, Math.round(chunk.timestamp / 1000)), element(ID.block, [block]));
  });
  const info = element(
    ID.info,
    element(ID.nanosecondsPerTick, 1e6),
    element(ID.duration, [new Uint8Array(duration.buffer)]),
    element(ID.muxingApp, 'flockwork'),
    element(ID.writingApp, 'flockwork'),
  );
  const track = element(
    ID.track,
    element(ID.trackNumber, 1),
    element(ID.trackUid, 1),
    element(ID.trackType, 1),
    element(ID.codec, 'V_VP8'),
    element(ID.video, element(ID.width, width), element(ID.height, height)),
  );
  const segment = element(ID.segment, info, element(ID.tracks, track), clusters);
  return new Blob([...element(ID.header, element(ID.docType, 'webm')), ...segment], { type: 'video/webm' });
}
