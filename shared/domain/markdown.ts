/** Escapes only what Markdown would swallow, since scripts read this text too. Raw HTML is always shown as text. */
export function escapeInline(text: string): string {
  return text.replace(
    /\\(?=[!-/:-@[-`{-~]|$)|[*`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|~(?=~)|\](?=[(:])|&(?=#?\w{1,30};)/gu,
    '\\$&',
  );
}

/** Escapes what Markdown would take for formatting, and no more, since scripts read this text too. */
export function escapeMarkdown(line: string): string {
  return escapeInline(line)
    .replace(/\||<(?=[^\s<>]*[:@])/g, '\\$&')
    .replace(/^(#{1,6}(?=\s|$)|>|[-+](?=\s|$)|[-=:](?=[-=:\s]*$))/, '\\$&')
    .replace(/^(\d{1,9})([.)](\s|$))/, '$1\\$2');
}
