import { escapeInline, escapeMarkdown } from '../domain/markdown.ts';
import type { Edit, Range } from './edits.ts';
import type { Passage } from './passages.ts';

/** A path or payload that Markdown would not show as typed. */
export interface Alteration extends Range {
  typed: string;
}

/** They only add backticks, and so never repeat what lies between, which may be a secret. */
export const markingAsCode = (alterations: Alteration[]): Edit[] =>
  alterations.flatMap(({ start, end }) => [start, end].map((at) => ({ start: at, end: at, text: '`' })));

/** Each costs a search of its passage. */
const MOST_SUSPECTS = 500;
const LONGEST_WORD = 2000;

/** An escaped character is passed over, so that it opens nothing. */
const CODE_OR_ESCAPE = /\\.|(?<!`)(`{1,8})(?!`).*?(?<!`)\1(?!`)/gs;

const ESCAPE = /\\([!-/:-@[-`{-~])/g;
const FORMATTING_ESCAPE = /\\[\\*_`[\]()#+\-!|<>~&=:{}$]|(?<=^\d+)\\\./g;
const SHARE_OR_DRIVE = /^\\\\\w[\w.-]*(\\\w|$)|\b[A-Z]:\\[^\w\\]/;

/** Marks that mean something in a path or payload, standing where no writer would put them for formatting. */
const SUSPECT = new RegExp(
  [
    /\w{0,20}\\[!-/:-@[-`{-~]\w*/, // ..\..\boot.ini
    /(?<=\\\S{0,200})\w\\$/, // C:\Temp\
    /__(proto|init|main|class|bases?|mro|subclasses|globals|builtins|import|dict|reduce|pycache)__/,
    /(?<=\w[./\\])_{1,2}[A-Za-z]{1,30}_|_[A-Za-z]{1,30}_{1,2}(?=[.[(/]\w)/, // a.__b__, _vti_/
    /\/\*\*\/|(?<!\*)\*\/\*(?!\*)/, // UNION/**/SELECT, */*
    /[A-Za-z\d]\*[A-Za-z\d(]|=\*(?!\*)|(?<!\*)\*\)\(/, // 7*7, (uid=*), *)(
    /\(\.\*\)|\.\*[\w$?\\]/, // (.*)
    /[\w\])]\[[^[\]]{1,200}\]\((?!https?:|mailto:|evidence:|#)/, // x['y'](1)
    /&#(x0*[2-7][\da-fA-F]|0*([3-9]\d|1[0-2]\d));/, // &#x27;
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** What stands around a word and belongs to the sentence: emphasis, brackets, quotes, a full stop. */
const WRAPPED = /^(\*{1,3}(?=[^*)/])|\(|"|“|\|)(.+)(\*{1,3}|\)|"|”|\|)$/;
const PAIRS: Record<string, string> = { '(': ')', '“': '”' };
const PUNCTUATION = /(?<=[\w*)\]"”])[.:!?]$|,$/;

function coreOf(word: string): { offset: number; core: string } {
  const bare = word.replace(PUNCTUATION, '');
  const [, opening = ''] = WRAPPED.exec(bare) ?? [];
  if (opening === '' || !bare.endsWith(PAIRS[opening] ?? opening)) return { offset: 0, core: bare };
  const { offset, core } = coreOf(bare.slice(opening.length, -opening.length));
  return { offset: offset + opening.length, core };
}

/** Whether its backslashes are those that a program, or a writer who knows Markdown, puts before marks. */
function isEscapedOnPurpose(word: string, endsLine: boolean): boolean {
  if (!word.includes('\\') || SHARE_OR_DRIVE.test(word)) return false;
  const isAsImported = (typed: string) =>
    [escapeInline, escapeMarkdown].some((escaped) => escaped(typed.replace(ESCAPE, '$1')) === typed);
  return (
    !word.replace(FORMATTING_ESCAPE, '').includes('\\') || isAsImported(word) || (!endsLine && isAsImported(`${word} `))
  );
}

/** Of the same length, so that every word keeps its place. */
const withoutCode = (typed: string) =>
  typed.replace(CODE_OR_ESCAPE, (match, backticks) => (backticks ? ' '.repeat(match.length) : match));

function* suspectsIn(passage: Passage) {
  for (const { 0: word, index } of withoutCode(passage.typed).matchAll(/\S+/g)) {
    if (word.length > LONGEST_WORD || !/[\\*_\]&]/.test(word) || word.includes('`')) continue;
    // Backticks around a part of a link would break it.
    if (/\]\((https?:|mailto:|evidence:)|^\W?\[.*\]\(|^<\w+:/.test(word)) continue;
    const { offset, core } = coreOf(word);
    const marks = core.match(SUSPECT);
    const endsLine = /[\r\n]/.test(passage.typed.charAt(index + word.length));
    if (marks && !isEscapedOnPurpose(core, endsLine))
      yield { start: passage.start + index + offset, typed: core, marks };
  }
}

export function alterationsIn(passages: Passage[]): Alteration[] {
  const found: Alteration[] = [];
  let searches = 0;
  for (const passage of passages) {
    for (const { start, typed, marks } of suspectsIn(passage)) {
      searches += 1;
      if (searches > MOST_SUSPECTS) return found;
      if (marks.every((mark) => passage.shown.includes(mark))) continue;
      found.push({ start, end: start + typed.length, typed });
    }
  }
  return found;
}
