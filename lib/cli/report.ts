import { extname } from 'node:path';
import type { Body, Item } from '../../shared/api-client/types.ts';
import { REPORT_FORMATS } from '../../shared/domain/report.ts';
import { type Api, connect, findProject } from './api.ts';
import { CommandError } from './command-error.ts';
import { counted, explain, type Outcome } from './outcome.ts';
import { following, whileWaiting } from './progress.ts';
import { assertWritable, saveFile } from './save-file.ts';

type Choices = Body<'createReport'>;
type Problem = Item<'getReleaseCheck'>;

interface ReportOptions extends Partial<Pick<Choices, 'format' | 'kind' | 'title' | 'language' | 'sort'>> {
  project: string;
  reportVersion?: string;
  template?: string;
  includeDrafts?: true;
  checkOnly?: true;
  output?: string;
}

/** Drafts that are left out are worth a mention, and are no fault in a report. */
const isFault = ({ kind }: Problem) => kind !== 'drafts_left_out';

export async function report(url: string | undefined, options: ReportOptions): Promise<Outcome> {
  const api = connect(url);
  if (!options.checkOnly) await assertWritable(options.output);
  const path = { project_uuid: await findProject(api, options.project) };
  const check = await whileWaiting('Running the release check', api.call('getReleaseCheck', { path }));
  const problems = check.data.filter((problem) => isFault(problem) || !options.includeDrafts);
  const faults = problems.filter(isFault).length;
  const lines = problems.map(describe);
  if (options.checkOnly) return { result: { problems }, lines: [...lines, verdictOn(faults)], faulty: faults > 0 };

  const body = await choicesOf(api, options);
  const { data: made } = await following('Making the report', (onProgress) =>
    api.call('createReport', { path, body, onProgress }),
  );
  const file = await whileWaiting(
    'Downloading',
    api.download('downloadReport', { path: { ...path, report_id: made.id } }),
  )
    .then((download) => saveFile(download, options.output))
    .catch((error: unknown) => {
      throw new CommandError(
        `Report ${made.id} was made, and is in the portal, but was not saved. ${explain(error) ?? error}`,
      );
    });

  // A report holds drafts if it was asked to, and a summary holds little: its own count is the one that matters.
  const inReport = made.problem_count ?? faults;
  return {
    result: { report: made, file, problems },
    lines: [
      ...lines,
      verdictOn(inReport, ' in this report'),
      `Saved ${file}. The client sees it only once it is published.`,
    ],
    faulty: inReport > 0,
  };
}

async function choicesOf(api: Api, options: ReportOptions): Promise<Choices> {
  const { kind, title, language, sort, reportVersion, template, includeDrafts, output = '' } = options;
  const byEnding = REPORT_FORMATS.find((format) => extname(output).toLowerCase() === `.${format}`);
  if (options.format && byEnding && options.format !== byEnding) {
    throw new CommandError(`--format is ${options.format}, but --output ends in .${byEnding}. Change one of them.`);
  }
  return {
    format: options.format ?? byEnding ?? (template === undefined ? 'pdf' : 'docx'),
    kind,
    title,
    version: reportVersion,
    language,
    sort,
    template_id: template === undefined ? undefined : await findTemplate(api, template),
    include_drafts: includeDrafts,
  };
}

async function findTemplate(api: Api, wanted: string): Promise<number> {
  const { data: templates } = await api.call('listReportTemplates');
  const [match, ...others] = templates.filter(({ id, name }) => name === wanted || `${id}` === wanted);
  if (match && others.length === 0) return match.id;
  const known = templates.map(({ id, name }) => `${id} ("${name}")`).join(', ') || 'none';
  throw new CommandError(
    `--template needs the id of a report template, or a name that only one has. There are: ${known}.`,
  );
}

function describe({ finding, field, message }: Problem): string {
  const place = [finding && `${finding.reference ?? `#${finding.number}`} ${finding.title}`, field]
    .filter(Boolean)
    .join(', ');
  return `${place}: ${message}`;
}

const verdictOn = (count: number, where = '') =>
  `The release check found ${count === 0 ? 'no problem' : counted(count, 'problem')}${where}.`;
