import { escapeInline } from '../scanners/draft/markdown.ts';

const NO_BREAK_SPACE = '\u00a0';

/** Escapes what Markdown would take for formatting, and no more, since scripts read this text too. */
export function escapeMarkdown(line: string): string {
  return escapeInline(line)
    .replace(/\||<(?=[^\s<>]*[:@])/g, '\\$&')
    .replace(/^(#{1,6}(?=\s|$)|>|[-+](?=\s|$)|[-=:](?=[-=:\s]*$))/, '\\$&')
    .replace(/^(\d{1,9})([.)](\s|$))/, '$1\\$2');
}

/** Markdown that shows as the text was typed. */
export function plainAsMarkdown(text: string): string {
  const keepIndent = (indent: string) => indent.replaceAll('\t', '    ').replaceAll(' ', NO_BREAK_SPACE);
  return text.replace(/[^\r\n]+/g, (line) => escapeMarkdown(line.replace(/^[ \t]+(?=[^ \t])/, keepIndent)));
}
