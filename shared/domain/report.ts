import type { FileEntry } from './entry.ts';
import type { Language } from './settings.ts';
import { dayOf } from './time.ts';

export const REPORT_FORMATS = ['docx', 'pdf'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export const REPORT_CONTENT_TYPES: Record<ReportFormat, string> = {
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  pdf: 'application/pdf',
};

export const REPORT_KINDS = ['full', 'summary', 'retest', 'attestation'] as const;
export type ReportKind = (typeof REPORT_KINDS)[number];

export const REPORT_SORTS = ['order', 'risk'] as const;

export const MAX_FINDINGS_IN_A_REPORT = 5000;

/** What is chosen when a report is made. Null stands for the project's name, no version, and the firm's language. */
export interface ReportOptions {
  kind: ReportKind;
  title: string | null;
  version: string | null;
  language: Language | null;
  sort: (typeof REPORT_SORTS)[number];
  include_drafts: boolean;
}

export const DEFAULT_REPORT_OPTIONS: ReportOptions = {
  kind: 'full',
  title: null,
  version: null,
  language: null,
  sort: 'order',
  include_drafts: false,
};

export interface Report extends FileEntry {
  format: ReportFormat;
  includes_drafts: boolean;
  published: boolean;
  title: string | null;
  /** What the API calls its `version`. */
  edition: string | null;
  kind: ReportKind | null;
  filename: string | null;
  uploaded: boolean | null;
  findings_count: number | null;
  /** What the release check found in it when it was made. */
  problem_count: number | null;
}

/** The first release kept none of these, and an upload has only some. */
export const BLANK_REPORT = {
  title: null,
  edition: null,
  kind: null,
  filename: null,
  uploaded: null,
  findings_count: null,
  problem_count: null,
} satisfies Partial<Report>;

/** An upload keeps its name. Any other is called like `Web shop retest 1.2 2026-03-16.pdf`. */
export function filenameOf(
  report: Pick<Report, 'filename' | 'title' | 'kind' | 'edition' | 'format' | 'created_at'>,
  projectName: string,
): string {
  const { filename, title, kind, edition, format, created_at } = report;
  const parts = [title ?? projectName, kind === 'full' ? null : kind, edition, dayOf(created_at)];
  return filename ?? `${parts.filter(Boolean).join(' ')}.${format}`;
}

/** In the API's words. */
export const shownReport = <Shown extends Report>(report: Shown, projectName: string) => ({
  ...report,
  version: report.edition,
  filename: filenameOf(report, projectName),
});

export interface ReportTemplate extends FileEntry {
  name: string;
}
