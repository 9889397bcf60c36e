import type { Finding } from '../../shared/domain/finding.ts';
import type { Section } from '../../shared/domain/narrative.ts';
import type { ProjectText } from '../../shared/domain/project.ts';
import { MAX_FINDINGS_IN_A_REPORT, type ReportOptions } from '../../shared/domain/report.ts';
import type { Verdict } from '../../shared/domain/retest.ts';
import type { Identity } from '../../shared/domain/settings.ts';
import type { Day } from '../../shared/domain/time.ts';

export interface ReportEvidence {
  id: number;
  filename: string;
  caption: string | null;
  size: number;
  /** Whether it starts like a PNG or JPEG. It may still be damaged, or enormous in pixels. */
  is_image: boolean;
  read(): Promise<Uint8Array>;
}

export interface ReportRetest {
  date: Day;
  verdict: Verdict;
  note: string | null;
  /** The first release did not keep it. */
  tester: string | null;
}

/** As a client sees it. Its retests are the answered ones, oldest first. */
export type ReportFinding = Finding & { category_names: string[]; evidence: ReportEvidence[]; retests: ReportRetest[] };

export type Firm = Identity & { logo: Uint8Array | null };

/** Everything that a report is made from. */
export interface ReportSource {
  firm: Firm;
  options: ReportOptions;
  project: ProjectText & {
    name: string;
    type: string;
    start_date: Day | null;
    end_date: Day | null;
    testers: string[];
    sections: Section[];
    evidence: ReportEvidence[];
  };
  client: { name: string; contact: string | null } | null;
  author: string;
  date: Day;
  /** Whether released findings were left out. */
  isSelection: boolean;
  /** In the project's order. */
  findings: ReportFinding[];
}

/** The largest report. `textBytes` counts the findings as JSON, and `imageBytes` their evidence as stored. */
export const REPORT_LIMITS = {
  findings: MAX_FINDINGS_IN_A_REPORT,
  textBytes: 15_000_000,
  imageBytes: 100_000_000,
} as const;
