import { FINDING_FIELDS, SHARED_TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import { COLORS, RISK_COLORS } from '../theme.ts';
import { type Block, type Cell, cell, heading, type Span, section, type Table } from './blocks.ts';
import type { FindingEntry } from './finding-entry.ts';
import { fittedTable } from './fitted-table.ts';

const NO_VALUE = '–';

const titleOf = ({ title, isDraft }: FindingEntry) => (isDraft ? `${title} (draft)` : title);

const riskCell = ({ risk }: FindingEntry): Cell => ({
  spans: [{ text: risk, bold: true, color: COLORS.white }],
  fill: RISK_COLORS[risk],
});

export function findingBlocks(finding: FindingEntry): Block[] {
  const sections = [
    ...section(3, 'Affected hosts', finding.hosts),
    ...SHARED_TEXT_FIELDS.flatMap((field) => [
      // Pictures close the account of what was found, before what follows from it.
      ...(field === 'risks' ? section(3, 'Evidence', finding.evidence) : []),
      ...section(3, FINDING_FIELDS[field].label, finding.texts[field]),
    ]),
    ...section(3, 'References', finding.references),
  ];
  const title = heading(2, `#${finding.number} ${titleOf(finding)}`);
  return [title, ...ratingBlocks(finding, sections.length > 0), ...sections];
}

export function ratingBlocks(finding: FindingEntry, keepWithNext = false): Block[] {
  const { impact, probability, cvssScore, stage } = finding;
  const header = ['Risk', 'Impact', 'Probability', 'CVSS', 'Remediation'].map(cell);
  const details = detailsOf(finding);
  const table: Table = {
    kind: 'table',
    columns: header.map(() => ({ least: 0, weight: 1, align: 'center' })),
    header,
    rows: [[riskCell(finding), ...[impact, probability, cvssScore || NO_VALUE, stage].map(cell)]],
    keepWithNext: keepWithNext || details.length > 0,
  };
  return details.length === 0 ? [table] : [table, { kind: 'paragraph', spans: details, keepWithNext }];
}

function detailsOf({ cvss, categories, cve, cwe, dueDate }: FindingEntry): Span[] {
  const details = [
    { label: 'CVSS vector', text: cvss },
    { label: 'CVE', text: cve },
    { label: 'CWE', text: cwe },
    { label: 'Categories', text: categories },
    { label: 'Fix due by', text: dueDate },
  ];
  return details
    .filter(({ text }) => text !== '')
    .flatMap(({ label, text }, index) => [
      { text: `${index === 0 ? '' : '\n'}${label}: `, color: COLORS.muted },
      { text },
    ]);
}

export function findingsTable(findings: FindingEntry[]): Block[] {
  if (findings.length === 0) return [];
  const header = ['#', 'Finding', 'Risk', 'CVSS', 'Remediation'].map(cell);
  const rows = findings.map((finding) => [
    cell(finding.number),
    cell(titleOf(finding)),
    riskCell(finding),
    cell(finding.cvssScore || NO_VALUE),
    cell(finding.stage),
  ]);
  return [fittedTable(header, rows, ['left', 'left', 'center', 'center', 'left'])];
}
