import type { ReportSource } from '../../report-source.ts';
import { type Block, heading, orElse, paragraph, section } from '../blocks.ts';
import type { Composer } from '../composer.ts';
import { factTable } from '../facts.ts';
import { findingLine, type Standing, sequelOf } from '../finding-entry.ts';
import { retestedFindingBlocks } from '../finding-layout.ts';
import { findingsTable, totalsTable } from '../overviews.ts';
import { engagementFacts, particularsOf } from '../particulars.ts';
import { selectionNote } from './summary.ts';

export function retestReport(source: ReportSource, composer: Composer): Block[] {
  const { words } = composer;
  const findings = source.findings.map((finding) => {
    const line = findingLine(finding, composer);
    const sequel = sequelOf(finding, line, composer.textsWith(finding.evidence, finding), words);
    return { line, blocks: retestedFindingBlocks(line, sequel, words) };
  });
  const lines = findings.map(({ line }) => line);
  const retested = source.findings.filter(({ retests }) => retests.length > 0);
  const columns: [string, Standing[]][] = [
    [words.stages.completed, ['fixed']],
    [words.stages.partial, ['partial']],
    [words.open, ['open']],
    [words.accepted, ['accepted']],
  ];
  return [
    { ...heading(1, words.retestResults), startsPage: true },
    factTable(engagementFacts(particularsOf(source, composer), words)),
    ...selectionNote(source, words),
    paragraph(words.retestTally(retested.length, lines.length)),
    totalsTable(lines, columns, words),
    ...section(3, words.overview, findingsTable(lines, words)),
    ...section(
      1,
      words.findings,
      orElse(
        findings.flatMap(({ blocks }) => blocks),
        words.noFindings,
      ),
    ),
  ];
}
