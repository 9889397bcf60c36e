import type { Wording } from '../../labels/catalogue.ts';
import type { ReportSource } from '../../report-source.ts';
import { type Block, bullets, heading, orElse, paragraph, section } from '../blocks.ts';
import type { Composer, Texts } from '../composer.ts';
import { factTable } from '../facts.ts';
import { type FindingLine, findingLine } from '../finding-entry.ts';
import { findingsTable, severityChart } from '../overviews.ts';
import { engagementFacts, particularsOf } from '../particulars.ts';
import { printableLine } from '../printable.ts';

/** The parts that a summary and a full report share. */
export type Overview = Record<'summary' | 'chart' | 'description' | 'engagement' | 'scope' | 'table', Block[]>;

export const selectionNote = ({ isSelection }: ReportSource, words: Wording): Block[] =>
  isSelection ? [paragraph(words.selection)] : [];

export function overviewOf(source: ReportSource, findings: FindingLine[], texts: Texts, composer: Composer): Overview {
  const { words, budget } = composer;
  const { executive_summary, description, scope } = source.project;
  const listed = (title: string, targets: string[]) => section(3, title, bullets(targets.map(printableLine)));
  const targets = [...listed(words.inScope, scope.in_scope), ...listed(words.outOfScope, scope.out_of_scope)];
  const tally = findings.length === 0 ? words.noFindings : words.tally(findings.length);
  return {
    summary: orElse(texts.blocksOf(executive_summary, 3), tally),
    chart: [severityChart(findings, words)],
    description: texts.blocksOf(description, 3),
    engagement: [factTable(engagementFacts(particularsOf(source, composer), words))],
    scope: orElse(budget.spend(targets), words.noTargets),
    table: [...selectionNote(source, words), ...orElse(findingsTable(findings, words), words.noFindings)],
  };
}

export function openingOf({ summary, chart, description, engagement, scope }: Overview, words: Wording): Block[] {
  return [
    { ...heading(1, words.summary), startsPage: true },
    ...summary,
    ...section(3, words.chart, chart),
    ...section(1, words.scope, [...description, ...engagement, ...scope]),
  ];
}

export function summaryReport(source: ReportSource, composer: Composer): Block[] {
  const { words } = composer;
  const findings = source.findings.map((finding) => findingLine(finding, composer));
  const overview = overviewOf(source, findings, composer.textsWith(source.project.evidence), composer);
  return [...openingOf(overview, words), ...section(1, words.overview, overview.table)];
}
