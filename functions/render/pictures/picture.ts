import { type Jpeg, readJpeg } from './jpeg.ts';
import { type Png, readPng } from './png.ts';

export type Picture = Png | Jpeg;

const POINTS_A_PIXEL = 72 / 96;

/** The picture, or what is wrong with it. */
export function readPicture(file: Uint8Array): Picture | string {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  try {
    return bytes[0] === 0xff ? readJpeg(bytes) : readPng(bytes);
  } catch {
    return 'damaged';
  }
}

export const liesOnItsSide = (picture: Picture): boolean => picture.rotation % 180 !== 0;

/** The size on the page once upright: its own at 96 pixels an inch, or as much of that as fits. */
export function fitPicture(picture: Picture, maxWidth: number, maxHeight: number): { width: number; height: number } {
  const [width, height] = liesOnItsSide(picture) ? [picture.height, picture.width] : [picture.width, picture.height];
  const scale = Math.min(POINTS_A_PIXEL, maxWidth / width, maxHeight / height);
  return { width: Math.max(1, width * scale), height: Math.max(1, height * scale) };
}
