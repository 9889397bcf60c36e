import { alterationsIn, markingAsCode } from '../../shared/markdown/altered.ts';
import { edited } from '../../shared/markdown/edits.ts';
import { passagesOf } from '../../shared/markdown/passages.ts';

export const alteredWords = (text: string): string[] => alterationsIn(passagesOf(text)).map(({ typed }) => typed);

export const markedAsCode = (text: string): string => edited(text, markingAsCode(alterationsIn(passagesOf(text))));
