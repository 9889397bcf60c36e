import type { Field } from '../../../shared/csv/columns.ts';
import { isBlank } from '../../../shared/csv/text-mark.ts';
import { ratingOf } from '../../../shared/domain/levels.ts';
import type { CellText } from './cell-text.ts';
import { type CellReaders, readLevel } from './cells.ts';
import { isScore, withVersion } from './cvss-cell.ts';
import { BadCell } from './faults.ts';
import type { Layout, Slot } from './layout.ts';

export interface CellReading {
  layout: Layout;
  readers: CellReaders;
  textOf: CellText;
}

export interface RowInput {
  /** What the JSON routes would be sent. */
  input: Partial<Record<Field, unknown>>;
  /** Cells that could not be read, by the field that they leave out. */
  faults: Map<string, string>;
  /** The headers of the cells that went to `extra_fields`. */
  extraHeaders: string[];
}

export const emptyRow = (): RowInput => ({ input: {}, faults: new Map(), extraHeaders: [] });

export function inputOf(cells: string[], reading: CellReading): RowInput {
  const { layout } = reading;
  const row = emptyRow();
  const extras = new Map<string, string>();
  const filled = filledCells(cells, row, reading);
  const hasScore = filled.some(({ target }) => target === 'cvss_score');

  function read(field: Field, text: string): void {
    if (field !== 'cvss' || layout.isExport) setField(row, field, reading.readers[field](text));
    else if (isScore(text) && !hasScore) setField(row, 'cvss_score', reading.readers.cvss_score(text));
    else setField(row, field, withVersion(text));
  }

  for (const { header, target, text } of filled) {
    if (target === 'extra' || target === 'nowhere' || target === 'severity') continue;
    const isOtherToolsStatus =
      target === 'status' && layout.bySeverity && reading.readers.status(text) instanceof BadCell;
    if (isOtherToolsStatus) extras.set(header, text);
    else read(target, text);
  }
  for (const { header, target, text, standsInFor } of filled) {
    if (standsInFor && row.input[standsInFor] === undefined) read(standsInFor, text);
    else if (target === 'extra') extras.set(header, text);
  }

  if (layout.bySeverity) setRating(row, filled.find(({ target }) => target === 'severity')?.text ?? '');
  if (extras.size > 0) addExtras(row, extras);
  return { ...row, extraHeaders: [...extras.keys()] };
}

function filledCells(cells: string[], { faults }: RowInput, { layout, textOf }: CellReading) {
  const filled: (Pick<Slot, 'header' | 'target' | 'standsInFor'> & { text: string })[] = [];
  for (const [index, cell] of cells.entries()) {
    const slot = layout.slots[index];
    if (slot === undefined || isBlank(cell)) continue;
    const { header, target, standsInFor } = slot;
    const text = textOf(cell, slot);
    if (text instanceof BadCell) faults.set(header, `${header}: ${text.sentence}`);
    else if (text !== '') filled.push({ header, target, standsInFor, text });
  }
  return filled;
}

export function setField({ input, faults }: RowInput, field: Field, value: unknown): void {
  const earlier = input[field];
  if (value instanceof BadCell) faults.set(field, value.sentence);
  // Hosts may come from several columns.
  else input[field] = Array.isArray(earlier) ? earlier.concat(value) : value;
}

export function setRating({ input, faults }: RowInput, cell: string): void {
  const severity = isBlank(cell) ? new BadCell('The severity field is required.') : readLevel('severity', cell);
  if (severity instanceof BadCell) faults.set('impact', severity.sentence).set('probability', severity.sentence);
  else Object.assign(input, ratingOf(severity));
}

function addExtras({ input, faults }: RowInput, extras: Map<string, string>): void {
  const given = Object.entries(input.extra_fields ?? {});
  const [clash] = given.find(([key, value]) => extras.has(key) && extras.get(key) !== value) ?? [];
  if (clash !== undefined)
    faults.set('extra_fields', `The column "${clash}" and extra_fields give it different values.`);
  input.extra_fields = Object.fromEntries([...given, ...extras]);
}
