import type { ApiKey } from '../domain/api-key.ts';
import { BLANK_CLIENT, type Client } from '../domain/client.ts';
import type { Comment } from '../domain/comment.ts';
import type { Counts } from '../domain/counts.ts';
import { type Delivery, marksOfDelivery } from '../domain/delivery.ts';
import type { DirectFile } from '../domain/direct-file.ts';
import type { Evidence, EvidenceFile } from '../domain/evidence.ts';
import { BLANK_FINDING, BLANK_STATE, UNLISTED_FIELDS } from '../domain/finding.ts';
import { blanksOf, fieldsWith } from '../domain/finding-fields.ts';
import type { FreeMap } from '../domain/free-map.ts';
import type { HistoryEntry } from '../domain/history.ts';
import type { Job, Progress } from '../domain/job.ts';
import type { Names } from '../domain/names.ts';
import type { Section } from '../domain/narrative.ts';
import type { Project, ProjectText } from '../domain/project.ts';
import { BLANK_REPORT, type Report, type ReportTemplate } from '../domain/report.ts';
import type { Retest } from '../domain/retest.ts';
import type { RuleOwners } from '../domain/scanner-rules.ts';
import { DEFAULT_SETTINGS, type Logo, type Settings } from '../domain/settings.ts';
import type { Provider } from '../domain/sso.ts';
import type { Team } from '../domain/team.ts';
import { BLANK_TEMPLATE, type Template } from '../domain/template.ts';
import type { Instant } from '../domain/time.ts';
import type { User } from '../domain/user.ts';
import type { Versioned } from '../domain/versioned.ts';
import type { Webhook } from '../domain/webhook.ts';
import type {
  AcceptanceExpiry,
  AuditEntry,
  Bookmark,
  ChannelState,
  FindingHead,
  Imported,
  OpenJob,
  OpenRetest,
  Orders,
  OutboxEntry,
  PendingImport,
  Receipt,
  StoredText,
  UnfinishedProject,
} from './documents.ts';
import { listsOfProject, listsOfUser } from './links.ts';
import { FIRM, kind } from './table/kind.ts';
import { counters, doc, file } from './table/shape.ts';

// Every kind of item in the table. Erasure, backup, restore and `check` read what this file exports.

const ofFirm = { parent: FIRM } as const;
const setUp = { ...ofFirm, firstData: true } as const;

// The installation

export const INSTALLATION = kind('installation', 'installation', doc<Versioned & { created_at: Instant }>(), setUp);
export const ADMIN_COUNT = kind('installation', 'admins', counters, { ...setUp, derived: true });
/** There from a restore's first write to its last. It tells a restore that died from an instance with data. */
export const RESTORE_NOTE = kind('installation', 'restore', doc<Versioned & { started_at: Instant }>(), {
  ...ofFirm,
  transient: true,
});
export const NAMES = kind('names', 'names', doc<Names>(), ofFirm);
export const NAMES_COPY = kind('names/{index}', 'names', doc<Names>(), { ...setUp, transient: true });
export const SETTINGS = kind('installation', 'settings', doc<Settings>({ defaults: DEFAULT_SETTINGS }), ofFirm);
export const DEFAULT_SECTIONS = kind('installation', 'report-sections', doc<Section[]>(), ofFirm);
export const LOGO = kind('installation', 'logo', file<Logo>(), ofFirm);
export const SSO_PROVIDER = kind('installation', 'sso', doc<Provider>(), ofFirm);
/** A single sign-on that has given its key, by its state. It is kept until the attempt would have expired. */
export const SPENT_SIGN_IN = kind('spent-sign-ins', '{name}', doc<Versioned>(), { ...ofFirm, transient: true });
export const LAST_ID = kind('ids/{name}', 'last', counters, { ...setUp, derived: true });
/** By month and shard, then cursor. */
export const AUDIT_ENTRY = kind(
  'audit/{name}',
  '{name}',
  doc<AuditEntry>({ marksOf: ({ events }): Counts => (events ? { events: events.length } : {}) }),
  setUp,
);
export const BOOKMARK = kind('installation', 'bookmark', doc<Bookmark>(), { ...setUp, transient: true });
export const PENDING_IMPORT = kind('pending-imports', '{name}', doc<PendingImport>(), { ...ofFirm, transient: true });

// The library

export const TEMPLATE = kind(
  'templates/shelf/{shelf}',
  '{number}',
  doc<Template & Imported>({ defaults: BLANK_TEMPLATE }),
  { ...ofFirm, ids: 'template' },
);
export const TEMPLATE_MARKERS = kind('templates', 'imports', counters, ofFirm);
export const RULE_OWNERS = kind('templates', 'scanner-rules', doc<RuleOwners>(), { ...ofFirm, derived: true });
export const REPORT_TEMPLATE = kind('report-templates', '{id}', file<ReportTemplate>(), {
  ...ofFirm,
  ids: 'report-template',
});

// People. A client's erasure takes in the users and the projects that are linked to it.

export const TEAM = kind('teams', '{id}', doc<Team>(), { ...ofFirm, ids: 'team' });

export const CLIENT = kind('clients', '{id}', doc<Client>({ defaults: BLANK_CLIENT }), { ...ofFirm, ids: 'client' });
export const CUSTOM_FIELDS = kind('client/{id}', 'custom-fields', doc<FreeMap>(), { parent: CLIENT });
/** A team has them too. */
export const PROJECT_COUNTS = kind('{owner}', 'project-counts', counters, {
  parent: CLIENT,
  foundFrom: ({ id }) => [[`client/${id}` as const]],
  derived: true,
  firstData: true,
});

export const USER = kind('users', '{id}', doc<User>({ defaults: { notifications: 'instant' } }), {
  ...setUp,
  ids: 'user',
});
/** Its version is the id of the user who holds the address. */
export const ADDRESS = kind('address/{address}', 'holder', doc<Versioned>(), {
  parent: USER,
  foundFrom: ({ email }) => [[email]],
  versionWhileOwn: ({ id }) => id,
  derived: true,
  firstData: true,
});
export const USER_LINK = kind('{owner}/users', '{id}', doc<number>(), {
  parent: USER,
  foundFrom: (user) => listsOfUser(user).map((owner) => [owner, user.id]),
  derived: true,
});
export const RECEIPT = kind('user/{id}', 'receipt/{name}', doc<Receipt>(), { parent: USER, firstData: true });
export const API_KEY = kind('user/{id}', 'key/{id}', doc<ApiKey>(), {
  parent: USER,
  ids: 'key',
  access: true,
  firstData: true,
});
export const KEY_OWNER = kind('key/{id}', 'owner', doc<Versioned & { user_id: number }>(), {
  parent: API_KEY,
  foundFrom: ({ id }) => [[id]],
  derived: true,
  access: true,
  firstData: true,
});

// Work under way. Its files expire, and a restore must not set it going again.

const underWay = { parent: USER, transient: true } as const;

export const JOB = kind('user/{id}', 'job/{name}', doc<Job>(), underWay);
export const JOB_PROGRESS = kind('user/{id}', 'progress/{name}', doc<Progress>(), underWay);
/** By user, then job. It outlasts its user, so that the worker still clears the job's files away. */
export const OPEN_JOB = kind('open-jobs', '{id}/{name}', doc<OpenJob>(), { ...ofFirm, transient: true });
export const DIRECT_FILE = kind('user/{id}', 'file/{name}', doc<DirectFile>(), underWay);

// Webhooks and mail. Keys name a user, then one of their webhooks, or 0 for their mailbox.

export const WEBHOOK = kind('webhooks', '{id}/{id}', doc<Webhook>(), { parent: USER, ids: 'webhook' });
export const WEBHOOK_TURN = kind('user/{id}', 'webhook-turn', doc<Versioned>(), { parent: USER, firstData: true });
export const DELIVERY = kind('user/{id}/deliveries', '{id}/{name}', doc<Delivery>({ marksOf: marksOfDelivery }), {
  parent: USER,
  transient: true,
  firstData: true,
});
/** By shard and channel, then by when it is due. */
export const OUTBOX = kind('outbox/{index}', '{id}/{id}/{name}', doc<OutboxEntry>(), { ...setUp, transient: true });
export const CHANNEL_STATE = kind('channels/{id}', '{id}', doc<ChannelState>(), { ...setUp, transient: true });

// Projects

export const PROJECT = kind(
  'catalogue/{shard}',
  '{project}/project',
  doc<Project>({ defaults: { review_required: false, previous_uuid: null } }),
  { ...ofFirm, ids: 'project' },
);

const ofProject = { parent: PROJECT };

export const PROJECT_LINK = kind('{owner}/projects', '{project}', doc<string>(), {
  ...ofProject,
  foundFrom: (project) => listsOfProject(project).map((owner) => [owner, project.uuid]),
  derived: true,
});
export const TALLY = kind('catalogue/{shard}', '{project}/tally', counters, { ...ofProject, derived: true });
export const DESCRIPTION = kind('project/{project}', 'description', doc<Pick<ProjectText, 'description'>>(), ofProject);
export const BRIEF = kind('project/{project}', 'brief', doc<Omit<ProjectText, 'description'>>(), ofProject);
export const SECTIONS = kind('project/{project}', 'sections', doc<Section[]>(), ofProject);
export const NARRATIVE_EVIDENCE = kind('project/{project}', 'evidence/{id}', file<EvidenceFile>(), {
  ...ofProject,
  ids: 'evidence',
});
export const REPORT = kind('project/{project}', 'report/{id}', file<Report>({ defaults: BLANK_REPORT }), {
  ...ofProject,
  ids: 'report',
});
export const SCAN_TURN = kind('project/{project}', 'scans', doc<Versioned>(), ofProject);

export const REFERENCE_TURN = kind('project/{project}', 'references', doc<Versioned>(), ofProject);
/** A reference that a finding has given up, by its hash. Its number is not given out again. */
export const PAST_REFERENCE = kind('project/{project}', 'past-references/{name}', doc<string>(), ofProject);
/** There while a follow-up is being filled. */
export const UNFINISHED_PROJECT = kind('unfinished-projects', '{project}', doc<UnfinishedProject>(), {
  ...ofProject,
  foundFrom: ({ uuid }) => [[uuid]],
  transient: true,
});

// These three lie side by side, in this order, so that one query reads them before a list.
export const IMPORT_MARKERS = kind('project/{project}', 'layout/imports', counters, { ...ofProject, derived: true });
export const LAST_NUMBERS = kind('project/{project}', 'layout/last', counters, { ...ofProject, derived: true });
export const ORDERS = kind('project/{project}', 'layout/orders/{index}', doc<Orders>(), ofProject);

// Findings

const BLANK_WHOLE = { ...BLANK_STATE, ...BLANK_FINDING };
const BLANK_SUMMARY = { ...BLANK_STATE, ...blanksOf(fieldsWith('listed')) };

const findingHead = doc<FindingHead>({
  defaults: ({ text_version }) => (text_version === undefined ? BLANK_WHOLE : BLANK_SUMMARY),
  sparse: true,
  // The first format had no staff-only field, so a client has seen every version.
  upgrade: (stored) => Object.assign({ client_version: (stored as FindingHead).version }, stored as FindingHead),
});

export const FINDING = kind('project/{project}/shelf/{shelf}', '{number}', findingHead, {
  ...ofProject,
  ids: 'finding',
});

const ofFinding = { parent: FINDING };

/** A page of these passes over the items on other pages, so long ones are kept in the bucket. */
const paged = { inlineBytes: 32_000 };

export const FINDING_TEXT = kind(
  'project/{project}/text/{shelf}',
  '{number}',
  doc<StoredText>({ defaults: blanksOf(UNLISTED_FIELDS) }),
  ofFinding,
);
/** By finding, then version. */
export const HISTORY = kind('project/{project}/history', '{number}/{id}', doc<HistoryEntry>(paged), ofFinding);
export const EVIDENCE = kind('project/{project}/evidence', '{number}/{id}', file<Evidence>(), {
  ...ofFinding,
  ids: 'evidence',
});
export const COMMENT = kind(
  'project/{project}/comments',
  '{number}/{id}',
  doc<Comment>({
    ...paged,
    defaults: { edited_at: null },
    marksOf: ({ internal }) => ({ internal: Number(internal) }),
  }),
  { ...ofFinding, ids: 'comment' },
);
export const RETEST = kind(
  'project/{project}/retests',
  '{number}/{id}',
  doc<Retest>({ ...paged, defaults: { answerer_id: null } }),
  {
    ...ofFinding,
    ids: 'retest',
  },
);
/** By the finding's uuid, which starts like its project's. */
export const OPEN_RETEST = kind('open-retests', '{name}', doc<OpenRetest>(), ofFinding);
export const ACCEPTANCE_EXPIRY = kind('acceptance-expiries', '{name}', doc<AcceptanceExpiry>(), ofFinding);
