import type { FindingSummary } from './finding.ts';
import { RISKS, riskOf } from './levels.ts';
import { inSeconds } from './time.ts';

export type SortValue = string | number | null;

const VALUES = {
  risk: (finding) => RISKS.indexOf(riskOf(finding)),
  cvss_score: ({ cvss_score }) => cvss_score,
  title: ({ title }) => title.toLowerCase(),
  number: ({ number }) => number,
  due_date: ({ due_date }) => due_date,
  updated_at: ({ updated_at }) => inSeconds(updated_at),
} satisfies Record<string, (finding: FindingSummary) => SortValue>;

type SortField = keyof typeof VALUES;

/** A minus makes it descending. */
export type Sort = SortField | `-${SortField}`;

export const SORTS = (Object.keys(VALUES) as SortField[]).flatMap((field): Sort[] => [field, `-${field}`]);

/** Empty values come last in either direction. */
export function sorterOf(sort: Sort) {
  const sign = sort.startsWith('-') ? -1 : 1;
  return {
    valueIn: VALUES[sort.replace('-', '') as SortField],
    compare(a: SortValue, b: SortValue): number {
      if (a === b) return 0;
      if (a === null || b === null) return a === null ? 1 : -1;
      return a < b ? -sign : sign;
    },
  };
}
