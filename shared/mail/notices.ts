import { groupBy } from '../domain/collections.ts';
import { type Event, linkOf, specOf } from '../domain/events/catalogue.ts';
import type { Project } from '../domain/project.ts';
import { letter, oneLine } from './messages.ts';
import type { Mail } from './send.ts';

// A notice names the project and a finding's number. Mail is not private, so it does not give the risk either.

interface Reader {
  name: string;
  publicUrl: string;
  /** By uuid. */
  projects: Map<string, Project>;
}

const nameOf = ({ projects }: Reader, uuid: string) => oneLine(projects.get(uuid)?.name ?? '');

const footer = ({ publicUrl }: Reader) => `Choose which mail you get here:\n${publicUrl}/#/account/notifications`;

export function eventMail(reader: Reader, event: Event, actorName: string | undefined): Mail {
  const { headline } = specOf(event.type);
  const { finding, project } = event.data;
  const by = actorName ? ` by ${oneLine(actorName)}` : '';
  const where = `${finding ? `finding ${finding.number} in ` : ''}${nameOf(reader, project.uuid)}`;
  const link = `See it here:\n${linkOf(reader.publicUrl, event)}`;
  return letter(headline, reader.name, `${headline}${by}: ${where}.`, link, footer(reader));
}

export function digestMail(reader: Reader, events: Event[]): Mail {
  const sections = [...groupBy(events, ({ data }) => data.project.uuid)].map(([uuid, ofProject]) => {
    const lines = [...groupBy(ofProject, ({ type }) => type)].map(([type, alike]) => {
      const numbers = [...new Set(alike.flatMap(({ data }) => data.finding?.number ?? []))].sort((a, b) => a - b);
      const times = alike.length > 1 ? ` (${alike.length} times)` : '';
      const where = numbers.length > 0 ? `: finding ${numbers.join(', ')}` : '';
      return `- ${specOf(type).headline}${times}${where}`;
    });
    return [`In ${nameOf(reader, uuid)}:`, ...lines, `${reader.publicUrl}/#/projects/${uuid}`].join('\n');
  });
  return letter('Your daily digest from Assay', reader.name, ...sections, footer(reader));
}

export const webhookOffMail = ({ name, publicUrl }: Reader, id: number): Mail =>
  letter(
    'Your webhook has been turned off',
    name,
    `Assay has turned off your webhook ${id}. Its receiver answered 410, or has failed for three days.`,
    `See its deliveries, and turn it on again, here:\n${publicUrl}/#/account/webhooks/${id}`,
  );
