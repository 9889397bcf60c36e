import { runXml } from '../docx/paragraphs.ts';
import { writeDocx } from '../docx/write-docx.ts';
import { element } from '../docx/xml.ts';
import { paragraph } from '../model/blocks.ts';
import { fullOutline } from '../model/kinds/full.ts';
import { coverFacts } from '../model/particulars.ts';
import { fullReportOf } from '../model/report.ts';
import type { Firm } from '../report-source.ts';
import { blankSource } from './blank-source.ts';
import { BODY_PLACEHOLDERS, CONTENTS } from './placeholders.ts';

const ON_THE_COVER = {
  title: '{{report.title}}',
  version: '{{report.version}}',
  author: '{{report.author}}',
  date: '{{report.date}}',
  draftNotice: '{{report.draft_notice}}',
  firm: '{{firm.name}}',
  client: '{{client.name}}',
  period: '{{project.period}}',
};

/** The firm's standard report with placeholders for its content, to restyle. */
export async function starterTemplate(firm?: Firm): Promise<Uint8Array> {
  const report = await fullReportOf(blankSource(firm));
  const { words, body } = report;
  for (const [name, part] of Object.entries(BODY_PLACEHOLDERS)) body[part] = [paragraph(`{{${name}}}`)];

  const about = { ...report.about, ...ON_THE_COVER };
  // A section that spans a row shows that row only when there is a value.
  const facts = coverFacts(about, words).map(({ label, value }) => ({
    label: value.replace('{{', '{{#') + label,
    value: value + value.replace('{{', '{{/'),
  }));
  const contents = element('w:p', {}, runXml(`{{${CONTENTS}}}`));
  return writeDocx({ ...report, about, blocks: fullOutline(body, words) }, { facts, contents });
}
