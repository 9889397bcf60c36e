import { inDigits } from '../../../shared/domain/limits.ts';

/** More than an 8K screen or most cameras give. A reader's viewer needs four bytes for each. */
const MAX_PIXELS = 50_000_000;

/** A decoder pays for each row, however few pixels it has. */
const MAX_SIDE = 30_000;

/** How a picture of this size is too large, if it is. */
export function excessOf(width: number, height: number): string | undefined {
  if (width * height > MAX_PIXELS) return `larger than ${MAX_PIXELS / 1e6} megapixels`;
  return Math.max(width, height) > MAX_SIDE ? `longer than ${inDigits(MAX_SIDE)} pixels` : undefined;
}
