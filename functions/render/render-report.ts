import type { ReportFormat } from '../../shared/domain/report.ts';
import { fullReportOf, reportOf } from './model/report.ts';
import type { ReportSource } from './report-source.ts';

interface RenderOptions {
  format: ReportFormat;
  /** A house template, for a full report as `docx` only. */
  template?: Uint8Array | undefined;
}

/** Throws a `Failure` for a report that is too large, and for a template that cannot be filled. */
export async function renderReport(source: ReportSource, { format, template }: RenderOptions): Promise<Uint8Array> {
  if (template) {
    const { fillHouseTemplate } = await import('./house-template/fill.ts');
    return fillHouseTemplate(template, await fullReportOf(source));
  }
  if (format === 'pdf') {
    const { writePdf } = await import('./pdf/write-pdf.ts');
    return writePdf(await reportOf(source));
  }
  const { writeDocx } = await import('./docx/write-docx.ts');
  return writeDocx(await reportOf(source));
}
