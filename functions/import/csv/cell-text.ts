import { withoutTextMark } from '../../../shared/csv/text-mark.ts';
import { FINDING_FIELDS, TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { plainAsMarkdown } from '../text/plain.ts';
import type { BadCell } from './faults.ts';
import type { Layout, Slot } from './layout.ts';

export type CellText = (cell: string, slot: Slot) => string | BadCell;

const MARKDOWN_FIELDS = new Set<string>(TEXT_FIELDS.filter((name) => FINDING_FIELDS[name].text.shownAs === 'markdown'));

/** Undoes what the program that wrote a file did to its text. */
export async function cellTextOf({ tool, hasTextMarks }: Layout, isPlainText: boolean): Promise<CellText> {
  const asTyped = (text: string, { target }: Slot) =>
    isPlainText && MARKDOWN_FIELDS.has(target) ? plainAsMarkdown(text) : text;
  if (!tool) return (cell, slot) => asTyped(hasTextMarks ? withoutTextMark(cell) : cell, slot);

  const { fromEditorHtml } = await import('../text/html.ts');
  return (cell, slot) => {
    const text = tool.clean(slot.clean?.(cell) ?? cell);
    const isMarkdown = MARKDOWN_FIELDS.has(slot.target);
    const isHtml = (isMarkdown || slot.target === 'extra') && tool.html.test(text);
    return isHtml ? fromEditorHtml(text, isMarkdown ? 'markdown' : 'lines') : asTyped(text, slot);
  };
}
