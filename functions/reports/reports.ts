import { seesReport } from '../../shared/access/policy.ts';
import { reportRoutes as routes } from '../../shared/contract/reports.ts';
import { mapped } from '../../shared/domain/collections.ts';
import { invalid } from '../../shared/domain/failure.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { filenameOf, REPORT_CONTENT_TYPES, shownReport } from '../../shared/domain/report.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { deleteObject } from '../../shared/files/bucket.ts';
import { downloadLink } from '../../shared/files/download-link.ts';
import { handle } from '../../shared/http/handler.ts';
import { bestEffort } from '../../shared/runtime/log.ts';
import { commitAs } from '../../shared/store/audit.ts';
import { removeReport, reportsOfProject, savePublication } from '../../shared/store/reports.ts';
import { findAuthor, signed, withAuthors } from '../../shared/store/users.ts';

export const listReports = handle(routes.listReports, {
  async run({ caller, target, query }) {
    const reports = (await reportsOfProject(target.project)).filter((report) => seesReport(caller, report));
    const { data, ...totals } = withAuthors(paginate(reports, pageOf(query)));
    return { data: mapped(data, (report) => shownReport(report, target.project.name)), ...totals };
  },
});

export const publishReport = handle(routes.publishReport, {
  async run({ actor, target, body }) {
    if (body.published && target.report.includes_drafts)
      throw invalid('published', 'A report that includes drafts cannot be published.');
    const report = nextVersion(target.report, body);
    const author = await findAuthor(report);
    await savePublication(actor, target.project, report);
    return { data: shownReport(signed(report, author), target.project.name) };
  },
});

export const deleteReport = handle(routes.deleteReport, {
  async run({ actor, target: { project, report } }) {
    await removeReport(actor, project, report);
    await bestEffort('delete the file of a report', deleteObject(report.object));
    return {};
  },
});

export const downloadReport = handle(routes.downloadReport, {
  async run({ actor, target: { project, report } }) {
    await commitAs(actor, { action: 'report.downloaded', id: report.id, project_id: project.id });
    const filename = filenameOf(report, project.name);
    return { data: { url: await downloadLink(report.object, filename, REPORT_CONTENT_TYPES[report.format]) } };
  },
});
