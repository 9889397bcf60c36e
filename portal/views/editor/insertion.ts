/** Where the place `at` in a text is after an edit. What is typed right at the place comes after it. */
export function movedPlace(at: number, before: string, after: string): number {
  if (after.startsWith(before.slice(0, at))) return at;
  if (after.endsWith(before.slice(at))) return at + after.length - before.length;
  let common = 0;
  while (before[common] === after[common]) common += 1;
  return common;
}

/** Browsers give this name to whatever comes from the clipboard. */
const NAMELESS = /^image$/i;

/** The Markdown that sets a picture on a line of its own at `at`. */
export function placement(text: string, at: number, id: number, filename: string): string {
  const stem = filename.replace(/\.\w+$/, '');
  const caption = NAMELESS.test(stem) ? 'Screenshot' : stem.replace(/[\s_*`[\]\\]+/g, ' ').trim();
  const startsLine = at === 0 || text[at - 1] === '\n';
  return `${startsLine ? '' : '\n'}![${caption}](evidence:${id})${text[at] === '\n' ? '' : '\n'}`;
}
