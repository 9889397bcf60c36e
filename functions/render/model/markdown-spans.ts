import type { Token } from 'markdown-it';
import { placedIdOf } from '../../../shared/markdown/figures.ts';
import type { Span } from './blocks.ts';
import { printable } from './printable.ts';

/** Text, then the picture that the author placed after it. */
export interface Stretch {
  spans: Span[];
  picture?: Token;
}

/** A link is never live: in a finding it is often an attack, which one click would send. Its address is shown. */
export function stretchesOf(tokens: Token[]): Stretch[] {
  const stretches: Stretch[] = [];
  let spans: Span[] = [];
  const depth = { strong: 0, em: 0, s: 0 };
  let link = { target: '', firstSpan: 0 };

  function add(text: string, code = false): void {
    if (text === '') return;
    spans.push({ text: printable(text), bold: depth.strong > 0, italic: depth.em > 0, strike: depth.s > 0, code });
  }

  for (const token of tokens) {
    if (token.tag === 'strong' || token.tag === 'em' || token.tag === 's') {
      depth[token.tag] += token.nesting;
    } else if (token.type === 'link_open') {
      link = { target: token.markup === 'autolink' ? '' : targetOf(token, 'href'), firstSpan: spans.length };
    } else if (token.type === 'link_close') {
      const labelIsTarget = spans.length === link.firstSpan + 1 && spans.at(-1)?.text === link.target;
      if (link.target !== '' && !labelIsTarget) add(` (${link.target})`);
    } else if (placedIdOf(token) !== undefined) {
      stretches.push({ spans, picture: token });
      spans = [];
    } else if (token.type === 'image') {
      add(`![${token.content}](${targetOf(token, 'src')})`);
    } else if (token.tag === 'br') {
      add('\n');
    } else {
      add(token.content, token.type === 'code_inline');
    }
  }
  return [...stretches, { spans }];
}

function targetOf(token: Token, attribute: string): string {
  const address = String(token.attrGet(attribute) ?? '');
  const title = token.attrGet('title');
  return title ? `${address} "${title}"` : address;
}
