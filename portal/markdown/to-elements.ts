import MarkdownIt, { type Token } from 'markdown-it';
import { type ComponentChild, h } from 'preact';
import { keepPipesInCode, losesCells } from '../../shared/markdown/tables.ts';

/** The parser drops whatever lies deeper. */
const MAX_NESTING = 16;

/** Only its parser is used: tokens become elements, and no string ever becomes markup. */
const parser = new MarkdownIt({ html: false, maxNesting: MAX_NESTING }).use(keepPipesInCode);
// A definition such as `[1]: https://example.com` would vanish from the page.
parser.disable('reference');

const FOLLOWABLE = /^(https?:\/\/|mailto:)/i;

/** Anything else after an opening fence is the first line of the code. */
const LANGUAGE = /^\s*[\w+#-]{0,20}\s*$/;

/** Text that the parser would lose some of is shown as it was typed. */
export function toElements(text: string): ComponentChild[] {
  const tokens = parser.parse(text, {});
  const isTooDeep = tokens.some(({ level }) => level >= MAX_NESTING - 1);
  return isTooDeep || hasCutTable(tokens, text) ? [h('pre', null, text)] : nest(tokens);
}

function hasCutTable(tokens: Token[], text: string): boolean {
  const lines = text.split(/\r\n?|\n/);
  return tokens.some(({ type, map }) => type === 'table_open' && map && losesCells(lines.slice(...map)));
}

/** Turns a flat run of opening and closing tokens into a tree. */
function nest(tokens: Token[]): ComponentChild[] {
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
      children.push(leaf(token));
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

function leaf(token: Token): ComponentChild {
  switch (token.type) {
    case 'inline':
      return nest(token.children ?? []);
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
