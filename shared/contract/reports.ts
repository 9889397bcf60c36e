import * as z from 'zod';
import { EVERYONE, MANAGEMENT, STAFF } from '../access/caller.ts';
import { MAX_FINDINGS_IN_A_REPORT, REPORT_FORMATS, REPORT_KINDS, REPORT_SORTS } from '../domain/report.ts';
import { LANGUAGES } from '../domain/settings.ts';
import { download, ReportItem, ReportTemplateItem } from './delivery-output.ts';
import { choice, clearable, flag, id, listOf, name, singleLine, withDefault } from './input.ts';
import { Paging, Totals } from './listing.ts';
import { data } from './output.ts';
import type { Routes } from './route.ts';

export const ReportNaming = z.object({ title: clearable(name), version: clearable(singleLine(40)) });

const findingUuids = listOf(z.string().toLowerCase().pipe(z.guid('must be a uuid')), MAX_FINDINGS_IN_A_REPORT).refine(
  (uuids) => uuids.length > 0,
  'must not be empty: leave it out for all findings',
);

const ReportOrder = z.object({
  format: choice(REPORT_FORMATS),
  kind: withDefault(choice(REPORT_KINDS), 'full'),
  ...ReportNaming.shape,
  language: clearable(choice(LANGUAGES)).describe("By default, the firm's."),
  sort: withDefault(choice(REPORT_SORTS), 'order'),
  finding_uuids: findingUuids.nullable().optional(),
  include_drafts: withDefault(flag, false),
  template_id: clearable(id).describe('For a full report as docx.'),
});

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
    body: ReportOrder,
    creates: true,
    job: 'report',
    message: 'Report created successfully.',
    returns: data(ReportItem),
  },
  previewReport: {
    methods: ['POST'],
    path: '/projects/{project_uuid}/reports/preview',
    summary: 'See a report without keeping it, through a link that lasts 5 minutes',
    access: { roles: STAFF, on: 'project' },
    body: ReportOrder,
    secret: true,
    returns: download.returns,
  },
  publishReport: {
    methods: ['PATCH'],
    path: '/projects/{project_uuid}/reports/{report_id}',
    summary: 'Publish a report to the client, or withdraw it',
    access: { roles: MANAGEMENT, on: 'report' },
    body: z.object({
      published: flag,
      force: withDefault(flag, false).describe('Publishes it in spite of its problems.'),
    }),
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
