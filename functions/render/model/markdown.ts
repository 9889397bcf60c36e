import type { Token } from 'markdown-it';
import { losesCells } from '../../../shared/markdown/tables.ts';
import { HEADING_LEVELS, type HeadingLevel } from '../theme.ts';
import type { Alignment, Block, Span } from './blocks.ts';
import { fittedTable } from './fitted-table.ts';
import { spansOf } from './markdown-spans.ts';
import { tokensOf } from './markdown-tokens.ts';
import { printable } from './printable.ts';

const MAX_COLUMNS = 10;

interface Node {
  token: Token;
  children: Node[];
}

interface Context {
  lines: string[];
  levelOf: (token: Token) => HeadingLevel;
}

/** The text's highest heading gets `topLevel`. What cannot be set without losing some of it is shown as typed. */
export function parseMarkdown(markdown: string | null, topLevel: HeadingLevel): Block[] {
  const text = printable(markdown ?? '');
  const tokens = tokensOf(text);
  if (tokens === null) return [{ kind: 'code', text }];

  const tags = [...new Set(tokens.filter(({ type }) => type === 'heading_open').map(({ tag }) => tag))].sort();
  const levelOf = ({ tag }: Token) => HEADING_LEVELS[topLevel - 1 + tags.indexOf(tag)] ?? 6;
  return blocksOf(treeOf(tokens), { lines: text.split('\n'), levelOf });
}

function treeOf(tokens: Token[]): Node[] {
  const roots: Node[] = [];
  const open: Node[] = [];
  for (const token of tokens) {
    if (token.nesting === -1) {
      open.pop();
      continue;
    }
    const node = { token, children: [] };
    (open.at(-1)?.children ?? roots).push(node);
    if (token.nesting === 1) open.push(node);
  }
  return roots;
}

const blocksOf = (nodes: Node[], context: Context): Block[] => nodes.map((node) => blockOf(node, context));

const inlineOf = ({ children }: Node): Span[] => spansOf(children[0]?.token.children ?? []);

function blockOf(node: Node, context: Context): Block {
  const { token, children } = node;
  switch (token.type) {
    case 'heading_open':
      return { kind: 'heading', level: context.levelOf(token), spans: inlineOf(node) };
    case 'bullet_list_open':
    case 'ordered_list_open': {
      const start = token.tag === 'ol' ? Number(token.attrGet('start') ?? 1) : null;
      return { kind: 'list', start, items: children.map((item) => blocksOf(item.children, context)) };
    }
    case 'blockquote_open':
      return { kind: 'quote', blocks: blocksOf(children, context) };
    case 'table_open':
      return tableOf(node, context);
    case 'fence':
    case 'code_block':
      return codeOf(token);
    case 'hr':
      return { kind: 'rule' };
    default: {
      const spans = inlineOf(node);
      return { kind: 'paragraph', spans, keepWithNext: spans.at(-1)?.text.endsWith(':') ?? false };
    }
  }
}

/** Whatever follows the opening fence is kept, unless it only names a language. */
function codeOf({ info, content }: Token): Block {
  const firstLine = /^[\w+#-]{0,20}$/.test(info.trim()) ? '' : `${info}\n`;
  return { kind: 'code', text: `${firstLine}${content}`.replace(/\n$/, '') };
}

function tableOf({ token, children }: Node, { lines }: Context): Block {
  const [header = [], ...rows] = children.flatMap((part) => part.children).map((row) => row.children);
  const typed = lines.slice(...(token.map ?? [0, 0]));
  if (losesCells(typed) || header.length > MAX_COLUMNS) return { kind: 'code', text: typed.join('\n') };

  const cellsOf = (row: Node[]) => row.map((node) => ({ spans: inlineOf(node) }));
  return fittedTable(cellsOf(header), rows.map(cellsOf), header.map(alignmentOf));
}

function alignmentOf({ token }: Node): Alignment {
  const style = token.attrGet('style');
  if (style === 'text-align:right') return 'right';
  return style === 'text-align:center' ? 'center' : 'left';
}
