import { someOf } from './faults.ts';
import { isStaffOnlyHeader, keyOf } from './header-names.ts';
import type { Layout, Slot } from './layout.ts';

/** What was noticed while a file was read. */
export class Remarks {
  readonly extraHeaders = new Set<string>();
  readonly #rowsBySentence = new Map<string, number[]>();

  note(sentence: string): void {
    this.#rowsBySentence.set(sentence, []);
  }

  /** The rows that one lead is noted for are listed after it. */
  noteRow(lead: string, row: number): void {
    const rows = this.#rowsBySentence.get(lead) ?? [];
    if (rows.at(-1) !== row) rows.push(row);
    this.#rowsBySentence.set(lead, rows);
  }

  sentences(): string[] {
    return [...this.#rowsBySentence].map(([lead, rows]) => (rows.length === 0 ? lead : `${lead}: ${someOf(rows)}.`));
  }

  warningsFor({ slots, tool }: Layout): string[] {
    const extras = [...this.extraHeaders].map((header) => `"${header}"`);
    const kept = extras.length === 0 ? '' : ` These columns went to extra_fields, as text: ${someOf(extras)}.`;
    return [
      ...slots.flatMap(howItWasRead),
      ...(tool
        ? [`The file was read as an export of ${tool.name}.${kept}`]
        : extras.map((header) => `The column ${header} went to extra_fields, as text.`)),
      ...this.sentences(),
    ];
  }
}

function howItWasRead({ header, target }: Slot): string[] {
  if (target === 'severity') {
    return [`The column "${header}" was read as impact, and probability was chosen so that the risk equals it.`];
  }
  if (target === 'nowhere' && isStaffOnlyHeader(header)) {
    return [`The column "${header}" was left out: it is for staff only, and clients read extra_fields.`];
  }
  if (target === 'extra' || target === 'nowhere' || keyOf(header) === keyOf(target)) return [];
  return [`The column "${header}" was read as ${target}.`];
}

/** A row has no identity, so a file that is imported twice adds its rows twice. */
export function repeatedTitlesWarning(
  rows: { row: number; content: { title: string } }[],
  titles: string[],
  place: string,
) {
  const known = new Set(titles.map((title) => title.toLowerCase()));
  const repeats = rows.filter(({ content }) => known.has(content.title.toLowerCase())).map(({ row }) => row);
  if (repeats.length === 0) return [];
  const count = repeats.length === 1 ? '1 row has a title' : `${repeats.length} rows have a title`;
  return [
    `${count} that is already in the ${place}. An import adds them all the same. See rows ${someOf(repeats, 5)}.`,
  ];
}
