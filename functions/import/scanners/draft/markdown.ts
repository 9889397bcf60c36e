import { inDigits, LIMITS } from '../../../../shared/domain/limits.ts';
import { escapeInline } from '../../../../shared/domain/markdown.ts';
import { byteLength, cutToBytes } from '../../../../shared/domain/text.ts';

/** Enough that a text past its limit is still seen to be so. */
export const clip = (text: string): string => text.slice(0, LIMITS.longTextBytes + 1);

const PLACEHOLDER = /^(n\/a|none|-)\.?$/i;
const LIST_ITEM = /^([-*+o]|\d{1,3}[.)]) /;
const CODE_SPAN = /((?<!`)`[^`]{1,200}`(?!`))/;
/** Shorter lines end where their author meant them to. */
const WRAPPED_FROM = 50;

function escapeLine(line: string): string {
  const item = line.replace(/^[*o] /, '- ');
  const pieces = item.split(CODE_SPAN);
  const escaped = pieces.map((piece, index) => (index % 2 === 1 ? piece : escapeInline(piece)));
  return escaped.join('').replace(/^(#{1,6}( |$)|>|[-=]+$)/, '\\$&');
}

function linesOf(text: string): string[] {
  const trimmed = clip(text).trim();
  return PLACEHOLDER.test(trimmed) ? [] : trimmed.split(/\r\n?|\n/).map((line) => line.trim());
}

const fromLines = (lines: string[]) =>
  lines
    .map(escapeLine)
    .join('\n')
    .replace(/\n{3,}/g, '\n\n');

/** Plain text as Markdown that shows the same. Lists and `code` keep their meaning, and `N/A` is no text. */
export const prose = (text: string): string => fromLines(linesOf(text));

/** The same for text that the tool broke into lines of a fixed width. */
export function wrappedProse(text: string): string {
  const lines: string[] = [];
  let previous = '';
  for (const line of linesOf(text)) {
    const continues =
      previous.length >= WRAPPED_FROM && !previous.endsWith(':') && line !== '' && !LIST_ITEM.test(line);
    lines.push(continues ? `${lines.pop()} ${line}` : line);
    previous = line;
  }
  return fromLines(lines);
}

/** One backtick longer than any run in the text, so that nothing in it can end the code. */
function backticksFor(text: string, least: number): string {
  let length = least;
  for (const [run] of text.matchAll(/`+/g)) length = Math.max(length, run.length + 1);
  return '`'.repeat(length);
}

function dedented(code: string): string {
  if (!/^[ \t]/.test(code)) return code;
  const lines = code.split('\n');
  const indents = lines.map((line) => line.search(/[^ \t]/)).filter((indent) => indent !== -1);
  const shared = indents.reduce((least, indent) => Math.min(least, indent), code.length);
  return lines.map((line) => line.slice(shared)).join('\n');
}

export function fenced(text: string): string {
  const firstLine = text.lastIndexOf('\n', text.search(/\S/)) + 1;
  const code = dedented(text.slice(firstLine).trimEnd().replace(/\r\n?/g, '\n'));
  if (code === '') return '';
  const fence = backticksFor(code, 3);
  return `${fence}\n${code}\n${fence}`;
}

export function codeSpan(line: string): string {
  const mark = backticksFor(line, 1);
  return mark.length === 1 ? `\`${line}\`` : `${mark} ${line} ${mark}`;
}

export const bold = (line: string): string => line && `**${escapeInline(line)}**`;

export const section = (heading: string, body: string): string => body && `${bold(heading)}\n\n${body}`;

const cutNote = (limit: number) => `\n\n[Cut on import to fit ${inDigits(limit)} bytes.]`;

export function cutVerbatim(text: string, limit: number): string {
  if (byteLength(text) <= limit) return text;
  return cutToBytes(text, limit - cutNote(limit).length) + cutNote(limit);
}

/** Cuts with a note, and closes a code block that the cut left open. */
export function cutMarkdown(text: string, limit: number): string {
  if (byteLength(text) <= limit) return text;
  const note = cutNote(limit);
  let kept = cutToBytes(text, limit - note.length);
  const fence = openFenceOf(kept);
  if (fence !== '') kept = cutToBytes(kept, Math.max(0, limit - note.length - fence.length - 1));
  const closing = openFenceOf(kept);
  return closing === '' || closing.length > fence.length ? kept + note : `${kept}\n${closing}${note}`;
}

function openFenceOf(markdown: string): string {
  let open = '';
  for (const [, fence = ''] of markdown.matchAll(/(?:^|\n)(`{3,})/g)) {
    if (open === '') open = fence;
    else if (fence.length >= open.length) open = '';
  }
  return open;
}
