import { reportRoutes as routes } from '../../shared/contract/reports.ts';
import { pageOf, paginate } from '../../shared/domain/paging.ts';
import { REPORT_CONTENT_TYPES } from '../../shared/domain/report.ts';
import { deleteObject } from '../../shared/files/bucket.ts';
import { downloadLink } from '../../shared/files/download-link.ts';
import { newScratchKey } from '../../shared/files/transient.ts';
import { handle } from '../../shared/http/handler.ts';
import { bestEffort } from '../../shared/runtime/log.ts';
import { commitAs } from '../../shared/store/audit.ts';
import { allReportTemplates, removeReportTemplate } from '../../shared/store/reports.ts';
import { invoke } from '../../shared/tasks/invoke.ts';
import type { RenderTask } from '../../shared/tasks/tasks.ts';

export const listReportTemplates = handle(routes.listReportTemplates, {
  run: async ({ query }) => paginate(await allReportTemplates(), pageOf(query)),
});

export const getStarterTemplate = handle(routes.getStarterTemplate, {
  async run({ request, actor }) {
    const object = newScratchKey();
    await invoke('renderFunction', { kind: 'starter', requestId: request.id, object } satisfies RenderTask);
    await commitAs(actor, { action: 'report_template.downloaded', id: null });
    return { data: { url: await downloadLink(object, 'starter.docx', REPORT_CONTENT_TYPES.docx) } };
  },
});

export const deleteReportTemplate = handle(routes.deleteReportTemplate, {
  async run({ actor, target: { reportTemplate } }) {
    await removeReportTemplate(actor, reportTemplate);
    await bestEffort('delete the file of a report template', deleteObject(reportTemplate.object));
    return {};
  },
});
