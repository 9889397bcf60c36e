export const byteLength = (text: string): number => Buffer.byteLength(text);

export const jsonBytes = (value: unknown): number => byteLength(JSON.stringify(value));

export function fitsCharacters(text: string, limit: number): boolean {
  if (text.length <= limit) return true;
  return text.length <= 2 * limit && [...text].length <= limit;
}

/** The longest start of the text that fits, never ending inside a character. */
export function cutToBytes(text: string, limit: number): string {
  if (byteLength(text) <= limit) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(limit));
  return text.slice(0, read);
}

/** A test for a substring in any case. With no search, everything matches. */
export function searchFor(search: string | undefined): (...texts: (string | null)[]) => boolean {
  if (search === undefined) return () => true;
  const needle = fold(search);
  return (...texts) => texts.some((text) => text !== null && fold(text).includes(needle));
}

/** Upper case, because lower case spells a Greek sigma by its place in the word. */
export const fold = (text: string) => text.toUpperCase();

export function compareIgnoringCase(a: string, b: string): number {
  const [left, right] = [a.toLowerCase(), b.toLowerCase()];
  if (left === right) return 0;
  return left < right ? -1 : 1;
}
