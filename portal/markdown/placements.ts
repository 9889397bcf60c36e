import type { Token } from 'markdown-it';
import { placedIdOf } from '../../shared/markdown/figures.ts';
import { tokensOf } from '../../shared/markdown/tokens.ts';

const isPlacement = (token: Token | undefined) => token !== undefined && placedIdOf(token) !== undefined;

/** The tokens that place evidence, in reading order. */
export const placementsIn = (tokens: Token[]): Token[] =>
  tokens.flatMap(({ children }) => (children ?? []).filter(isPlacement));

/** The id of each figure that these texts place, in reading order. An id that is no picture among `files` makes none. */
export function figuresIn(texts: (string | null | undefined)[], files: { id: number; is_image: boolean }[]): number[] {
  const pictures = new Set(files.filter(({ is_image }) => is_image).map(({ id }) => id));
  return texts
    .flatMap((text) => (text?.includes('evidence:') ? placementsIn(tokensOf(text) ?? []) : []))
    .flatMap((token) => placedIdOf(token) ?? [])
    .filter((id) => pictures.has(id));
}

/** A figure is a block. One in a heading, a table, a link or emphasis moves to after it, and a paragraph makes room. */
export function withFiguresAsBlocks(tokens: Token[]): Token[] {
  const held: Token[] = [];
  let enclosures = 0;
  return tokens.flatMap((token, index) => {
    if (/^(heading|table)_/.test(token.type)) enclosures += token.nesting;
    const inline = token.children ?? [];
    if (inline.some(isPlacement)) {
      const moves = (child: Token) => isPlacement(child) && (enclosures > 0 || child.level > 0);
      const isSpareBreak = ({ tag }: Token, at: number) =>
        tag === 'br' && (isPlacement(inline[at - 1]) || isPlacement(inline[at + 1]));
      held.push(...inline.filter(moves));
      token.children = inline.filter((child, at) => !moves(child) && !isSpareBreak(child, at));
      const opening = tokens[index - 1];
      if (opening?.tag === 'p') opening.tag = 'div';
    }
    return enclosures === 0 && token.nesting === -1 ? [token, ...held.splice(0)] : token;
  });
}
