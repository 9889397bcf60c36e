import type { Token } from 'markdown-it';
import { tokensOf } from './tokens.ts';

/** A paragraph, a heading or a table's row: the parts of a text that are not blocks of code. */
export interface Passage {
  /** Where it starts in the text. */
  start: number;
  /** Its lines as they were typed. */
  typed: string;
  /** What a reader sees of it, with a line break in place of any code. */
  shown: string;
  pictures: Token[];
}

function shownOf({ type, content, children }: Token): string {
  if (children) return children.map(shownOf).join('');
  if (type === 'text' || type === 'text_special') return content;
  return type === 'code_inline' || type.endsWith('break') ? '\n' : '';
}

/** A text that is too intricate to parse is shown as code, and so has none. */
export function passagesOf(markdown: string): Passage[] {
  const lineStarts = [0, ...[...markdown.matchAll(/\r\n?|\n/g)].map((match) => match.index + match[0].length)];
  const passages: Passage[] = [];
  // A table's cell knows no lines, but its row does.
  let lines = [0, 0];
  for (const token of tokensOf(markdown) ?? []) {
    lines = token.map ?? lines;
    if (token.type !== 'inline') continue;
    const [start = 0, end] = lines.map((line) => lineStarts[line]);
    let passage = passages.at(-1);
    if (passage?.start !== start) {
      passage = { start, typed: markdown.slice(start, end), shown: '', pictures: [] };
      passages.push(passage);
    }
    passage.shown += `${shownOf(token)}\n`;
    for (const part of token.children ?? []) {
      if (part.type === 'image') passage.pictures.push(part);
    }
  }
  return passages;
}
