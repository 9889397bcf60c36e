import type { Token } from 'markdown-it';
import { type ComponentChild, h } from 'preact';
import { placedCaptionOf, placedIdOf } from '../../shared/markdown/figures.ts';
import { fillNamesIn, type NameValues } from '../../shared/markdown/names.ts';
import { losesCells } from '../../shared/markdown/tables.ts';
import { tokensOf } from '../../shared/markdown/tokens.ts';
import { placementsIn, withFiguresAsBlocks } from './placements.ts';

export interface Placement {
  id: number | undefined;
  caption: string;
}

interface Options {
  names?: NameValues;
  /** Gives an element for each placement. Without it, they are shown as any other image is. */
  figures?(placements: Placement[]): ComponentChild[];
  /** For a fence that names a language. */
  code?(code: string, language: string): ComponentChild;
}

/** The elements that stand for some tokens, in place of the usual ones. */
type Special = Map<Token, ComponentChild>;

const FOLLOWABLE = /^(https?:\/\/|mailto:)/i;

/** Anything else after an opening fence is the first line of the code. */
const LANGUAGE = /^\s*[\w+#-]{0,20}\s*$/;

/** Tokens become elements, and no string ever becomes markup. Text that would lose some of itself is shown as typed. */
export function toElements(text: string, { names, figures, code }: Options = {}): ComponentChild[] {
  const tokens = tokensOf(text);
  if (!tokens || hasCutTable(tokens, text)) return [h('pre', null, text)];
  if (names) fillNamesIn(tokens, names);

  const special: Special = new Map();
  for (const token of tokens) {
    const language = token.type === 'fence' && LANGUAGE.test(token.info) && token.info.trim();
    if (code && language) special.set(token, code(token.content, language));
  }
  const placements = placementsIn(tokens);
  if (!figures || placements.length === 0) return nest(tokens, special);

  const made = figures(placements.map((token) => ({ id: placedIdOf(token), caption: placedCaptionOf(token) })));
  for (const [index, token] of placements.entries()) special.set(token, made[index]);
  return nest(withFiguresAsBlocks(tokens), special);
}

function hasCutTable(tokens: Token[], text: string): boolean {
  const lines = text.split(/\r\n?|\n/);
  return tokens.some(({ type, map }) => type === 'table_open' && map && losesCells(lines.slice(...map)));
}

/** Turns a flat run of opening and closing tokens into a tree. */
function nest(tokens: Token[], special: Special): ComponentChild[] {
  let children: ComponentChild[] = [];
  const open: { token: Token; siblings: ComponentChild[] }[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      open.push({ token, siblings: children });
      children = [];
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    if (closed) {
      closed.siblings.push(container(closed.token, children));
      children = closed.siblings;
    } else {
      children.push(special.get(token) ?? leaf(token, special));
    }
  }
  return children;
}

function container(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  switch (token.tag) {
    case 'a':
      return link(attribute(token, 'href'), children);
    case 'ol':
      return h('ol', { start: Number(attribute(token, 'start') || 1) }, children);
    case 'table':
      return h('div', { class: 'scrolls', tabIndex: 0 }, h('table', null, children));
    case 'th':
    case 'td':
      return h(token.tag, { 'data-align': attribute(token, 'style').split(':')[1] }, children);
    default:
      // A page has its own first and second levels of heading.
      return h(token.type === 'heading_open' ? 'h3' : token.tag, null, children);
  }
}

function leaf(token: Token, special: Special): ComponentChild {
  switch (token.type) {
    case 'inline':
      return nest(token.children ?? [], special);
    case 'code_inline':
      return h('code', null, token.content);
    case 'fence':
    case 'code_block':
      return h('pre', null, LANGUAGE.test(token.info) ? token.content : `${token.info}\n${token.content}`);
    case 'softbreak':
    case 'hardbreak':
      return h('br', null);
    case 'hr':
      return h('hr', null);
    case 'image':
      // Loading it would tell a third party who reads the finding, and when.
      return `[Image: ${token.content || 'untitled'}, ${attribute(token, 'src')}]`;
    default:
      return token.content;
  }
}

function link(href: string, children: ComponentChild[]): ComponentChild {
  if (!FOLLOWABLE.test(href)) return [children, ` (${href})`];
  return h('a', { href, title: href, target: '_blank', rel: 'noopener noreferrer' }, children);
}

const attribute = (token: Token, name: string) => String(token.attrGet(name) ?? '');
