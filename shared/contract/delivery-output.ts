import * as z from 'zod';
import { REPORT_FORMATS, REPORT_KINDS } from '../domain/report.ts';
import { clearable, flag, line } from './input.ts';
import { data, Named, optionalText, seconds } from './output.ts';

const StoredFile = z.object({ id: z.int(), size: z.int(), sha256: z.string(), created_at: seconds });

export const EvidenceItem = StoredFile.extend({
  filename: z.string(),
  content_type: z.string(),
  is_image: z.boolean().describe('Whether it is a PNG or a JPEG, which a text can place as a figure.'),
  caption: optionalText,
}).meta({ id: 'Evidence' });

export const ReportItem = StoredFile.extend({
  format: z.enum(REPORT_FORMATS),
  title: optionalText,
  version: optionalText,
  kind: z.enum(REPORT_KINDS).nullable(),
  filename: z.string(),
  uploaded: z.boolean().nullable().describe('Null where it is not known.'),
  user: Named,
  findings_count: z.int().nullable(),
  problem_count: z.int().nullable().describe('What the release check found in it. Null for clients and uploads.'),
  includes_drafts: z.boolean(),
  published: z.boolean(),
}).meta({ id: 'Report' });

export const ReportTemplateItem = StoredFile.extend(Named.shape).meta({ id: 'ReportTemplate' });

/** With `redirect=false` the link comes as JSON: a page's script cannot follow a redirect to another origin. */
export const download = {
  methods: ['GET'],
  query: z.object({ redirect: flag.default(true) }),
  redirects: true,
  returns: data(z.object({ url: z.string() })),
} as const;

export const caption = clearable(line(2000));
