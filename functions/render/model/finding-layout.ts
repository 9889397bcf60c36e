import { SHARED_TEXT_FIELDS } from '../../../shared/domain/finding-fields.ts';
import type { Level } from '../../../shared/domain/levels.ts';
import type { Wording } from '../labels/catalogue.ts';
import { COLORS, RISK_COLORS } from '../theme.ts';
import { type Block, type Cell, cell, orElse, section } from './blocks.ts';
import { factLines } from './facts.ts';
import type { FindingEntry, FindingLine, Sequel } from './finding-entry.ts';
import { evenTable } from './fitted-table.ts';

export const NO_VALUE = '–';

export const titleOf = ({ title, isDraft }: FindingLine, words: Wording): string =>
  isDraft ? `${title} (${words.draft})` : title;

export const riskCell = (risk: Level, words: Wording): Cell => ({
  spans: [{ text: words.levels[risk], bold: true, color: COLORS.white }],
  fill: RISK_COLORS[risk],
});

export function statusCell({ standing, stage }: FindingLine, words: Wording): Cell {
  if (standing === 'fixed') return { spans: [{ text: stage, bold: true, color: RISK_COLORS.low }] };
  return cell(standing === 'accepted' ? words.accepted : stage);
}

function headed(finding: FindingLine, body: Block[], words: Wording): Block[] {
  const spans = [
    { text: `${finding.reference} `, color: RISK_COLORS[finding.risk] },
    { text: titleOf(finding, words) },
  ];
  return [{ kind: 'heading', level: 2, spans }, ...ratingBlocks(finding, words, body.length > 0), ...body];
}

export function findingBlocks(finding: FindingEntry, words: Wording): Block[] {
  const body = [
    ...section(3, words.hosts, finding.hosts),
    ...SHARED_TEXT_FIELDS.flatMap((field) => section(3, words.texts[field], finding.texts[field])),
    ...section(3, words.retests, finding.retests),
    ...section(3, words.accepted, finding.acceptance),
    ...section(3, words.evidence, finding.evidence),
    ...section(3, words.references, finding.references),
  ];
  return headed(finding, body, words);
}

export function retestedFindingBlocks(finding: FindingLine, { retests, acceptance }: Sequel, words: Wording): Block[] {
  const bare = { ...finding, cvss: '', cve: '', cwe: '', categories: '' };
  return headed(bare, [...orElse(retests, words.notRetested), ...section(3, words.accepted, acceptance)], words);
}

export function ratingBlocks(finding: FindingLine, words: Wording, keepWithNext = false): Block[] {
  const { risk, impact, probability, cvssScore, standing } = finding;
  const header = [words.risk, words.impact, words.probability, 'CVSS', words.status].map(cell);
  const rating = [words.levels[impact], words.levels[probability], cvssScore || NO_VALUE].map(cell);
  const facts = [
    { label: words.vector, value: finding.cvss },
    { label: 'CVE', value: finding.cve },
    { label: 'CWE', value: finding.cwe },
    { label: words.categories, value: finding.categories },
    { label: words.due, value: standing === 'open' || standing === 'partial' ? finding.dueDate : '' },
  ];
  const details = factLines(facts, words, keepWithNext);
  const table = evenTable(header, [[riskCell(risk, words), ...rating, statusCell(finding, words)]]);
  return [{ ...table, keepWithNext: keepWithNext || details.length > 0 }, ...details];
}
