import type { ApiKey } from '../domain/api-key.ts';
import type { Client } from '../domain/client.ts';
import type { Comment } from '../domain/comment.ts';
import type { Counts } from '../domain/counts.ts';
import type { Evidence } from '../domain/evidence.ts';
import type { FindingText } from '../domain/finding.ts';
import type { FreeMap } from '../domain/free-map.ts';
import type { HistoryEntry } from '../domain/history.ts';
import { locatorOf } from '../domain/locator.ts';
import type { Names } from '../domain/names.ts';
import type { Project, ProjectText } from '../domain/project.ts';
import type { Report, ReportTemplate } from '../domain/report.ts';
import type { Retest } from '../domain/retest.ts';
import type { Team } from '../domain/team.ts';
import type { Template } from '../domain/template.ts';
import type { Instant } from '../domain/time.ts';
import type { User } from '../domain/user.ts';
import type { Versioned } from '../domain/versioned.ts';
import type { AuditEntry, FindingHead, Imported, OpenRetest, Orders, PendingImport, Receipt } from './documents.ts';
import type { Key, Range } from './table/items.ts';

/** Findings and templates lie on shelves, by number. Each shelf is a partition, so large imports and lists spread out. */
export const SHELF_SIZE = 250;

/** The findings whose changed orders share one item. A reorder of a whole project is then one transaction. */
const ORDER_GROUP_SIZE = 4 * SHELF_SIZE;

/** Projects and their tallies share these partitions, so that a few queries read them all. */
export const CATALOGUE_SHARDS = 4;

export const shelfOf = (number: number): number => Math.floor((number - 1) / SHELF_SIZE);

export const orderGroupOf = (number: number): number => Math.floor((number - 1) / ORDER_GROUP_SIZE);

const padded = (number: number) => String(number).padStart(12, '0');

const key = <Doc>(pk: string, sk: string): Key<Doc> => ({ pk, sk });

const under = <Doc>(pk: string, prefix = ''): Range<Doc> => ({ pk, prefix });

/** The documents of one kind in one place, by id. */
function collection<Doc>(pk: string, prefix = '') {
  return {
    at: (id: number) => key<Doc>(pk, `${prefix}${padded(id)}`),
    all: under<Doc>(pk, prefix),
    between: (first: number, last: number): Range<Doc> => ({
      pk,
      from: `${prefix}${padded(first)}`,
      to: `${prefix}${padded(last)}`,
    }),
  };
}

export type IdKind =
  | 'user'
  | 'key'
  | 'team'
  | 'client'
  | 'project'
  | 'finding'
  | 'template'
  | 'evidence'
  | 'comment'
  | 'retest'
  | 'report'
  | 'report-template';

/** Whose list of projects or users a link is in. `project/<id>` holds the one project with that id. */
export type LinkOwner = `${'project' | 'team' | 'client' | 'user'}/${number}`;

export const KEYS = {
  installation: key<Versioned & { created_at: Instant }>('installation', 'installation'),
  adminCount: key<Counts>('installation', 'admins'),
  names: key<Names>('names', 'names'),
  lastId: (kind: IdKind) => key<Counts>(`ids/${kind}`, 'last'),

  users: collection<User>('users'),
  /** Its version is the id of the user who holds the address. */
  address: (email: string) => key<Versioned>(`address/${email.toLowerCase()}`, 'holder'),
  belongingsOf: (userId: number) => under(`user/${userId}`),
  apiKeys: (userId: number) => collection<ApiKey>(`user/${userId}`, 'key/'),
  keyOwner: (keyId: number) => key<Versioned & { user_id: number }>(`key/${keyId}`, 'owner'),
  receipt: (userId: number, keyHash: string) => key<Receipt>(`user/${userId}`, `receipt/${keyHash}`),
  userLinks: (owner: LinkOwner) => collection<number>(`${owner}/users`),

  teams: collection<Team>('teams'),
  clients: collection<Client>('clients'),
  clientParts: (id: number) => under(`client/${id}`),
  customFields: (clientId: number) => key<FreeMap>(`client/${clientId}`, 'custom-fields'),
  projectCounts: (owner: LinkOwner) => key<Counts>(owner, 'project-counts'),
  projectLink: (owner: LinkOwner, uuid: string) => key<string>(`${owner}/projects`, locatorOf(uuid)),
  projectLinks: (owner: LinkOwner) => under<string>(`${owner}/projects`),
  catalogue: (shard: number) => under(`catalogue/${shard}`),

  templateShelf: (shelf: number) => collection<Template & Imported>(`templates/shelf/${shelf}`),
  templateImports: key<Counts>('templates', 'imports'),
  reportTemplates: collection<ReportTemplate>('report-templates'),

  openRetest: (findingUuid: string) => key<OpenRetest>('open-retests', findingUuid),
  openRetests: (projectUuid = '') => under<OpenRetest>('open-retests', locatorOf(projectUuid)),
  pendingImport: (id: string) => key<PendingImport>('pending-imports', id),
  pendingImports: under<PendingImport>('pending-imports'),

  auditEntry: (cursor: string) => key<AuditEntry>(`audit/${cursor.slice(0, 7)}`, cursor),
  auditMonth: (month: string, until: string): Range<AuditEntry> => ({ pk: `audit/${month}`, from: '0', to: until }),
};

/** The keys of all that a project holds, from its own uuid or that of any of its findings. */
export function projectKeys(uuid: string) {
  const locator = locatorOf(uuid);
  const home = `project/${locator}`;
  const catalogue = `catalogue/${Number.parseInt(locator.charAt(0), 16) % CATALOGUE_SHARDS}`;
  const shelf = (index: number) => collection<FindingHead>(`${home}/shelf/${index}`);
  const texts = (index: number) => collection<FindingText & { text_version: number }>(`${home}/text/${index}`);
  const ofFinding = <Doc>(kind: string) =>
    Object.assign((number: number) => collection<Doc>(`${home}/${kind}`, `${padded(number)}/`), {
      all: under<Doc>(`${home}/${kind}`),
    });

  return {
    project: key<Project>(catalogue, `${locator}/project`),
    tally: key<Counts>(catalogue, `${locator}/tally`),

    home: under(home),
    description: key<Pick<ProjectText, 'description'>>(home, 'description'),
    brief: key<Omit<ProjectText, 'description'>>(home, 'brief'),
    reports: collection<Report>(home, 'report/'),
    scans: key<Versioned>(home, 'scans'),

    layout: under(home, 'layout/'),
    lastNumbers: key<Counts>(home, 'layout/last'),
    imports: key<Counts>(home, 'layout/imports'),
    orders: (group: number) => key<Orders>(home, `layout/orders/${group}`),

    shelf,
    texts,
    finding: (number: number) => shelf(shelfOf(number)).at(number),
    text: (number: number) => texts(shelfOf(number)).at(number),
    history: ofFinding<HistoryEntry>('history'),
    evidence: ofFinding<Evidence>('evidence'),
    comments: ofFinding<Comment>('comments'),
    retests: ofFinding<Retest>('retests'),
  };
}
