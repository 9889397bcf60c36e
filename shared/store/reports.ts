import type { Project } from '../domain/project.ts';
import type { Report, ReportTemplate } from '../domain/report.ts';
import { activityCell } from '../domain/tally.ts';
import { dayOf } from '../domain/time.ts';
import { type Actor, commitAs } from './audit.ts';
import { tallyWrites } from './findings/save.ts';
import { KEYS, projectKeys } from './keys.ts';
import { newObjectKey } from './table/items.ts';
import { query, read } from './table/read.ts';
import { put, putWithFile, remove } from './table/writes.ts';

const reportsOf = (project: Project) => projectKeys(project.uuid).reports;

/** Newest first. */
export const reportsOfProject = (project: Project): Promise<Report[]> =>
  query(reportsOf(project).all, { descending: true });

export const findReport = (project: Project, id: number) => read(reportsOf(project).at(id));

export const newReportObject = (project: Project, id: number) => newObjectKey(reportsOf(project).at(id));

export const addReport = (actor: Actor, project: Project, report: Report): Promise<void> =>
  commitAs(actor, { action: 'report.created', id: report.id, project_id: project.id }, [
    putWithFile(reportsOf(project).at(report.id), report),
    ...tallyWrites(project, { [activityCell('reports', dayOf(report.created_at))]: 1 }),
  ]);

export function savePublication(actor: Actor, project: Project, report: Report): Promise<void> {
  const action = report.published ? 'report.published' : 'report.withdrawn';
  return commitAs(actor, { action, id: report.id, project_id: project.id }, [
    put(reportsOf(project).at(report.id), report),
  ]);
}

export const removeReport = (actor: Actor, project: Project, report: Report): Promise<void> =>
  commitAs(actor, { action: 'report.deleted', id: report.id, project_id: project.id }, [
    remove(reportsOf(project).at(report.id), report),
  ]);

export const allReportTemplates = (): Promise<ReportTemplate[]> => query(KEYS.reportTemplates.all);

export const findReportTemplate = (id: number) => read(KEYS.reportTemplates.at(id));

export const newReportTemplateObject = (id: number) => newObjectKey(KEYS.reportTemplates.at(id));

export const addReportTemplate = (actor: Actor, template: ReportTemplate): Promise<void> =>
  commitAs(actor, { action: 'report_template.created', id: template.id }, [
    put(KEYS.reportTemplates.at(template.id), template),
  ]);

export const removeReportTemplate = (actor: Actor, template: ReportTemplate): Promise<void> =>
  commitAs(actor, { action: 'report_template.deleted', id: template.id }, [
    remove(KEYS.reportTemplates.at(template.id), template),
  ]);
