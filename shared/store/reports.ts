import { raise } from '../domain/events/raise.ts';
import type { Project } from '../domain/project.ts';
import type { Report, ReportTemplate } from '../domain/report.ts';
import { activityCell } from '../domain/tally.ts';
import { dayOf } from '../domain/time.ts';
import { type Actor, commitAs } from './audit.ts';
import { tallyWrites } from './findings/save.ts';
import { REPORT, REPORT_TEMPLATE } from './kinds.ts';
import { newObjectKey } from './table/items.ts';
import { query, read } from './table/read.ts';
import { put, putWithFile, remove } from './table/writes.ts';

/** Newest first. */
export const reportsOfProject = (project: Project): Promise<Report[]> =>
  query(REPORT.under(project.uuid), { descending: true });

export const findReport = (project: Project, id: number) => read(REPORT.at(project.uuid, id));

export const newReportObject = (project: Project, id: number) => newObjectKey(REPORT.at(project.uuid, id));

export const addReport = (actor: Actor, project: Project, report: Report): Promise<void> =>
  commitAs(actor, { action: 'report.created', id: report.id, project_id: project.id }, [
    putWithFile(REPORT.at(project.uuid, report.id), report),
    ...tallyWrites(project, { [activityCell('reports', dayOf(report.created_at))]: 1 }),
  ]);

export function savePublication(actor: Actor, project: Project, before: Report, report: Report): Promise<void> {
  const isNews = report.published && !before.published;
  const events = isNews ? [raise('report.published', project, { report_id: report.id })] : [];
  const action = report.published ? 'report.published' : 'report.withdrawn';
  return commitAs(actor, { action, id: report.id, project_id: project.id, events }, [
    put(REPORT.at(project.uuid, report.id), report),
  ]);
}

export const removeReport = (actor: Actor, project: Project, report: Report): Promise<void> =>
  commitAs(actor, { action: 'report.deleted', id: report.id, project_id: project.id }, [
    remove(REPORT.at(project.uuid, report.id), report),
  ]);

export const allReportTemplates = (): Promise<ReportTemplate[]> => query(REPORT_TEMPLATE.under());

export const findReportTemplate = (id: number) => read(REPORT_TEMPLATE.at(id));

export const newReportTemplateObject = (id: number) => newObjectKey(REPORT_TEMPLATE.at(id));

export const addReportTemplate = (actor: Actor, template: ReportTemplate): Promise<void> =>
  commitAs(actor, { action: 'report_template.created', id: template.id }, [
    put(REPORT_TEMPLATE.at(template.id), template),
  ]);

export const removeReportTemplate = (actor: Actor, template: ReportTemplate): Promise<void> =>
  commitAs(actor, { action: 'report_template.deleted', id: template.id }, [
    remove(REPORT_TEMPLATE.at(template.id), template),
  ]);
