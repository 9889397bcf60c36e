import type { Token } from 'markdown-it';
import { placedCaptionOf, placedIdOf } from '../../../shared/markdown/figures.ts';
import { fillNamesIn, type NameValues } from '../../../shared/markdown/names.ts';
import { losesCells } from '../../../shared/markdown/tables.ts';
import { tokensOf } from '../../../shared/markdown/tokens.ts';
import { HEADING_LEVELS, type HeadingLevel } from '../theme.ts';
import { type Alignment, type Block, code, type Span, textOf } from './blocks.ts';
import { fittedTable } from './fitted-table.ts';
import { type Stretch, stretchesOf } from './markdown-spans.ts';
import { printable } from './printable.ts';

const MAX_COLUMNS = 10;

interface Node {
  token: Token;
  children: Node[];
}

/** What a text needs from the report that it stands in. */
export interface Surroundings {
  /** For the text's highest heading. */
  topLevel: HeadingLevel;
  names: NameValues;
  place(evidenceId: number, caption: string): Block;
  color(code: string, language: string): Span[];
}

interface Context extends Surroundings {
  lines: string[];
  levelOf: (token: Token) => HeadingLevel;
}

/** What cannot be set without losing some of it is shown as typed. */
export function parseMarkdown(markdown: string | null, surroundings: Surroundings): Block[] {
  if (!markdown) return [];
  const text = printable(markdown);
  const tokens = tokensOf(text);
  if (tokens === null) return [code(text)];
  fillNamesIn(tokens, surroundings.names);

  const tags = [...new Set(tokens.filter(({ type }) => type === 'heading_open').map(({ tag }) => tag))].sort();
  const levelOf = ({ tag }: Token) => HEADING_LEVELS[surroundings.topLevel - 1 + tags.indexOf(tag)] ?? 6;
  return blocksOf(treeOf(tokens), { ...surroundings, lines: text.split('\n'), levelOf });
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

/** A paragraph stays on the page of the figure or table that it introduces. */
function blocksOf(nodes: Node[], context: Context): Block[] {
  const blocks = nodes.flatMap((node) => blockOf(node, context));
  return blocks.map((block, index) => {
    const next = blocks[index + 1]?.kind;
    return block.kind === 'paragraph' && (next === 'figure' || next === 'table')
      ? { ...block, keepWithNext: true }
      : block;
  });
}

const inlineOf = ({ children }: Node): Stretch[] => stretchesOf(children[0]?.token.children ?? []);

const spansIn = (stretches: Stretch[]): Span[] => stretches.flatMap(({ spans }) => spans);

function figuresIn(stretches: Stretch[], { place }: Context): Block[] {
  return stretches.flatMap(({ picture }) => (picture ? place(placedIdOf(picture) ?? 0, placedCaptionOf(picture)) : []));
}

function blockOf(node: Node, context: Context): Block | Block[] {
  const { token, children } = node;
  switch (token.type) {
    case 'heading_open': {
      const content = inlineOf(node);
      return [
        { kind: 'heading', level: context.levelOf(token), spans: spansIn(content) },
        ...figuresIn(content, context),
      ];
    }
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
      return codeOf(token, context);
    case 'hr':
      return { kind: 'rule' };
    default:
      return inlineOf(node).flatMap((stretch) => [...paragraphOf(stretch.spans), ...figuresIn([stretch], context)]);
  }
}

/** A picture parts its paragraph in two, and the line breaks around it go. */
function paragraphOf(all: Span[]): Block[] {
  const shows = ({ text, code }: Span) => code || text.trim() !== '';
  const spans = all.slice(all.findIndex(shows), all.findLastIndex(shows) + 1);
  return spans.length === 0 ? [] : [{ kind: 'paragraph', spans, keepWithNext: textOf(spans).endsWith(':') }];
}

/** Whatever follows the opening fence is kept, unless it only names a language. */
function codeOf({ info, content }: Token, { color }: Context): Block {
  const language = info.trim();
  if (!/^[\w+#-]{0,20}$/.test(language)) return code(`${info}\n${content}`.replace(/\n$/, ''));
  return { kind: 'code', spans: color(content.replace(/\n$/, ''), language) };
}

function tableOf({ token, children }: Node, context: Context): Block[] {
  const [header = [], ...rows] = children.flatMap((part) => part.children).map((row) => row.children);
  const typed = context.lines.slice(...(token.map ?? [0, 0]));
  if (losesCells(typed) || header.length > MAX_COLUMNS) return [code(typed.join('\n'))];

  const contents = [header, ...rows].map((row) => row.map(inlineOf));
  const [titles = [], ...cells] = contents.map((row) => row.map((content) => ({ spans: spansIn(content) })));
  return [fittedTable(titles, cells, header.map(alignmentOf)), ...figuresIn(contents.flat(2), context)];
}

function alignmentOf({ token }: Node): Alignment {
  const style = token.attrGet('style');
  if (style === 'text-align:right') return 'right';
  return style === 'text-align:center' ? 'center' : 'left';
}
