import { groupBy } from '../domain/collections.ts';
import { fold } from '../domain/text.ts';

/** Chinese and Japanese put no space between words, so each of their characters counts as one. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+/gu;

const wordsOf = (text: string): string[] => fold(text.normalize()).match(WORD) ?? [];

/** With a space after each word, so that one is a part of another only as whole words. */
const phraseOf = (words: string[]) => words.map((word) => `${word} `).join('');

/** A name of one word, such as Target or Shell, is an ordinary word too, so it counts only as the client spells it. */
function isSpelledIn(text: string, name: string): boolean {
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<![A-Za-z\\d])${literal}(?![\\p{Ll}\\p{Lu}\\d])`, 'u').test(text);
}

/** Gives the way to find, in a text, those of the other clients' names that are no part of this client's. */
export function clientNameFinder(own: string | null, others: string[]): (text: string) => string[] {
  const ownPhrase = ` ${phraseOf(wordsOf(own ?? ''))}`;
  const names = others
    .map((name) => ({ name, words: wordsOf(name) }))
    .filter(({ words }) => !ownPhrase.includes(` ${phraseOf(words)}`));
  const byPhrase = groupBy(names, ({ words }) => phraseOf(words));
  const starts = new Set(names.flatMap(({ words }) => words.map((_, last) => phraseOf(words.slice(0, last + 1)))));

  function* phrasesIn(words: string[]) {
    for (const [first] of words.entries()) {
      let phrase = `${words[first]} `;
      for (let next = first + 1; starts.has(phrase); next += 1) {
        yield phrase;
        phrase += `${words[next] ?? ''} `;
      }
    }
  }

  return (text) => {
    if (names.length === 0) return [];
    const found = [...new Set(phrasesIn(wordsOf(text)))].flatMap((phrase) => byPhrase.get(phrase) ?? []);
    return found.filter(({ name, words }) => words.length > 1 || isSpelledIn(text, name)).map(({ name }) => name);
  };
}
