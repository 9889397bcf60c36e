import { getContrast, mix, readableColor, toHex } from 'color2k';

/** What WCAG asks of ordinary text. */
const LEGIBLE = 4.5;

const STEPS = 50;

/** The colour, darkened or lightened only as far as text in it needs on that background. All are `#rrggbb`. */
export function legibleOn(color: string, background: string, ratio = LEGIBLE): string {
  const extreme = readableColor(background);
  const shades = Array.from({ length: STEPS }, (_, step) => toHex(mix(color, extreme, step / STEPS)));
  return shades.find((shade) => getContrast(shade, background) >= ratio) ?? toHex(extreme);
}
