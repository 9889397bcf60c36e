import { type Span, textOf } from '../model/blocks.ts';
import { settable } from './glyphs.ts';

/** What `typst/blocks.typ` takes: plain text, a styled span, or a place where a line may or must end. */
type Run = string | Span | { end: 'may' | 'must' };

const TAB = '    ';
const PIECES_IN_A_LINE = 6;

/** In ems. Every character of code is this wide, and hardly a word of text is wider on average. */
const USUAL_WIDTH = 0.603;
const WIDE = /[MWmw@%]|[^ -~]/gu;

/** Chinese, Japanese and Korean may break between any two characters by themselves. */
const WORD = /[^ \n\u3000-\u9fff\uac00-\ud7af]+/g;
/**
 * Typst's time for a paragraph grows with the square of its runs, so a very long one is set as several. Each ends at
 * a line's end if there is one near, or else at a space.
 */
const STANZA = /.{4000}(?:.{0,4000}?[^\n]\n(?!\n)|.{0,500}?[ \n])?(?=.)/gsuy;
const RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}]/u;

export const isRightToLeft = (spans: Span[]): boolean => RIGHT_TO_LEFT.test(spans[0]?.text ?? '');

const widthOf = (word: string) => USUAL_WIDTH * word.length + (1 - USUAL_WIDTH) * (word.match(WIDE)?.length ?? 0);

/** Typst lets a word that is longer than the line run off the page, and payloads and tokens often are. */
function breaksIn(text: string, ems: number): number[] {
  const pieceLength = Math.max(1, Math.floor(ems / USUAL_WIDTH / PIECES_IN_A_LINE));
  const breaks: number[] = [];
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    if (word.length <= ems || widthOf(word) <= ems) continue;
    const pieces = word.matchAll(new RegExp(`.{1,${pieceLength}}\\p{M}{0,3}`, 'gu'));
    for (const { index } of pieces) if (index > 0) breaks.push(start + index);
  }
  return breaks;
}

/** The spans between one offset into their text and the next. */
function cutAt(spans: Span[], offsets: number[]): Span[][] {
  const groups: Span[][] = [[]];
  let start = 0;
  for (const span of spans) {
    const end = start + span.text.length;
    let from = start;
    for (let cut = offsets[groups.length - 1] ?? end; cut < end; cut = offsets[groups.length - 1] ?? end) {
      groups.at(-1)?.push({ ...span, text: span.text.slice(from - start, cut - start) });
      groups.push([]);
      from = cut;
    }
    groups.at(-1)?.push({ ...span, text: span.text.slice(from - start) });
    start = end;
  }
  return groups;
}

/** Only what is set is kept, since Typst pays for every key. */
function runOf({ text, ...look }: Span): Run {
  const marks = Object.entries(look).filter(([, value]) => value);
  return marks.length === 0 ? text : { text, ...Object.fromEntries(marks) };
}

const joined = (groups: Run[][], end: 'may' | 'must'): Run[] =>
  groups.flatMap((runs, index) => (index === 0 ? runs : [{ end }, ...runs]));

/** `ems` is the width of a line, in multiples of the font's size. */
export function runsOf(given: Span[], ems: number): Run[] {
  const spans = given.map((span) => ({ ...span, text: settable(span.text).replaceAll('\t', TAB) }));
  const ends = Array.from(textOf(spans).matchAll(STANZA), ({ 0: stanza, index }) => index + stanza.length);
  const stanzas = cutAt(spans, ends).map((stanza) => {
    const pieces = cutAt(stanza, breaksIn(textOf(stanza), ems)).map((piece) => piece.map(runOf));
    return joined(pieces, 'may');
  });
  return joined(stanzas, 'must');
}
