import { escapeMarkdown } from '../../../shared/domain/markdown.ts';

const NO_BREAK_SPACE = '\u00a0';

/** Markdown that shows as the text was typed. */
export function plainAsMarkdown(text: string): string {
  const keepIndent = (indent: string) => indent.replaceAll('\t', '    ').replaceAll(' ', NO_BREAK_SPACE);
  return text.replace(/[^\r\n]+/g, (line) => escapeMarkdown(line.replace(/^[ \t]+(?=[^ \t])/, keepIndent)));
}
