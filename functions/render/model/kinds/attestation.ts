import type { ReportSource } from '../../report-source.ts';
import { COLORS, RISK_COLORS } from '../../theme.ts';
import { type Block, heading, paragraph, type Span } from '../blocks.ts';
import type { Composer } from '../composer.ts';
import { factTable } from '../facts.ts';
import { findingLine, type Standing } from '../finding-entry.ts';
import { totalsTable } from '../overviews.ts';
import { engagementFacts, particularsOf } from '../particulars.ts';
import { selectionNote } from './summary.ts';

const line = (span: Span): Block[] => (span.text === '' ? [] : [{ kind: 'paragraph', spans: [span] }]);

/** For third parties, so of the findings it holds only counts. It lists no targets, since they are often hosts. */
export function attestation(source: ReportSource, composer: Composer): Block[] {
  const { words } = composer;
  const about = particularsOf(source, composer);
  const findings = source.findings.map((finding) => findingLine(finding, composer));
  const columns: [string, Standing[]][] = [
    [words.stages.completed, ['fixed']],
    [words.open, ['open', 'partial']],
    [words.accepted, ['accepted']],
  ];
  // A client can call a finding fixed, and a third party should know which fixes the firm has seen.
  const fixed = source.findings.filter(({ remediation_stage }) => remediation_stage === 'completed');
  const confirmed = fixed.filter(({ retests }) => retests.at(-1)?.verdict === 'fixed');
  const dateLine = about.version ? `${about.date} · ${words.version} ${about.version}` : about.date;
  return [
    ...line({ text: dateLine, color: COLORS.muted }),
    heading(2, source.options.title ? about.title : words.kinds.attestation),
    ...line({ text: about.draftNotice, bold: true, color: RISK_COLORS.high }),
    paragraph(words.salutation),
    paragraph(words.attests(about.firm || about.author, about.client)),
    factTable(engagementFacts(about, words)),
    paragraph(words.attestedCounts),
    ...selectionNote(source, words),
    totalsTable(findings, columns, words),
    ...line({ text: fixed.length === 0 ? '' : words.confirmedFixes(confirmed.length, fixed.length) }),
    paragraph(words.caveat),
    { ...paragraph(words.closing), keepWithNext: true },
    { kind: 'paragraph', spans: [{ text: `\n${about.author}`, bold: true }, { text: `\n${about.firm}` }] },
  ];
}
