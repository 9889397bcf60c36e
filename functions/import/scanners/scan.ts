import type { FindingContent } from '../../../shared/domain/finding.ts';
import type { Level } from '../../../shared/domain/levels.ts';
import type { ScanFormat } from '../../../shared/domain/scan-formats.ts';
import type { ScanRule } from '../../../shared/domain/scan-source.ts';

export interface ScannedRule extends ScanRule {
  /** The id that the tool also gives to other issues, where `rule` is narrower than that. */
  sharedId?: string;
  severity: Level;
  content: FindingContent;
}

/** A result that could not be read. Only a CSV has rows. */
export interface ScanError {
  row: number | null;
  error: string;
}

export interface Scan {
  format: ScanFormat;
  /** Every tool that the file speaks for, even one with no results. */
  tools: string[];
  rules: ScannedRule[];
  /** The rules of results whose severity could not be read. They make no finding, but the file does not lack them. */
  unrated: ScanRule[];
  errors: ScanError[];
  warnings: string[];
  dismissedCount: number;
  /** The scan did not finish, so it says nothing about the rules that it lacks. */
  isPartial: boolean;
}
