import type { Wording } from '../labels/catalogue.ts';
import type { ReportSource } from '../report-source.ts';
import type { Composer } from './composer.ts';
import { type Fact, known } from './facts.ts';
import { printableLine } from './printable.ts';

/** Who made the report, for whom and when. What is not known is an empty text. */
export type Particulars = ReturnType<typeof particularsOf>;

export function particularsOf({ firm, project, client, options, author, date }: ReportSource, composer: Composer) {
  const { words } = composer;
  return {
    title: options.title ? composer.line(options.title) : printableLine(project.name),
    version: printableLine(options.version ?? ''),
    author: printableLine(author),
    date: words.day(date),
    draftNotice: options.include_drafts ? words.draftNotice : '',
    firm: printableLine(firm.firm_name ?? ''),
    client: printableLine(client?.name ?? ''),
    contact: printableLine(client?.contact ?? ''),
    project: printableLine(project.name),
    type: printableLine(project.type),
    testers: printableLine(project.testers.join(', ')),
    startDate: words.day(project.start_date),
    endDate: words.day(project.end_date),
    period: words.days(project.start_date, project.end_date),
  };
}

export function coverFacts(about: Particulars, words: Wording): Fact[] {
  return known([
    { label: words.client, value: about.client },
    { label: words.firm, value: about.firm },
    { label: words.author, value: about.author },
    { label: words.period, value: about.period },
    { label: words.date, value: about.date },
    { label: words.version, value: about.version },
  ]);
}

export function engagementFacts(about: Particulars, words: Wording): Fact[] {
  return [
    { label: words.project, value: about.project },
    { label: words.type, value: about.type },
    { label: words.period, value: about.period },
    { label: words.testers, value: about.testers },
  ];
}

const MARGIN_CHARACTERS = 56;

/** For the top of each page. The cover has it in full. */
export function abridged(text: string): string {
  const characters = [...text];
  return characters.length <= MARGIN_CHARACTERS ? text : `${characters.slice(0, MARGIN_CHARACTERS - 1).join('')}…`;
}
