import { type Citation, citationsIn } from '../../../shared/domain/citations.ts';
import { recordOf } from '../../../shared/domain/collections.ts';
import { type AffectedHost, isReleased } from '../../../shared/domain/finding.ts';
import { FINDING_FIELDS, SHARED_TEXT_FIELDS, type SharedTextField } from '../../../shared/domain/finding-fields.ts';
import type { FreeMap } from '../../../shared/domain/free-map.ts';
import { type Level, levelOf, type Rating, riskOf } from '../../../shared/domain/levels.ts';
import { dayOf } from '../../../shared/domain/time.ts';
import type { Wording } from '../labels/catalogue.ts';
import type { ReportFinding, ReportRetest } from '../report-source.ts';
import { COLORS, RISK_COLORS } from '../theme.ts';
import { type Block, bullets, cell, code } from './blocks.ts';
import type { Composer, Texts } from './composer.ts';
import { factLines } from './facts.ts';
import { fittedTable } from './fitted-table.ts';
import { printable, printableLine } from './printable.ts';

/** Where a finding stands. One that is both fixed and accepted is fixed. */
export type Standing = 'fixed' | 'accepted' | 'partial' | 'open';

/** A finding as tables show it. What it lacks is an empty text. */
export interface FindingLine extends Rating {
  number: string;
  /** Its own, or else `#` and its number. */
  reference: string;
  title: string;
  isDraft: boolean;
  risk: Level;
  standing: Standing;
  stage: string;
  cvss: string;
  cvssScore: string;
  dueDate: string;
  categories: string;
  cve: string;
  cwe: string;
  acceptedBy: string;
  acceptedOn: string;
  acceptedUntil: string;
}

/** What followed a finding's release. */
export type Sequel = Record<'acceptance' | 'retests', Block[]>;

/** A finding in full. */
export interface FindingEntry extends FindingLine, Sequel {
  hosts: Block[];
  texts: Record<SharedTextField, Block[]>;
  evidence: Block[];
  references: Block[];
  extraFields: FreeMap;
}

const cited = (finding: ReportFinding, kind: Citation) => citationsIn(finding.extra_fields, kind).map(printableLine);

function standingOf({ remediation_stage, acceptance }: ReportFinding): Standing {
  if (remediation_stage === 'completed') return 'fixed';
  if (acceptance) return 'accepted';
  return remediation_stage === 'partial' ? 'partial' : 'open';
}

export function findingLine(finding: ReportFinding, composer: Composer): FindingLine {
  const { words } = composer;
  const { number, impact, probability, acceptance } = finding;
  return {
    number: String(number),
    reference: printableLine(finding.reference || `#${number}`),
    title: composer.line(finding.title),
    isDraft: !isReleased(finding),
    risk: levelOf(riskOf(finding)),
    impact,
    probability,
    standing: standingOf(finding),
    stage: words.stages[finding.remediation_stage ?? 'not_started'],
    cvss: printableLine(finding.cvss ?? ''),
    cvssScore: finding.cvss_score?.toFixed(1) ?? '',
    dueDate: words.day(finding.due_date),
    categories: printableLine(finding.category_names.join(', ')),
    cve: cited(finding, 'cve').join(', '),
    cwe: cited(finding, 'cwe').join(', '),
    acceptedBy: printableLine(acceptance?.user.name ?? ''),
    acceptedOn: words.day(acceptance && dayOf(acceptance.created_at)),
    acceptedUntil: words.day(acceptance?.expires_on ?? null),
  };
}

/** Its parts are made in the order in which they are read, since that numbers the figures. */
export function findingEntry(finding: ReportFinding, composer: Composer): FindingEntry {
  const { budget, words } = composer;
  const texts = composer.textsWith(finding.evidence, finding);
  const blocksOf = (field: SharedTextField) =>
    FINDING_FIELDS[field].text.shownAs === 'verbatim'
      ? budget.spend(verbatim(finding[field]))
      : texts.blocksOf(finding[field], 4);
  const line = findingLine(finding, composer);
  return {
    ...line,
    hosts: budget.spend(hostsOf(finding.affected_hosts, words)),
    texts: recordOf(SHARED_TEXT_FIELDS, blocksOf),
    ...sequelOf(finding, line, texts, words),
    evidence: texts.otherEvidence(),
    references: budget.spend(bullets(cited(finding, 'reference'))),
    extraFields: finding.extra_fields,
  };
}

export function sequelOf(finding: ReportFinding, line: FindingLine, texts: Texts, words: Wording): Sequel {
  const terms = [
    { label: words.acceptedBy, value: line.acceptedBy },
    { label: words.acceptedOn, value: line.acceptedOn },
    { label: words.expires, value: line.acceptedUntil },
  ];
  const reason = line.standing === 'accepted' ? finding.acceptance?.reason : undefined;
  return {
    retests: finding.retests.map((retest) => retestOf(retest, texts, words)),
    acceptance: reason === undefined ? [] : [...factLines(terms, words, true), ...texts.blocksOf(reason, 4)],
  };
}

function retestOf({ date, verdict, note, tester }: ReportRetest, texts: Texts, words: Wording): Block {
  const outcomes = {
    fixed: { text: words.stages.completed, color: RISK_COLORS.low },
    partial: { text: words.stages.partial, color: RISK_COLORS.medium },
    not_fixed: { text: words.notFixed, color: RISK_COLORS.high },
  };
  const when = ['', words.day(date), ...(tester ? [printableLine(tester)] : [])].join(' · ');
  const spans = [
    { ...outcomes[verdict], bold: true },
    { text: when, color: COLORS.muted },
  ];
  const blocks = texts.blocksOf(note, 4);
  return { kind: 'quote', blocks: [{ kind: 'paragraph', spans, keepWithNext: blocks.length > 0 }, ...blocks] };
}

function verbatim(excerpts: string | null): Block[] {
  const text = printable(excerpts ?? '').trimEnd();
  return text === '' ? [] : [code(text)];
}

function hostsOf(hosts: AffectedHost[], words: Wording): Block[] {
  const all: [string, keyof AffectedHost][] = [
    [words.endpoint, 'endpoint'],
    [words.port, 'port'],
    [words.protocol, 'protocol'],
    [words.notes, 'description'],
  ];
  const columns = all.filter(([, field]) => hosts.some((host) => (host[field] ?? '') !== ''));
  if (columns.length <= 1) return bullets(hosts.map(({ endpoint }) => printableLine(endpoint)));

  const header = columns.map(([title]) => cell(title));
  const rows = hosts.map((host) => columns.map(([, field]) => cell(printable(String(host[field] ?? '')).trim())));
  return [fittedTable(header, rows)];
}
