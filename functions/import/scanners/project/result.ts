import { groupBy } from '../../../../shared/domain/collections.ts';
import { inDigits } from '../../../../shared/domain/limits.ts';
import type { Scan } from '../scan.ts';
import type { Rescan } from './rescan.ts';

export interface Named {
  uuid: string | null;
  title: string;
}

/** What became of a finding that the file reports again. */
export interface Outcome extends Omit<Rescan, 'changes'> {
  finding: Named;
  isUpdated: boolean;
  isDeleted: boolean;
}

export interface Summary {
  created: Named[];
  outcomes: Outcome[];
  absent: Named[];
}

const TITLES_NAMED = 10;

export const named = ({ uuid, title }: Named): Named => ({ uuid, title });

function warningsOf(outcomes: Outcome[]): string[] {
  return [...groupBy(outcomes, ({ warning }) => warning)].flatMap(([warning, own]) => {
    const titles = own.slice(0, TITLES_NAMED).map(({ finding }) => `"${finding.title}"`);
    const others = own.length > TITLES_NAMED ? ` and ${inDigits(own.length - TITLES_NAMED)} more` : '';
    return warning ? `${warning} ${titles.join(', ')}${others}.` : [];
  });
}

/** The `data` of the scan route's answer. */
export function resultOf(scan: Scan, { created, outcomes, absent }: Summary) {
  const those = (test: (outcome: Outcome) => boolean) => outcomes.filter(test).map(({ finding }) => finding);
  const updated = those(({ isUpdated }) => isUpdated);
  return {
    format: scan.format,
    created_count: created.length,
    updated_count: updated.length,
    unchanged_count: outcomes.length - updated.length,
    dismissed_count: scan.dismissedCount,
    error_count: scan.errors.length,
    errors: scan.errors,
    warnings: [...scan.warnings, ...warningsOf(outcomes)],
    imported_findings: created,
    updated_findings: updated,
    escalated: those(({ isEscalated }) => isEscalated),
    found_again: those(({ isFoundAgain }) => isFoundAgain),
    deleted: those(({ isDeleted }) => isDeleted),
    absent,
  };
}
