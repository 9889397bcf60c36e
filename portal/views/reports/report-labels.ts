import type { ReportKind, ReportOptions } from '../../../shared/domain/report.ts';
import type { Language } from '../../../shared/domain/settings.ts';

export const KIND_LABELS: Record<ReportKind, string> = {
  full: 'Full report',
  summary: 'Summary',
  retest: 'Retest report',
  attestation: 'Letter of attestation',
};

export const KIND_HINTS: Record<ReportKind, string> = {
  full: 'The narrative, and every finding with its evidence.',
  summary: 'For management: the executive summary, the scope, a chart and a table of findings.',
  retest: 'Where each finding stands, and what each retest showed.',
  attestation: "For the client's auditors and customers: who tested what and when, with counts and no details.",
};

export const SORT_LABELS: Record<ReportOptions['sort'], string> = {
  risk: 'Highest risk first',
  order: "The project's order",
};

export const LANGUAGE_LABELS: Record<Language, string> = {
  en: 'English',
  de: 'German',
  fr: 'French',
  es: 'Spanish',
  pt: 'Portuguese',
};
