import { SHARED_TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { LEVELS, type Level } from '../../../shared/domain/levels.ts';
import type { Wording } from '../labels/catalogue.ts';
import type { Block } from '../model/blocks.ts';
import type { FindingEntry } from '../model/finding-entry.ts';
import { ratingBlocks } from '../model/finding-layout.ts';
import { withRisk } from '../model/overviews.ts';
import { printableLine } from '../model/printable.ts';
import type { FullReport } from '../model/report.ts';

/** Text takes the formatting of its placeholder. Blocks take the place of its paragraph. */
export type Value = string | Block[];

/** Repeats what it encloses for each finding. On its own, it stands for all findings in the standard layout. */
export const FINDINGS = 'findings';

/** Has no value of its own, since it is made last, from the headings of the filled document. */
export const CONTENTS = 'contents';

export const BODY_PLACEHOLDERS = {
  executive_summary: 'summary',
  severity_chart: 'chart',
  'project.description': 'description',
  'project.details': 'engagement',
  scope: 'scope',
  sections_before: 'before',
  findings_table: 'table',
  accepted_risks: 'accepted',
  risk_matrix: 'matrix',
  [FINDINGS]: 'findings',
  sections_after: 'after',
} as const;

const countOf = (report: FullReport, level: Level) => String(withRisk(report.findings, level).length);

export const REPORT_PLACEHOLDERS = new Map<string, (report: FullReport) => Value>([
  ['firm.name', ({ about }) => about.firm],
  ['client.name', ({ about }) => about.client],
  ['client.contact_name', ({ about }) => about.contact],
  ['project.name', ({ about }) => about.project],
  ['project.type', ({ about }) => about.type],
  ['project.start_date', ({ about }) => about.startDate],
  ['project.end_date', ({ about }) => about.endDate],
  ['project.period', ({ about }) => about.period],
  ['testers', ({ about }) => about.testers],
  ['report.title', ({ about }) => about.title],
  ['report.version', ({ about }) => about.version],
  ['report.author', ({ about }) => about.author],
  ['report.date', ({ about }) => about.date],
  ['report.draft_notice', ({ about }) => about.draftNotice],
  ...LEVELS.map((level) => [`counts.${level}`, (report: FullReport) => countOf(report, level)] as const),
  ['counts.total', ({ findings }) => String(findings.length)],
  ...Object.entries(BODY_PLACEHOLDERS).map(([name, part]) => [name, ({ body }: FullReport) => body[part]] as const),
]);

type FindingValue = (finding: FindingEntry, words: Wording) => Value;

export const FINDING_PLACEHOLDERS = new Map<string, FindingValue>([
  ['finding.number', (finding) => finding.number],
  ['finding.reference', (finding) => finding.reference],
  ['finding.title', (finding) => finding.title],
  ['finding.draft', (finding, words) => (finding.isDraft ? words.draft : '')],
  ['finding.risk', (finding, words) => words.levels[finding.risk]],
  ['finding.impact', (finding, words) => words.levels[finding.impact]],
  ['finding.probability', (finding, words) => words.levels[finding.probability]],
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
  ['finding.retests', (finding) => finding.retests],
  ['finding.acceptance', (finding) => finding.acceptance],
  ['finding.evidence', (finding) => finding.evidence],
  ['finding.references', (finding) => finding.references],
]);

const EXTRA_FIELD = 'finding.extra_fields.';

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(', ');
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

/** One of the above, or `finding.extra_fields.` and any name. */
export function findingPlaceholder(name: string): FindingValue | undefined {
  if (!name.startsWith(EXTRA_FIELD)) return FINDING_PLACEHOLDERS.get(name);
  const key = name.slice(EXTRA_FIELD.length);
  return ({ extraFields }) => (Object.hasOwn(extraFields, key) ? printableLine(inWords(extraFields[key])) : '');
}
