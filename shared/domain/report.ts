import type { FileEntry } from './entry.ts';

export const REPORT_FORMATS = ['docx', 'pdf'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export const REPORT_CONTENT_TYPES: Record<ReportFormat, string> = {
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  pdf: 'application/pdf',
};

export interface Report extends FileEntry {
  format: ReportFormat;
  includes_drafts: boolean;
  published: boolean;
}

export interface ReportTemplate extends FileEntry {
  name: string;
}
