import { bold, clip, wrappedProse } from './markdown.ts';
import { joined } from './strings.ts';

/** For a tool that has a message but no title. */
export function firstSentence(text: string): string {
  const end = text.search(/(?<=[^\s.]{3}|\d)\.(\s|$)/);
  return end === -1 ? text : text.slice(0, end);
}

/** An advisory's id, and its title or the package that it is about. */
export const advisoryTitle = (id: string, subject: string): string =>
  subject.includes(id) ? subject : joined(': ', id, subject);

/** Markdown that a tool wrote. Its headings become bold lines, so that they do not join a report's own. */
export function toolMarkdown(markdown: string): string {
  let isCode = false;
  const lines = clip(markdown)
    .split(/\r\n?|\n/)
    .map((line) => {
      if (/^ {0,3}```[^`]*$/.test(line)) isCode = !isCode;
      const [marks] = /^#{1,6} /.exec(line) ?? [];
      return marks && !isCode ? `\n${bold(line.slice(marks.length).trim())}\n` : line.trimEnd();
    });
  return joined('\n', lines.join('\n').trim(), isCode ? '```' : '').replace(/\n{3,}/g, '\n\n');
}

/** A rule's message, which its author may have written as plain text, or as Markdown with examples of code. */
export const ruleMessage = (text: string): string => (/^ *```/m.test(text) ? toolMarkdown(text) : wrappedProse(text));

/** For a rule with no title, the last part of its id: `….cbc-padding-oracle` gives `Cbc padding oracle`. */
export function titleOfId(id: string): string {
  const words = id.slice(id.lastIndexOf('.') + 1).replace(/[-_]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}
