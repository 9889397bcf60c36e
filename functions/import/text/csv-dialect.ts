const DELIMITERS = [',', ';', '\t', '|'];

/** Excel pads the line like any other when it saves the file again. */
const SEP_LINE = /^"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n|\r|\n|$)/i;

const HEADER_WITHIN_LINES = 2000;

export interface Dialect {
  delimiter: string;
  /** Where the first row starts: after the `sep=` line, if there is one. */
  start: number;
  /** The line most like a header, split with no regard for quotes. */
  header: string[];
  /** Typed by hand, with a space after each delimiter that is no part of the cell. */
  isSpaced: boolean;
}

/** How much cells look like the header: 0 for not at all, and `Infinity` for beyond doubt. */
export type Likeness = (cells: string[]) => number;

/** The delimiter is the one that makes a header of some line. Counting delimiters would be misled by prose. */
export function dialectOf(head: string, likenessOf: Likeness): Dialect {
  const [sepLine = '', declared] = SEP_LINE.exec(head) ?? [];
  const { delimiter, header } = likeliestHeader(head, declared ? [declared, ...DELIMITERS] : DELIMITERS, likenessOf);
  const isSpaced =
    delimiter !== '\t' && !header[0]?.startsWith(' ') && header.slice(1).every((cell) => cell.startsWith(' '));
  return { delimiter, start: sepLine.length, header, isSpaced };
}

function likeliestHeader(head: string, delimiters: string[], likenessOf: Likeness) {
  let best = { delimiter: delimiters[0] ?? ',', header: [''], likeness: 0 };
  for (const line of head.split(/[\r\n]+/, HEADER_WITHIN_LINES)) {
    for (const delimiter of delimiters) {
      const header = line.split(delimiter);
      const likeness = likenessOf(header);
      if (likeness > best.likeness) best = { delimiter, header, likeness };
      if (likeness === Infinity) return best;
    }
  }
  return best;
}
