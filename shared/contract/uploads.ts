import * as z from 'zod';
import { ADMINS, MANAGEMENT, STAFF } from '../access/caller.ts';
import { inDigits, LIMITS } from '../domain/limits.ts';
import { SCAN_FORMATS } from '../domain/scan-formats.ts';
import { LARGE_UPLOAD } from '../files/layout.ts';
import { caption, EvidenceItem, ReportItem, ReportTemplateItem } from './delivery-output.ts';
import { choice, clearable, flag, name, numeric, withDefault } from './input.ts';
import { data, optionalText, seconds, uuid } from './output.ts';
import { ReportNaming } from './reports.ts';
import type { Routes } from './route.ts';
import { level } from './write-up-input.ts';

const DryRun = z.object({ dry_run: flag.default(false) });

const SheetOptions = DryRun.extend({ text: choice(['markdown', 'plain']).default('markdown') });

const CsvResult = z.object({
  success_count: z.int(),
  error_count: z.int(),
  errors: z.array(z.object({ row: z.int(), error: z.string() })),
  warnings: z.array(z.string()),
});

const importedRow = { row: z.int(), title: z.string() };
const scannedFindings = z.array(z.object({ uuid: uuid.nullable(), title: z.string() }));

/** The defaults are for the repeat of a request whose result an earlier release stored. */
const ScanResult = z.object({
  format: z.enum(SCAN_FORMATS),
  created_count: z.int(),
  updated_count: z.int(),
  unchanged_count: z.int(),
  dismissed_count: z.int().default(0),
  error_count: z.int(),
  errors: z.array(z.object({ row: z.int().nullable(), error: z.string() })),
  warnings: z.array(z.string()).default([]),
  imported_findings: scannedFindings,
  updated_findings: scannedFindings.default([]),
  escalated: scannedFindings.default([]),
  found_again: scannedFindings.default([]),
  deleted: scannedFindings.default([]),
  absent: scannedFindings,
});

const upload = { methods: ['POST'], upload: true } as const;

const anImport = { ...upload, job: 'import' } as const;

const SIZE_RULE = `must be a whole number of bytes from 1 to ${inDigits(LIMITS.largeFileBytes)}`;

const templateImport = {
  ...anImport,
  access: { roles: STAFF },
  query: SheetOptions,
  message: 'CSV import completed.',
  returns: data(
    CsvResult.extend({ imported_templates: z.array(z.object({ ...importedRow, id: z.int().nullable() })) }),
  ),
} as const;

const evidenceUpload = {
  ...upload,
  fileBytes: LIMITS.largeFileBytes,
  body: z.object({ caption: caption.default(null) }),
  creates: true,
  message: 'Evidence added successfully.',
  returns: data(EvidenceItem),
} as const;

/** Every multipart route is in this group, so that one function can finish any upload that came by way of S3. */
export const uploadRoutes = {
  importFindings: {
    ...anImport,
    path: '/projects/{project_uuid}/findings/import-csv',
    summary: 'Import findings from a CSV file or a workbook',
    access: { roles: STAFF, on: 'project' },
    query: SheetOptions,
    message: 'CSV import completed.',
    returns: data(
      CsvResult.extend({ imported_findings: z.array(z.object({ ...importedRow, uuid: uuid.nullable() })) }),
    ),
  },
  importScan: {
    ...anImport,
    fileBytes: LIMITS.scanBytes,
    path: '/projects/{project_uuid}/findings/import-scan',
    summary: "Import findings from a scanner's file",
    access: { roles: STAFF, on: 'project' },
    query: DryRun.extend({ min_severity: level.default('informational'), refresh: flag.default(false) }),
    message: 'Scan import completed.',
    returns: data(ScanResult),
  },
  importTemplates: {
    ...templateImport,
    path: '/templates/vulnerabilities/import-csv',
    summary: 'Import templates from a CSV file or a workbook',
  },
  importLibrary: {
    ...templateImport,
    path: '/templates/vulnerabilities/import',
    summary: "Import templates from PwnDoc's or SysReptor's library, a CSV file or a workbook",
  },
  addEvidence: {
    ...evidenceUpload,
    path: '/findings/{finding_uuid}/evidence',
    summary: 'Attach evidence to a finding',
    access: { roles: STAFF, on: 'finding' },
  },
  addProjectEvidence: {
    ...evidenceUpload,
    path: '/projects/{project_uuid}/evidence',
    summary: 'Attach evidence to a project, for its narrative',
    access: { roles: STAFF, on: 'project' },
  },
  uploadLogo: {
    ...upload,
    path: '/settings/logo',
    summary: "Set the firm's logo, a PNG or JPEG",
    access: { roles: ADMINS },
    message: 'Logo uploaded successfully.',
    returns: data(z.object({ logo_url: optionalText })),
  },
  uploadReport: {
    ...upload,
    fileBytes: LIMITS.largeFileBytes,
    path: '/projects/{project_uuid}/reports/upload',
    summary: 'Upload a finished report',
    access: { roles: STAFF, on: 'project' },
    body: ReportNaming,
    creates: true,
    message: 'Report uploaded successfully.',
    returns: data(ReportItem),
  },
  createReportTemplate: {
    ...upload,
    path: '/templates/reports',
    summary: "Upload a report template in the firm's own style",
    access: { roles: MANAGEMENT },
    body: z.object({ name: clearable(name) }),
    creates: true,
    message: 'Report template created successfully.',
    returns: data(ReportTemplateItem),
  },
  createFile: {
    methods: ['POST'],
    path: '/files',
    summary: 'Get a link to PUT a large file to. Any route that takes a file then takes its id as `file_id`',
    access: { roles: STAFF },
    body: z.object({
      filename: name,
      size: numeric(z.int(SIZE_RULE).min(1, SIZE_RULE).max(LIMITS.largeFileBytes, SIZE_RULE)),
      content_type: withDefault(name, 'application/octet-stream'),
    }),
    creates: true,
    secret: true,
    message: 'File announced successfully.',
    returns: data(
      z.object({ id: uuid, url: z.string(), headers: z.record(z.string(), z.string()), expires_at: seconds }),
    ),
  },
  finishUpload: {
    methods: ['GET', 'POST'],
    path: `${LARGE_UPLOAD.path}/{upload_id}`,
    summary: 'Finish an upload of over 4 MiB, whose 303 leads here. Answers as the route that it was sent to',
    access: { roles: STAFF },
    forwards: true,
  },
} as const satisfies Routes;
