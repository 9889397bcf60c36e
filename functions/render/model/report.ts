import { LEVELS, levelOf, riskOf } from '../../../shared/domain/levels.ts';
import type { ReportKind } from '../../../shared/domain/report.ts';
import type { Wording } from '../labels/catalogue.ts';
import { type Picture, readPicture } from '../pictures/picture.ts';
import type { ReportFinding, ReportSource } from '../report-source.ts';
import { type Theme, themeOf } from '../theme.ts';
import type { Block } from './blocks.ts';
import { Composer } from './composer.ts';
import type { FindingEntry } from './finding-entry.ts';
import { attestation } from './kinds/attestation.ts';
import { fullBody, fullOutline, type ReportBody } from './kinds/full.ts';
import { retestReport } from './kinds/retest.ts';
import { summaryReport } from './kinds/summary.ts';
import { type Particulars, particularsOf } from './particulars.ts';

/** The one model that every format is written from. All of its text is printable. */
export interface Report {
  kind: ReportKind;
  theme: Theme;
  words: Wording;
  logo: Picture | null;
  about: Particulars;
  /** All that follows the cover and the contents. */
  blocks: Block[];
}

/** A full report also has its parts one by one, for a house template to arrange. */
export interface FullReport extends Report {
  body: ReportBody;
  findings: FindingEntry[];
}

const severity = (finding: ReportFinding) => LEVELS.indexOf(levelOf(riskOf(finding)));

function sorted(source: ReportSource): ReportSource {
  if (source.options.sort === 'order') return source;
  return { ...source, findings: source.findings.toSorted((a, b) => severity(b) - severity(a)) };
}

async function composed<Content>(source: ReportSource, compose: (source: ReportSource, composer: Composer) => Content) {
  const composer = new Composer(source);
  const content = compose(sorted(source), composer);
  await composer.loadPictures();
  const logo = source.firm.logo && (await readPicture(source.firm.logo));
  return {
    ...content,
    kind: source.options.kind,
    theme: themeOf(source.firm),
    words: composer.words,
    logo: typeof logo === 'string' ? null : logo,
    about: particularsOf(source, composer),
  };
}

export function fullReportOf(source: ReportSource): Promise<FullReport> {
  return composed(source, (ordered, composer) => {
    const parts = fullBody(ordered, composer);
    return { ...parts, blocks: fullOutline(parts.body, composer.words) };
  });
}

const SHORTER_KINDS = { summary: summaryReport, retest: retestReport, attestation };

/** Only what its kind shows is ever put into it. */
export function reportOf(source: ReportSource): Promise<Report> {
  const { kind } = source.options;
  if (kind === 'full') return fullReportOf(source);
  return composed(source, (ordered, composer) => ({ blocks: SHORTER_KINDS[kind](ordered, composer) }));
}
