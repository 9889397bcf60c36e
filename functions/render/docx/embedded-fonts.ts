import { createHash } from 'node:crypto';
import { CODE_FAMILY, type FaceName, readFont, TEXT_FAMILY } from '../assets.ts';
import { type WordPackage, wordContentType } from './word-package.ts';
import { element, valued, wordPart, type Xml } from './xml.ts';

const FONT_TABLE = 'word/fontTable.xml';
const FONT_TYPE = 'application/vnd.openxmlformats-officedocument.obfuscatedFont';
const OBFUSCATED_BYTES = 32;

/** So that a report looks the same on a machine that lacks its fonts. */
export function embedFonts(word: WordPackage): void {
  word.add(word.main, 'fontTable', FONT_TABLE, wordContentType('fontTable'), '');
  const text = element(
    'w:font',
    { 'w:name': TEXT_FAMILY },
    valued('w:altName', 'Calibri'),
    valued('w:family', 'swiss'),
    valued('w:pitch', 'variable'),
    embed(word, 'w:embedRegular', 'regular'),
    embed(word, 'w:embedBold', 'bold'),
    embed(word, 'w:embedItalic', 'italic'),
    embed(word, 'w:embedBoldItalic', 'boldItalic'),
  );
  word.write(FONT_TABLE, wordPart('w:fonts', text, codeFont(embed(word, 'w:embedRegular', 'mono'))));
}

function codeFont(files: Xml): Xml {
  const description = valued('w:altName', 'Consolas') + valued('w:family', 'modern') + valued('w:pitch', 'fixed');
  return element('w:font', { 'w:name': CODE_FAMILY }, description, files);
}

/** The format wants the start of a font masked with a GUID, read backwards (ECMA-376 part 1, 17.8.1). */
function embed(word: WordPackage, tag: string, face: FaceName): Xml {
  const font = readFont(face);
  const digits = createHash('sha256').update(face).digest('hex').slice(0, 32).toUpperCase();
  const mask = Buffer.from(digits, 'hex').reverse();
  for (let index = 0; index < OBFUSCATED_BYTES; index += 1) {
    font[index] = font.readUInt8(index) ^ mask.readUInt8(index % mask.length);
  }
  const id = word.add(FONT_TABLE, 'font', `word/fonts/${face}.odttf`, FONT_TYPE, font);
  return element(tag, {
    'r:id': id,
    'w:fontKey': digits.replace(/(.{8})(.{4})(.{4})(.{4})(.{12})/, '{$1-$2-$3-$4-$5}'),
  });
}
