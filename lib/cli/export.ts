import { extname } from 'node:path';
import type * as z from 'zod';
import type { Progress } from '../../shared/api-client/types.ts';
import { findingRoutes } from '../../shared/contract/findings.ts';
import { templateRoutes } from '../../shared/contract/templates.ts';
import { type Api, connect, findProject } from './api.ts';
import { CommandError } from './command-error.ts';
import { type FilterFlags, filtersOf } from './finding-filters.ts';
import { counted, type Outcome } from './outcome.ts';
import { following } from './progress.ts';
import { assertWritable, saveFile } from './save-file.ts';

interface ExportOptions extends FilterFlags {
  project?: string;
  templates?: true;
  format?: string;
  output?: string;
}

export async function exportFile(url: string | undefined, options: ExportOptions): Promise<Outcome> {
  const api = connect(url);
  await assertWritable(options.output);
  const file = await following('Exporting', (onProgress) => download(api, options, onProgress));
  const path = await saveFile(file, options.output);
  return { result: { file: path, bytes: file.size }, lines: [`Saved ${path} (${counted(file.size, 'byte')}).`] };
}

async function download(api: Api, options: ExportOptions, onProgress: (progress: Progress) => void): Promise<File> {
  const { project, templates } = options;
  const filters = filtersOf(options);
  if (templates) {
    if (project !== undefined || Object.values(filters).some((value) => value !== undefined)) {
      throw new CommandError('--templates saves the whole library: leave out --project and the filters.');
    }
    const format = formatOf(options, templateRoutes.exportTemplates.query.shape.format);
    return api.download('exportTemplates', { query: { format }, onProgress });
  }

  if (project === undefined)
    throw new CommandError('Name the project with --project, or save the library with --templates.');
  const query = { ...filters, format: formatOf(options, findingRoutes.exportFindings.query.shape.format) };
  return api.download('exportFindings', { path: { project_uuid: await findProject(api, project) }, query, onProgress });
}

function formatOf<Format>({ format, output = '' }: ExportOptions, schema: z.ZodType<Format>): Format {
  const asked = format ?? (/\.sarif\.json$/i.test(output) ? 'sarif' : extname(output).slice(1) || undefined);
  const { success, data, error } = schema.safeParse(asked);
  if (!success)
    throw new CommandError(`There is no format ${asked} for this export: --format ${error.issues[0]?.message}.`);
  return data;
}
