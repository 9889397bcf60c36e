import * as z from 'zod';
import { EVERYONE, MANAGEMENT, STAFF } from '../access/caller.ts';
import { REPORT_FORMATS } from '../domain/report.ts';
import { download, ReportItem, ReportTemplateItem } from './delivery-output.ts';
import { choice, clearable, flag, id, withDefault } from './input.ts';
import { Paging, Totals } from './listing.ts';
import { data } from './output.ts';
import type { Routes } from './route.ts';

export const reportRoutes = {
  listReports: {
    methods: ['GET'],
    path: '/projects/{project_uuid}/reports',
    summary: "List a project's reports, newest first",
    access: { roles: EVERYONE, on: 'project' },
    query: Paging,
    lists: ReportItem,
    returns: Totals,
  },
  createReport: {
    methods: ['POST'],
    path: '/projects/{project_uuid}/reports',
    summary: 'Make a report',
    access: { roles: STAFF, on: 'project' },
    body: z.object({
      format: choice(REPORT_FORMATS),
      template_id: clearable(id),
      include_drafts: withDefault(flag, false),
    }),
    creates: true,
    job: 'report',
    message: 'Report created successfully.',
    returns: data(ReportItem),
  },
  publishReport: {
    methods: ['PATCH'],
    path: '/projects/{project_uuid}/reports/{report_id}',
    summary: 'Publish a report to the client, or withdraw it',
    access: { roles: MANAGEMENT, on: 'report' },
    body: z.object({ published: flag }),
    message: 'Report updated successfully.',
    returns: data(ReportItem),
  },
  deleteReport: {
    methods: ['DELETE'],
    path: '/projects/{project_uuid}/reports/{report_id}',
    summary: 'Delete a report',
    access: { roles: MANAGEMENT, on: 'report' },
    message: 'Report deleted successfully.',
  },
  downloadReport: {
    ...download,
    path: '/projects/{project_uuid}/reports/{report_id}/download',
    summary: 'Download a report, through a link that lasts 5 minutes',
    access: { roles: EVERYONE, on: 'report' },
  },
  listReportTemplates: {
    methods: ['GET'],
    path: '/templates/reports',
    summary: "List the firm's report templates",
    access: { roles: STAFF },
    query: Paging,
    lists: ReportTemplateItem,
    returns: Totals,
  },
  getStarterTemplate: {
    ...download,
    path: '/templates/reports/starter',
    summary: 'Download a report template to begin from',
    access: { roles: STAFF },
  },
  deleteReportTemplate: {
    methods: ['DELETE'],
    path: '/templates/reports/{template_id}',
    summary: 'Delete a report template',
    access: { roles: MANAGEMENT, on: 'reportTemplate' },
    message: 'Report template deleted successfully.',
  },
} as const satisfies Routes;
