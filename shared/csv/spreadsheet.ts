import { WORKBOOK_TYPE } from '../contract/output.ts';
import { csvOf, type Table } from './export.ts';

/** The workbook's library is loaded only when it is needed. */
export async function spreadsheetOf(table: Table, format: 'csv' | 'xlsx', sheet: string) {
  if (format === 'csv') return { contentType: 'text/csv; charset=utf-8', content: csvOf(table) };
  const { workbookOf } = await import('./workbook.ts');
  return { contentType: WORKBOOK_TYPE, content: await workbookOf(table, sheet) };
}
