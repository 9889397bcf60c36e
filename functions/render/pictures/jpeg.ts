import assert from 'node:assert';
import { imageSize } from 'image-size';
import { excessOf } from './size-limits.ts';

export interface Jpeg {
  type: 'jpeg';
  /** Without EXIF data, which may say where a photograph was taken, and which only some viewers turn it by. */
  bytes: Buffer;
  width: number;
  height: number;
  /** Clockwise degrees that set it upright, after any mirroring. */
  rotation: number;
  mirrored: boolean;
  channels: number;
}

const START_OF_IMAGE = 0xffd8;
const END_OF_IMAGE = Buffer.from([0xff, 0xd9]);
const MARKERS = { fill: 0xff, exif: 0xe1, quantization: 0xdb, scan: 0xda };
/** Baseline, extended and progressive: the kinds that Word and PDF viewers decode. */
const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

const ROTATION_BY_ORIENTATION = [0, 0, 0, 180, 180, 270, 90, 90, 270];
const MIRRORED_ORIENTATIONS = [2, 4, 5, 7];

/** Throws for a file that is cut short or has damaged headers, and says how one is too large. */
export function readJpeg(file: Buffer): Jpeg | string {
  const { segments, scanStart } = segmentsOf(file);
  const frame = segments.find(({ marker }) => FRAME_MARKERS.includes(marker))?.bytes;
  assert(frame !== undefined && segments.some(({ marker }) => marker === MARKERS.quantization));
  assert(file.includes(END_OF_IMAGE, scanStart));
  const [height, width, channels] = [frame.readUInt16BE(5), frame.readUInt16BE(7), frame.readUInt8(9)];
  assert(frame[4] === 8 && width > 0 && height > 0 && [1, 3, 4].includes(channels));
  const excess = excessOf(width, height);
  if (excess) return excess;

  const kept = segments.filter(({ marker }) => marker !== MARKERS.exif).map(({ bytes }) => bytes);
  const hasExif = kept.length < segments.length;
  const orientation = hasExif ? orientationOf(file) : 1;
  return {
    type: 'jpeg',
    bytes: hasExif ? Buffer.concat([file.subarray(0, 2), ...kept, file.subarray(scanStart)]) : file,
    width,
    height,
    rotation: ROTATION_BY_ORIENTATION[orientation] ?? 0,
    mirrored: MIRRORED_ORIENTATIONS.includes(orientation),
    channels,
  };
}

/** Broken EXIF data does no harm to the picture. */
function orientationOf(file: Buffer): number {
  try {
    return imageSize(file).orientation ?? 1;
  } catch {
    return 1;
  }
}

function segmentsOf(file: Buffer): { segments: { marker: number; bytes: Buffer }[]; scanStart: number } {
  assert(file.readUInt16BE(0) === START_OF_IMAGE);
  const segments = [];
  let start = 2;
  while (file.readUInt8(start + 1) !== MARKERS.scan) {
    assert(file[start] === MARKERS.fill);
    const marker = file.readUInt8(start + 1);
    const end = marker === MARKERS.fill ? start + 1 : start + 2 + file.readUInt16BE(start + 2);
    if (marker !== MARKERS.fill) segments.push({ marker, bytes: file.subarray(start, end) });
    start = end;
  }
  return { segments, scanStart: start };
}
