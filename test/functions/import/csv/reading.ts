import { readFindingRows } from '../../../../functions/import/csv/read-findings.ts';
import { readTemplateRows } from '../../../../functions/import/csv/read-templates.ts';
import { Failure } from '../../../../shared/domain/failure.ts';

export const named = (...names) => names.map((name, index) => ({ id: index + 1, name }));

export const NAMES = {
  categories: named('Injection Attacks', 'Web', 'Web, mobile and API', 'Twin', 'twin', '2021'),
  project_types: named('Web Application', 'Network'),
};

const readerOf =
  (read) =>
  (file, names = NAMES, isPlainText = false) =>
    read(Buffer.from(file), { names, isPlainText });

export const readFindings = readerOf(readFindingRows);
export const readTemplates = readerOf(readTemplateRows);

export const contentsOf = ({ rows }) => rows.map(({ content }) => content);

export function csvOf(rows, delimiter = ',', lineEnd = '\r\n') {
  const write = (cell) => (cell.includes(delimiter) || /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((row) => row.map(write).join(delimiter) + lineEnd).join('');
}

/** The sentence with which a file is refused, or null. Any other error is thrown. */
export async function refusalOf(reading) {
  try {
    await reading;
    return null;
  } catch (error) {
    if (error instanceof Failure && error.kind === 'invalid' && error.errors.file) return error.errors.file[0];
    throw error;
  }
}
