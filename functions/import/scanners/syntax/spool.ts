import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { tooLarge } from '../refusals.ts';
import { type Fields, JsonFields } from './fields.ts';

const BATCH_CHARACTERS = 256 * 1024;
const MOST_RECORDS = 2_000_000;

/**
 * JSON records that must wait for the record around them, whose other members may come after them. As objects they
 * would take several times the file's size, so they wait compressed.
 */
export class Spool {
  readonly #batches: Buffer[] = [];
  #open = '';
  #count = 0;

  readonly add = (record: Fields): void => {
    this.#count += 1;
    if (this.#count > MOST_RECORDS) throw tooLarge(MOST_RECORDS, 'results');
    this.#open += `${JSON.stringify(record)}\n`;
    if (this.#open.length < BATCH_CHARACTERS) return;
    // A copy, as zlib gives a view of a larger buffer.
    this.#batches.push(Buffer.from(deflateRawSync(this.#open, { level: constants.Z_BEST_SPEED })));
    this.#open = '';
  };

  /** Gives the records in the order in which they came, and forgets them. */
  *drain(): Iterable<Fields> {
    const last = this.#open;
    this.#open = '';
    for (const batch of this.#batches.splice(0)) yield* recordsIn(inflateRawSync(batch).toString());
    yield* recordsIn(last);
  }
}

function* recordsIn(lines: string): Iterable<Fields> {
  for (const line of lines.split('\n')) if (line !== '') yield new JsonFields(JSON.parse(line));
}
