import { seesReport } from '../../shared/access/policy.ts';
import { reportRoutes as routes } from '../../shared/contract/reports.ts';
import type { Fingerprint } from '../../shared/domain/entry.ts';
import { invalid, invalidFields, refersToNothing } from '../../shared/domain/failure.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { REPORT_CONTENT_TYPES, type Report } from '../../shared/domain/report.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { nextVersion } from '../../shared/domain/versioned.ts';
import { deleteObject } from '../../shared/files/bucket.ts';
import { downloadLink } from '../../shared/files/download-link.ts';
import { handle } from '../../shared/http/handler.ts';
import { orNotFound } from '../../shared/http/targets/lookup.ts';
import { invoke } from '../../shared/jobs/invoke.ts';
import type { RenderJob } from '../../shared/jobs/tasks.ts';
import { bestEffort } from '../../shared/runtime/log.ts';
import { commitAs } from '../../shared/store/audit.ts';
import { reserveIds } from '../../shared/store/ids.ts';
import {
  addReport,
  findReport,
  findReportTemplate,
  newReportObject,
  removeReport,
  reportsOfProject,
  savePublication,
} from '../../shared/store/reports.ts';

export const listReports = handle(routes.listReports, {
  async run({ caller, target, query }) {
    const reports = await reportsOfProject(target.project);
    return paginate(
      reports.filter((report) => seesReport(caller, report)),
      pageOf(query),
    );
  },
});

export const createReport = handle(routes.createReport, {
  async check({ body: { template_id, format } }) {
    if (!template_id) return undefined;
    if (format === 'pdf') throw invalid('template_id', 'The template_id field is for the docx format only.');
    const template = await findReportTemplate(template_id);
    if (!template) throw invalidFields(refersToNothing('template_id'));
    return template.object;
  },

  async run({ request, caller, actor, target: { project }, body: { format, include_drafts }, now }, templateObject) {
    const id = await reserveIds('report');
    const object = newReportObject(project, id);
    const job: RenderJob = {
      kind: 'report',
      requestId: request.id,
      project,
      format,
      includeDrafts: include_drafts,
      templateObject,
      object,
    };
    const made = await invoke<Fingerprint>('renderFunction', job);

    const state = { includes_drafts: include_drafts, published: false };
    const report: Report = { id, version: 1, format, object, ...made, ...state, user_id: caller.id, created_at: now };
    await addReport(actor, project, report);
    return { data: report };
  },

  repeat: async ({ target }, id) => ({ data: orNotFound('Report', await findReport(target.project, Number(id))) }),
});

export const publishReport = handle(routes.publishReport, {
  async run({ actor, target, body }) {
    if (body.published && target.report.includes_drafts)
      throw invalid('published', 'A report that includes drafts cannot be published.');
    const report = nextVersion(target.report, body);
    await savePublication(actor, target.project, report);
    return { data: report };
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
    const filename = `${project.name} ${dayOf(report.created_at)}.${report.format}`;
    return { data: { url: await downloadLink(report.object, filename, REPORT_CONTENT_TYPES[report.format]) } };
  },
});
