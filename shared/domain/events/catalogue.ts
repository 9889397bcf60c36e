import type { FindingStatus } from '../finding.ts';
import type { Risk } from '../levels.ts';
import type { Instant } from '../time.ts';

/** Ids and states only. A receiver fetches titles and text with its own key. */
export interface EventData {
  project: { id: number; uuid: string };
  finding?: { uuid: string; number: number; risk: Risk; status: FindingStatus };
  changed?: string[];
  comment_id?: number;
  retest_id?: number;
  report_id?: number;
  created_count?: number;
}

export type Audience =
  /** The project's testers and its team's managers, or the admins if there are none. */
  | 'workers'
  | 'client-users'
  /** The workers if a client acted, and else the client's users. */
  | 'other-side'
  /** The event's addressee. */
  | 'asker'
  /** The event's addressee, or else the team's managers. */
  | 'reviewer';

export interface EventSpec {
  /** The subject of its mail, and the start of its line in a chat. */
  headline: string;
  /** What its data holds beside the project. */
  holds: readonly Exclude<keyof EventData, 'project'>[];
  /** No client hears of it, whatever it is about. */
  staffOnly?: true;
  mailTo?: Audience;
}

const finding = ['finding'] as const;
const retest = ['finding', 'retest_id'] as const;
const review = { holds: finding, staffOnly: true } as const;

/** Every type of event. Webhooks, mail and `openapi.json` all follow from this. */
export const EVENTS = {
  'finding.created': { headline: 'A finding has been created', holds: finding },
  'finding.updated': { headline: 'A finding has been changed', holds: ['finding', 'changed'] },
  'finding.deleted': { headline: 'A finding has been deleted', holds: finding },
  'finding.restored': { headline: 'A finding has been restored', holds: finding },
  'finding.released': { headline: 'A finding has been released', holds: finding },
  'import.completed': { headline: 'An import has been completed', holds: ['created_count'], staffOnly: true },
  'comment.created': { headline: 'A comment has been added', holds: ['finding', 'comment_id'], mailTo: 'other-side' },
  'retest.requested': { headline: 'A retest has been requested', holds: retest, mailTo: 'workers' },
  'retest.answered': { headline: 'A retest has been answered', holds: retest, mailTo: 'asker' },
  'review.requested': { headline: 'A review has been requested', ...review, mailTo: 'reviewer' },
  'review.approved': { headline: 'A finding has been approved', ...review, mailTo: 'asker' },
  'review.changes_requested': { headline: 'Changes have been requested', ...review, mailTo: 'asker' },
  'risk.accepted': { headline: 'A risk has been accepted', holds: finding, mailTo: 'workers' },
  'risk.reopened': { headline: 'An accepted risk is open again', holds: finding },
  'project.created': { headline: 'A project has been created', holds: [] },
  'project.updated': { headline: 'A project has been changed', holds: [] },
  'project.deleted': { headline: 'A project has been deleted', holds: [] },
  'report.published': { headline: 'A report has been published', holds: ['report_id'], mailTo: 'client-users' },
} as const satisfies Record<string, EventSpec>;

export type EventType = keyof typeof EVENTS;

export const EVENT_TYPES = Object.keys(EVENTS).filter((name): name is EventType => name in EVENTS);

export const specOf = (type: EventType): EventSpec => EVENTS[type];

/** What a receiver gets. */
export interface Event {
  id: string;
  type: EventType;
  timestamp: Instant;
  data: EventData;
}

/** Sorts by time. It has no dot, which a signature uses to join its parts. */
export const eventId = (at: Instant, suffix: string): string => `${at.replace(/\D/g, '')}-${suffix}`;

/** A pattern is a type, `*`, or a family such as `finding.*`. */
export const matchesPattern = (pattern: string, type: EventType): boolean =>
  pattern === '*' || pattern === type || pattern === type.replace(/\..*/, '.*');

/** Where in the portal an event can be followed up. What is deleted has no page. */
export function linkOf(publicUrl: string, { type, data }: Pick<Event, 'type' | 'data'>): string {
  if (type === 'project.deleted') return `${publicUrl}/#/`;
  if (data.finding && type !== 'finding.deleted') return `${publicUrl}/#/findings/${data.finding.uuid}`;
  return `${publicUrl}/#/projects/${data.project.uuid}${data.report_id ? '/reports' : ''}`;
}
