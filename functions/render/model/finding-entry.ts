import { type Citation, citationsIn } from '../../../shared/domain/citations.ts';
import { recordOf } from '../../../shared/domain/collections.ts';
import { type AffectedHost, isReleased, type RemediationStage } from '../../../shared/domain/finding.ts';
import { FINDING_FIELDS, SHARED_TEXT_FIELDS, type SharedTextField } from '../../../shared/domain/finding-fields.ts';
import { LEVELS, type Level, RISKS, type Risk, riskOf } from '../../../shared/domain/levels.ts';
import { readPicture } from '../pictures/picture.ts';
import type { ReportEvidence, ReportFinding } from '../report-source.ts';
import { type Block, bullets, cell } from './blocks.ts';
import type { Budget } from './budget.ts';
import { inWords } from './dates.ts';
import { fittedTable } from './fitted-table.ts';
import { parseMarkdown } from './markdown.ts';
import { printable, printableLine } from './printable.ts';

const STAGES: Record<RemediationStage, string> = {
  requested: 'Requested',
  in_progress: 'In progress',
  partial: 'Partly fixed',
  completed: 'Completed',
};

/** A finding in the words of a report. What it lacks is an empty text, or no blocks. */
export interface FindingEntry {
  number: string;
  title: string;
  isDraft: boolean;
  risk: Risk;
  impact: string;
  probability: string;
  cvss: string;
  cvssScore: string;
  stage: string;
  dueDate: string;
  categories: string;
  cve: string;
  cwe: string;
  hosts: Block[];
  texts: Record<SharedTextField, Block[]>;
  evidence: Block[];
  references: Block[];
}

export function findingEntry(finding: ReportFinding, budget: Budget): FindingEntry {
  const blocksOf = (field: SharedTextField) =>
    FINDING_FIELDS[field].text.shownAs === 'verbatim' ? verbatim(finding[field]) : parseMarkdown(finding[field], 4);
  const cited = (kind: Citation) => citationsIn(finding.extra_fields, kind).map(printableLine);
  const figures = finding.evidence.flatMap((file, index) => {
    return budget.spend([figureOf(file, `Figure ${finding.number}.${index + 1}`)]);
  });
  return {
    number: String(finding.number),
    title: printableLine(finding.title),
    isDraft: !isReleased(finding),
    risk: riskOf(finding),
    impact: nameOf(finding.impact),
    probability: nameOf(finding.probability),
    cvss: printableLine(finding.cvss ?? ''),
    cvssScore: finding.cvss_score?.toFixed(1) ?? '',
    stage: finding.remediation_stage === null ? 'Not started' : STAGES[finding.remediation_stage],
    dueDate: inWords(finding.due_date),
    categories: printableLine(finding.category_names.join(', ')),
    cve: cited('cve').join(', '),
    cwe: cited('cwe').join(', '),
    hosts: budget.spend(hostsOf(finding.affected_hosts)),
    texts: recordOf(SHARED_TEXT_FIELDS, (field) => budget.spend(blocksOf(field))),
    evidence: figures,
    references: budget.spend(bullets(cited('reference'))),
  };
}

const nameOf = (level: Level): string => RISKS[LEVELS.indexOf(level)] ?? level;

function verbatim(excerpts: string | null): Block[] {
  const text = printable(excerpts ?? '').trimEnd();
  return text === '' ? [] : [{ kind: 'code', text }];
}

const HOST_COLUMNS: [string, keyof AffectedHost][] = [
  ['Endpoint', 'endpoint'],
  ['Port', 'port'],
  ['Protocol', 'protocol'],
  ['Notes', 'description'],
];

function hostsOf(hosts: AffectedHost[]): Block[] {
  const columns = HOST_COLUMNS.filter(([, field]) => hosts.some((host) => (host[field] ?? '') !== ''));
  if (columns.length <= 1) return bullets(hosts.map(({ endpoint }) => printableLine(endpoint)));

  const header = columns.map(([title]) => cell(title));
  const rows = hosts.map((host) => columns.map(([, field]) => cell(printable(String(host[field] ?? '')).trim())));
  return [fittedTable(header, rows)];
}

function figureOf({ bytes, caption, filename }: ReportEvidence, label: string): Block {
  const text = `${label}: ${printableLine(caption || filename)}`;
  const picture = readPicture(bytes);
  if (typeof picture !== 'string') return { kind: 'figure', picture, caption: text };
  return { kind: 'missing-figure', reason: `This image cannot be shown: it is ${picture}.`, caption: text };
}
