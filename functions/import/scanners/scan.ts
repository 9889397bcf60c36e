import type { FindingContent } from '../../../shared/domain/finding.ts';
import type { Level } from '../../../shared/domain/levels.ts';
import type { ScanFormat } from '../../../shared/domain/scan-formats.ts';

export interface ScannedRule {
  /** With `rule`, what a later import knows the finding by. Both are stored, so their spelling can never change. */
  tool: string;
  rule: string;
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
  errors: ScanError[];
  warnings: string[];
  dismissedCount: number;
  /** The scan did not finish, so it says nothing about the rules that it lacks. */
  isPartial: boolean;
}
