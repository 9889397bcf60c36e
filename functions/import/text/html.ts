import Turndown from 'turndown';
import { inDigits } from '../../../shared/domain/limits.ts';
import { escapeMarkdown } from '../../../shared/domain/markdown.ts';
import { BadCell } from '../csv/faults.ts';
import { fenced } from '../scanners/draft/markdown.ts';

/** The converter's time grows with the square of the tags left open. */
const MOST_TAGS = 5000;

/** The part of the converter's DOM that the rules use. */
interface Element {
  textContent: string | null;
  parentNode: Element | null;
  children: { length: number };
  getAttribute(name: string): string | null;
  querySelector(selector: string): Element | null;
  closest(selector: string): Element | null;
}

function converter(rules: [Turndown.Filter, (content: string, element: Element) => string][]): Turndown {
  const service = new Turndown({ headingStyle: 'atx', bulletListMarker: '-', emDelimiter: '*' });
  for (const [index, [filter, replacement]] of rules.entries()) service.addRule(String(index), { filter, replacement });
  return service.remove(['script', 'style']);
}

function tableRow(cells: string, row: Element): string {
  const isFirst = row.closest('table')?.querySelector('tr') === row;
  return `\n|${cells}${isFirst ? `\n|${' --- |'.repeat(row.children.length)}` : ''}\n`;
}

function imageNote(_: string, image: Element): string {
  const caption = escapeMarkdown(image.getAttribute('alt') ?? '');
  return caption === '' ? '[Image not imported]' : `[Image not imported: ${caption}]`;
}

const toMarkdown = converter([
  ['pre', (_, block) => `\n\n${fenced(block.textContent ?? '')}\n\n`],
  [['s', 'del'], (content) => `~~${content}~~`],
  ['img', imageNote],
  [['th', 'td'], (content) => ` ${content.trim().replace(/\s+/g, ' ')} |`],
  ['tr', tableRow],
  [['thead', 'tbody', 'tfoot'], (content) => content],
]);
toMarkdown.escape = escapeMarkdown;

function linkAsText(content: string, link: Element): string {
  const address = link.getAttribute('href') ?? '';
  return content.includes(address) ? content : `${content} (${address})`;
}

const toLines = converter([
  ['a', linkAsText],
  ['img', imageNote],
  [['strong', 'b', 'em', 'i', 'code'], (content) => content],
  [['p', 'li', 'br'], (content) => `\n${content.trim()}\n`],
]);
toLines.escape = (text) => text;

/** What a rich-text editor wrote, as Markdown, or as plain lines for a field that is not shown as Markdown. */
export function fromEditorHtml(html: string, as: 'markdown' | 'lines'): string | BadCell {
  if (html.split('<', MOST_TAGS + 2).length > MOST_TAGS + 1) {
    return new BadCell(`A text must not hold more than ${inDigits(MOST_TAGS)} HTML tags.`);
  }
  try {
    return (as === 'markdown' ? toMarkdown : toLines).turndown(html);
  } catch (error) {
    if (error instanceof RangeError) return new BadCell("A text's HTML is nested too deeply.");
    throw error;
  }
}
