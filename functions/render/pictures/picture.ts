import { loadSharp } from '../native-packages.ts';

/** Upright, opaque, in sRGB, and with nothing but its pixels: no place where it was taken, and no uncropped rest. */
export interface Picture {
  type: 'png' | 'jpeg';
  bytes: Buffer;
  width: number;
  height: number;
}

export type PictureFault = 'damaged' | 'huge';

/** More than an 8K screen or most cameras give. */
export const MAX_PIXELS = 50_000_000;

/** A decoder pays for each row, however few pixels it has. */
export const MAX_SIDE = 30_000;

/** About 300 pixels an inch on the page. A full-HD screenshot keeps every pixel. */
const LARGEST_SHOWN = { width: 2000, height: 2000, fit: 'inside', withoutEnlargement: true } as const;

const POINTS_A_PIXEL = 72 / 96;

function open(file: Uint8Array) {
  const sharp = loadSharp();
  sharp.cache(false);
  return sharp(file, { autoOrient: true, limitInputPixels: false, failOn: 'error' });
}

async function headerOf(file: Uint8Array) {
  try {
    return await open(file).metadata();
  } catch {
    return undefined;
  }
}

/** For a file that starts like a PNG or JPEG. `onPng` learns of the pixels before they are decoded, and may throw. */
export async function readPicture(file: Uint8Array, onPng?: (pixels: number) => void): Promise<Picture | PictureFault> {
  const header = await headerOf(file);
  const type = header?.format;
  if (!header || (type !== 'png' && type !== 'jpeg')) return 'damaged';
  const pixels = header.width * header.height;
  if (pixels > MAX_PIXELS || Math.max(header.width, header.height) > MAX_SIDE) return 'huge';

  if (type === 'png') onPng?.(pixels);
  const scaled = open(file).resize(LARGEST_SHOWN).flatten({ background: 'white' });
  const encoded = type === 'png' ? scaled.png({ compressionLevel: 3 }) : scaled.jpeg({ quality: 85 });
  return encoded.toBuffer({ resolveWithObject: true }).then(
    ({ data, info }) => ({ type, bytes: data, width: info.width, height: info.height }),
    () => 'damaged',
  );
}

export interface Size {
  width: number;
  height: number;
}

/** The size on the page: its own at 96 pixels an inch, or as much of that as fits. */
export function fitPicture({ width, height }: Size, room: Size): Size {
  const scale = Math.min(POINTS_A_PIXEL, room.width / width, room.height / height);
  return { width: Math.max(1, width * scale), height: Math.max(1, height * scale) };
}
