import { LEVELS } from '../../../shared/domain/levels.ts';
import type { Layout } from './layout.ts';

export const SWALLOWED_ROWS =
  'A cell holds lines that look like rows of their own, so a quote may have been left open. Check these rows';

/**
 * Two stray quotes make one valid cell of all the rows between them. Such a cell shows by a later line that has a level
 * in the level's column. A cell may also mean to hold that line, so this is only cause for a warning.
 */
export function swallowedRowsTest(
  { slots, isExport }: Layout,
  delimiter: string | undefined,
): (cell: string) => boolean {
  if (isExport || delimiter === undefined) return () => false;

  const position = slots.findIndex(({ target }) => target === 'impact' || target === 'severity');
  const separator = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const cellsBefore = `(?:[^${separator}\\r\\n]*${separator}){${position}}`;
  const level = ` ?(?:info|${LEVELS.join('|')})`;
  const end = position === 0 ? separator : `(?:[${separator}\\r\\n]|$)`;
  const row = new RegExp(`[\\r\\n]${cellsBefore}${level}${end}`, 'i');
  return (cell) => row.test(cell);
}
