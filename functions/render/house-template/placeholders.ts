import { SHARED_TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import type { Block } from '../model/blocks.ts';
import type { FindingEntry } from '../model/finding-entry.ts';
import { ratingBlocks } from '../model/finding-layout.ts';
import type { Report } from '../model/report.ts';

/** Text takes the formatting of its placeholder. Blocks take the place of its paragraph. */
export type Value = string | Block[];

/** Repeats what it encloses for each finding. On its own, it stands for all findings in the standard layout. */
export const FINDINGS = 'findings';

/** Has no value of its own, since it is made last, from the headings of the filled document. */
export const CONTENTS = 'contents';

export const REPORT_PLACEHOLDERS = new Map<string, (report: Report) => Value>([
  ['project.name', (report) => report.name],
  ['project.type', (report) => report.type],
  ['project.start_date', (report) => report.startDate],
  ['project.end_date', (report) => report.endDate],
  ['project.period', (report) => report.period],
  ['project.description', (report) => report.body.description],
  ['client.name', (report) => report.client],
  ['report.date', (report) => report.date],
  ['report.draft_notice', (report) => report.draftNotice],
  ['executive_summary', (report) => report.body.summary],
  ['scope', (report) => report.body.scope],
  ['severity_chart', (report) => report.body.chart],
  ['findings_table', (report) => report.body.table],
  [FINDINGS, (report) => report.body.findings],
]);

export const FINDING_PLACEHOLDERS = new Map<string, (finding: FindingEntry) => Value>([
  ['finding.number', (finding) => finding.number],
  ['finding.title', (finding) => finding.title],
  ['finding.draft', (finding) => (finding.isDraft ? 'Draft' : '')],
  ['finding.risk', (finding) => finding.risk],
  ['finding.impact', (finding) => finding.impact],
  ['finding.probability', (finding) => finding.probability],
  ['finding.cvss', (finding) => finding.cvss],
  ['finding.cvss_score', (finding) => finding.cvssScore],
  ['finding.remediation_stage', (finding) => finding.stage],
  ['finding.due_date', (finding) => finding.dueDate],
  ['finding.categories', (finding) => finding.categories],
  ['finding.cve', (finding) => finding.cve],
  ['finding.cwe', (finding) => finding.cwe],
  ['finding.rating', ratingBlocks],
  ['finding.affected_hosts', (finding) => finding.hosts],
  ...SHARED_TEXT_FIELDS.map((field) => [`finding.${field}`, (finding: FindingEntry) => finding.texts[field]] as const),
  ['finding.evidence', (finding) => finding.evidence],
  ['finding.references', (finding) => finding.references],
]);
