import { seesReport } from '../../shared/access/policy.ts';
import { reportRoutes as routes } from '../../shared/contract/reports.ts';
import { mapped } from '../../shared/domain/collections.ts';
import { conflict, invalid } from '../../shared/domain/failure.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { filenameOf, REPORT_CONTENT_TYPES, shownReport } from '../../shared/domain/report.ts';
import { isStaff } from '../../shared/domain/user.ts';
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
    const hidden = isStaff(caller) ? {} : { problem_count: null };
    return { data: mapped(data, (report) => shownReport({ ...report, ...hidden }, target.project.name)), ...totals };
  },
});

export const publishReport = handle(routes.publishReport, {
  async run({ actor, target, body: { published, force } }) {
    const { includes_drafts, problem_count } = target.report;
    if (published && includes_drafts) throw invalid('published', 'A report that includes drafts cannot be published.');
    if (published && !target.report.published && problem_count && target.project.review_required && !force) {
      throw conflict('The release check found problems in this report. Make a new one, or publish it with force.');
    }
    const report = nextVersion(target.report, { published });
    const author = await findAuthor(report);
    await savePublication(actor, target.project, target.report, report);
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
