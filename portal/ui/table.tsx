import type { ComponentChildren } from 'preact';

export interface Column<Row> {
  header: string;
  /** `title` takes the spare width, `minor` is left out on a phone, and `actions` has no visible header. */
  kind?: 'title' | 'minor' | 'actions';
  cell(row: Row): ComponentChildren;
}

interface Props<Row> {
  label: string;
  rows: Row[];
  keyOf(row: Row, index: number): string | number;
  /** `false` stands for a column that this user is not shown. */
  columns: (Column<Row> | false)[];
  busy?: boolean;
}

/** Belongs in a `card flush`. On a phone each row becomes a title with the other cells under it. */
export function Table<Row>({ label, rows, keyOf, columns, busy }: Props<Row>) {
  const shown = columns.filter((column) => column !== false);
  return (
    <table class="table" aria-label={label} aria-busy={busy}>
      <thead>
        <tr>
          {shown.map(({ header, kind }) => (
            <th key={header} scope="col" data-kind={kind}>
              {kind === 'actions' ? <span class="unseen">{header}</span> : header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf(row, index)}>
            {shown.map(({ header, kind, cell }) => (
              <td key={header} data-kind={kind}>
                {kind === 'actions' ? <div class="row-actions">{cell(row)}</div> : cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The cell that leads to a row's own page. */
export function RowLink({ href, text, note }: { href: string; text: string; note?: string | null }) {
  return (
    <>
      <a class="row-link" href={href}>
        {text}
      </a>
      {note && <small class="one-line">{note}</small>}
    </>
  );
}
