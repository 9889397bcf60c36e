import { create, type Font } from 'fontkit';
import { type FaceName, readFont } from '../assets.ts';
import { spelledOut } from '../model/printable.ts';

const FACES: FaceName[] = ['regular', 'mono', 'arabic', 'hebrew', 'chinese', 'korean', 'emoji'];

/** Anything but the letters and punctuation of Western Europe, which the text font is known to have. */
const UNUSUAL = /[^\n\t -~\u00a0-\u00ac\u00ae-\u00ff–—‘’“”•…]/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

/** Within Arabic script or after an emoji, these only choose the shape of what stands beside them. */
const SHAPER = /(?<=[\p{Script=Arabic}\p{Extended_Pictographic}]\p{M}?)(?:[\u200c-\u200f]|\p{Variation_Selector})/uy;

const fonts = new Map<FaceName, Font>();

function fontOf(face: FaceName): Font {
  const font = fonts.get(face) ?? create(readFont(face));
  if ('fonts' in font) throw new Error(`The ${face} font is a collection.`);
  fonts.set(face, font);
  return font;
}

/** A character that would be an empty box, or nothing at all, is spelled out. */
export function settable(text: string): string {
  return text.replace(UNUSUAL, (character, index) => {
    SHAPER.lastIndex = index;
    if (INVISIBLE.test(character)) return SHAPER.test(text) ? character : spelledOut(character);
    const hasGlyph = FACES.some((face) => fontOf(face).hasGlyphForCodePoint(character.codePointAt(0) ?? 0));
    return hasGlyph ? character : spelledOut(character);
  });
}
