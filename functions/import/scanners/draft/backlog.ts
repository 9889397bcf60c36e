import { tooLarge } from '../refusals.ts';

const MOST_CHARACTERS = 100_000_000;
/** About what a value costs beyond its text. */
const OVERHEAD = 100;

/** Bounds what a format holds back until a later part of the file explains it. */
export class Backlog {
  #characters = 0;

  /** A copy for keeping, which shares no text with the file. */
  keep<Value extends object | string>(value: Value): Value {
    this.#characters += JSON.stringify(value).length + OVERHEAD;
    if (this.#characters > MOST_CHARACTERS) {
      throw tooLarge(MOST_CHARACTERS, 'characters that only a later part of it explains');
    }
    return structuredClone(value);
  }
}
