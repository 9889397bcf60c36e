import type * as z from 'zod';
import type { Caller } from '../../shared/access/caller.ts';
import { reportRoutes as routes } from '../../shared/contract/reports.ts';
import { invalid, invalidFields, refersToNothing } from '../../shared/domain/failure.ts';
import type { Project } from '../../shared/domain/project.ts';
import { filenameOf, REPORT_CONTENT_TYPES, type Report, shownReport } from '../../shared/domain/report.ts';
import type { Instant } from '../../shared/domain/time.ts';
import { downloadLink } from '../../shared/files/download-link.ts';
import { newScratchKey } from '../../shared/files/transient.ts';
import { handle } from '../../shared/http/handler.ts';
import { otherClientNames } from '../../shared/http/scope.ts';
import { orNotFound } from '../../shared/http/targets/lookup.ts';
import { commitAs } from '../../shared/store/audit.ts';
import { reserveIds } from '../../shared/store/ids.ts';
import { addReport, findReport, findReportTemplate, newReportObject } from '../../shared/store/reports.ts';
import { invoke } from '../../shared/tasks/invoke.ts';
import type { Rendered, RenderTask } from '../../shared/tasks/tasks.ts';

interface Order {
  request: { id: string };
  caller: Caller;
  target: { project: Project };
  body: z.output<typeof routes.createReport.body>;
  now: Instant;
}

async function templateObjectFor({ body: { template_id, format, kind } }: { body: Partial<Order['body']> }) {
  if (!template_id) return undefined;
  if (format === 'pdf') throw invalid('template_id', 'The template_id field is for the docx format only.');
  if (kind && kind !== 'full') throw invalid('template_id', 'The template_id field is for the kind full only.');
  const template = await findReportTemplate(template_id);
  if (!template) throw invalidFields(refersToNothing('template_id'));
  return template.object;
}

/** Has the report made and stored as `object`, and describes it. */
async function render(order: Order, templateObject: string | undefined, object: string) {
  const { request, caller, target, body, now } = order;
  const { project } = target;
  const { format, kind, sort, include_drafts, title = null, version = null, language = null } = body;
  const rendered = await invoke<Rendered>('renderFunction', {
    kind: 'report',
    requestId: request.id,
    project,
    format,
    options: { kind, sort, include_drafts, title, version, language },
    findingUuids: body.finding_uuids ?? null,
    author: caller.name,
    otherClients: await otherClientNames(caller, project),
    templateObject,
    object,
  } satisfies RenderTask);

  const naming = { format, kind, title: title ?? project.name, edition: version, created_at: now };
  return { ...rendered, ...naming, object, filename: filenameOf({ ...naming, filename: null }, project.name) };
}

export const createReport = handle(routes.createReport, {
  check: templateObjectFor,

  async run(context, templateObject) {
    const { caller, actor, target, body } = context;
    const id = await reserveIds('report');
    const made = await render(context, templateObject, newReportObject(target.project, id));
    const state = { includes_drafts: body.include_drafts, uploaded: false, published: false };
    const report: Report = { id, version: 1, ...made, ...state, user_id: caller.id };
    await addReport(actor, target.project, report);
    return { data: shownReport({ ...report, user: caller }, target.project.name) };
  },

  async repeat({ caller, target: { project } }, id) {
    const report = orNotFound('Report', await findReport(project, Number(id)));
    return { data: shownReport({ ...report, user: caller }, project.name) };
  },
});

export const previewReport = handle(routes.previewReport, {
  check: templateObjectFor,

  async run(context, templateObject) {
    const { project } = context.target;
    const { object, filename, format } = await render(context, templateObject, newScratchKey(project.uuid));
    await commitAs(context.actor, { action: 'report.downloaded', id: null, project_id: project.id });
    return { data: { url: await downloadLink(object, `Preview of ${filename}`, REPORT_CONTENT_TYPES[format]) } };
  },
});
