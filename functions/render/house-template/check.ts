import { invalid } from '../../../shared/domain/failure.ts';
import { unzip } from '../docx/archive.ts';
import { WordPackage } from '../docx/word-package.ts';
import { fullReportOf } from '../model/report.ts';
import { blankSource } from './blank-source.ts';
import { fillTemplate } from './fill.ts';

/** As other tools write them: `{findings}`, `{#findings}`, `{% for … %}` or `${client}`. */
const FOREIGN_TAG = /\$?\{[#/@^%]? ?[a-z][\w. |:]{0,60}%?\}/i;

/** Makes a trial report, and so throws whatever `Failure` about the `file` a real one would. */
export async function checkTemplate(bytes: Uint8Array): Promise<void> {
  const text = fillTemplate(new WordPackage(await unzip(bytes)), await fullReportOf(blankSource()));
  const [tag] = text.includes('{{') ? [] : (FOREIGN_TAG.exec(text) ?? []);
  if (tag) {
    const advice = 'Placeholders have double braces, like {{findings}}: the starter shows them.';
    throw invalid('file', `The file has another tool's tags, such as ${tag}, and none of Assay's. ${advice}`);
  }
}
