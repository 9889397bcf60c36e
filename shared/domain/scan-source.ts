import type { Level } from './levels.ts';

/** What a later scan knows a finding by. Both are stored, so their spelling can never change. */
export interface ScanRule {
  tool: string;
  rule: string;
}

/** What a finding remembers of the scans that reported it. */
export interface ScanSource extends ScanRule {
  /** Further rules whose results the finding holds. */
  other_rules?: ScanRule[];
  /** As the scan that made or last refreshed it rated it. Findings from release 0.1.0 have none. */
  severity?: Level;
  /** The import that last changed it. */
  changed_by?: string;
}

export const keyOfRule = ({ tool, rule }: ScanRule): string => JSON.stringify([tool, rule]);

export function rulesOf(source: ScanSource | null): ScanRule[] {
  return source ? [{ tool: source.tool, rule: source.rule }, ...(source.other_rules ?? [])] : [];
}
