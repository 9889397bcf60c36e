import { BLANK_PROJECT_TEXT } from '../../../shared/domain/project.ts';
import { DEFAULT_REPORT_OPTIONS } from '../../../shared/domain/report.ts';
import { DEFAULT_SETTINGS } from '../../../shared/domain/settings.ts';
import type { Firm, ReportSource } from '../report-source.ts';

export function blankSource(firm: Firm = { ...DEFAULT_SETTINGS, logo: null }): ReportSource {
  const dates = { start_date: null, end_date: null };
  return {
    firm,
    options: DEFAULT_REPORT_OPTIONS,
    project: { ...BLANK_PROJECT_TEXT, ...dates, name: '', type: '', testers: [], sections: [], evidence: [] },
    client: null,
    author: '',
    date: '2000-01-01',
    isSelection: false,
    findings: [],
  };
}
