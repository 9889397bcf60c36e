import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The bundler copies these folders next to the bundle's code, so the same paths hold there. */
export const FONTS_FOLDER = fileURLToPath(new URL('fonts', import.meta.url));
export const TYPST_FOLDER = fileURLToPath(new URL('typst', import.meta.url));

const FILES = {
  regular: 'ibm-plex-sans-regular.ttf',
  bold: 'ibm-plex-sans-bold.ttf',
  italic: 'ibm-plex-sans-italic.ttf',
  boldItalic: 'ibm-plex-sans-bold-italic.ttf',
  mono: 'dejavu-sans-mono.ttf',
  arabic: 'ibm-plex-sans-arabic-regular.ttf',
  hebrew: 'noto-sans-hebrew-regular.ttf',
  chinese: 'noto-sans-sc-regular.ttf',
  korean: 'noto-sans-kr-regular.ttf',
  emoji: 'noto-emoji-regular.ttf',
} as const;
export type FaceName = keyof typeof FILES;

export const TEXT_FAMILY = 'IBM Plex Sans';
export const CODE_FAMILY = 'DejaVu Sans Mono';

/** For the characters that those two lack. The Chinese font also holds Japanese. */
export const SCRIPT_FAMILIES = [
  'IBM Plex Sans Arabic',
  'Noto Sans Hebrew',
  'Noto Sans SC',
  'Noto Sans KR',
  'Noto Emoji',
];

export const readFont = (face: FaceName): Buffer => readFileSync(join(FONTS_FOLDER, FILES[face]));
