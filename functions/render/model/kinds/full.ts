import type { Section } from '../../../../shared/domain/narrative.ts';
import type { Wording } from '../../labels/catalogue.ts';
import type { ReportSource } from '../../report-source.ts';
import { type Block, orElse, section } from '../blocks.ts';
import type { Composer } from '../composer.ts';
import { type FindingEntry, findingEntry } from '../finding-entry.ts';
import { findingBlocks } from '../finding-layout.ts';
import { acceptedRisks, riskMatrix } from '../overviews.ts';
import { type Overview, openingOf, overviewOf } from './summary.ts';

export type ReportBody = Overview & Record<'before' | 'accepted' | 'matrix' | 'findings' | 'after', Block[]>;

export function fullBody(source: ReportSource, composer: Composer): { body: ReportBody; findings: FindingEntry[] } {
  const { words } = composer;
  const findings = source.findings.map((finding) => findingEntry(finding, composer));
  const texts = composer.textsWith(source.project.evidence);
  const sectionsAt = (place: Section['position']) =>
    source.project.sections
      .filter(({ position }) => position === place)
      .flatMap(({ title, body }) => section(1, composer.line(title), texts.blocksOf(body, 3)));
  const details = findings.flatMap((finding) => findingBlocks(finding, words));

  const body = {
    ...overviewOf(source, findings, texts, composer),
    before: sectionsAt('before'),
    accepted: acceptedRisks(findings, words),
    matrix: riskMatrix(findings, words),
    findings: orElse(details, words.noFindings),
    after: sectionsAt('after'),
  };
  return { body, findings };
}

/** With a report's blocks, or in the starter with placeholders. */
export function fullOutline(body: ReportBody, words: Wording): Block[] {
  return [
    ...openingOf(body, words),
    ...body.before,
    ...section(1, words.overview, [...body.table, ...body.accepted, ...section(3, words.matrix, body.matrix)]),
    ...section(1, words.findings, body.findings),
    ...body.after,
  ];
}
