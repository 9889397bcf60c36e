import assert from 'node:assert';
import { crc32, inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { excessOf } from './size-limits.ts';

export interface Png {
  type: 'png';
  /** The file up to its end mark. Some editors leave the uncropped picture after that. */
  bytes: Buffer;
  width: number;
  height: number;
  rotation: 0;
  mirrored: false;
  depth: number;
  channels: number;
  interlaced: boolean;
  palette: Buffer | undefined;
  hasTransparentColors: boolean;
  /** The compressed rows, as views of `bytes`. */
  data: Buffer[];
}

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const INDEXED = 3;
const LAST_FILTER = 4;

const COLOR_TYPES: Record<number, { channels: number; depths: number[] }> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

const WHOLE_PASS = [{ x: 0, y: 0, across: 1, down: 1 }];
const INTERLACED_PASSES = [
  { x: 0, y: 0, across: 8, down: 8 },
  { x: 4, y: 0, across: 8, down: 8 },
  { x: 0, y: 4, across: 4, down: 8 },
  { x: 2, y: 0, across: 4, down: 4 },
  { x: 0, y: 2, across: 2, down: 4 },
  { x: 1, y: 0, across: 2, down: 2 },
  { x: 0, y: 1, across: 1, down: 2 },
];

/**
 * Throws for a damaged file, and says how one is too large.
 * The rows of the usual kinds are checked without being decoded, which is far quicker.
 */
export function readPng(file: Buffer): Png | string {
  const { chunks, end } = chunksOf(file);
  const find = (type: string) => chunks.find((chunk) => chunk.type === type)?.data;
  const header = chunks[0]?.type === 'IHDR' ? chunks[0].data : undefined;
  assert(header?.length === 13);
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const [depth, colorType] = [header.readUInt8(8), header.readUInt8(9)];
  const colors = COLOR_TYPES[colorType];
  assert(width > 0 && height > 0 && colors?.depths.includes(depth) && colors !== undefined);
  assert(header.readUInt16BE(10) === 0 && header.readUInt8(12) <= 1);
  const excess = excessOf(width, height);
  if (excess) return excess;

  const palette = colorType === INDEXED ? find('PLTE') : undefined;
  assert(colorType !== INDEXED || (palette?.length && palette.length % 3 === 0 && palette.length <= 768));
  const png: Png = {
    type: 'png',
    bytes: file.subarray(0, end),
    width,
    height,
    rotation: 0,
    mirrored: false,
    depth,
    channels: colors.channels,
    interlaced: header[12] === 1,
    palette,
    hasTransparentColors: find('tRNS') !== undefined,
    data: chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data),
  };
  filteredRows(png);
  if (needsDecoding(png)) PNG.sync.read(png.bytes);
  return png;
}

/** These rare kinds have no counterpart in PDF. */
export const needsDecoding = (png: Png): boolean => png.interlaced || png.hasTransparentColors;

function chunksOf(file: Buffer): { chunks: { type: string; data: Buffer }[]; end: number } {
  assert(SIGNATURE.equals(file.subarray(0, SIGNATURE.length)));
  const chunks = [];
  let start = SIGNATURE.length;
  let type = '';
  while (type !== 'IEND') {
    const dataEnd = start + 8 + file.readUInt32BE(start);
    assert(file.readUInt32BE(dataEnd) === crc32(file.subarray(start + 4, dataEnd)));
    type = file.toString('latin1', start + 4, start + 8);
    chunks.push({ type, data: file.subarray(start + 8, dataEnd) });
    start = dataEnd + 4;
  }
  return { chunks, end: start };
}

/** Every row, each after the byte that names its filter. No more is unpacked than the header declares. */
export function filteredRows(png: Png): Buffer {
  const passes = (png.interlaced ? INTERLACED_PASSES : WHOLE_PASS)
    .map(({ x, y, across, down }) => ({
      pixels: Math.ceil((png.width - x) / across),
      rows: Math.ceil((png.height - y) / down),
    }))
    .filter(({ pixels, rows }) => pixels > 0 && rows > 0)
    .map(({ pixels, rows }) => ({ rows, rowBytes: 1 + Math.ceil((pixels * png.channels * png.depth) / 8) }));
  const size = passes.reduce((sum, { rows, rowBytes }) => sum + rows * rowBytes, 0);
  const unpacked = inflateSync(Buffer.concat(png.data), { maxOutputLength: size, chunkSize: size + 64 });
  assert(unpacked.length === size);

  let start = 0;
  for (const { rows, rowBytes } of passes) {
    for (let row = 0; row < rows; row += 1, start += rowBytes) assert(unpacked.readUInt8(start) <= LAST_FILTER);
  }
  return unpacked;
}
