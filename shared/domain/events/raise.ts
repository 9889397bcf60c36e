import { type FindingSummary, isReleased } from '../finding.ts';
import { riskOf } from '../levels.ts';
import type { Project } from '../project.ts';
import type { Instant } from '../time.ts';
import { type EVENTS, type EventData, type EventType, specOf } from './catalogue.ts';

/** An event as it is committed with its change. What clients may know of it is settled here, as things stand now. */
export interface Raised {
  type: EventType;
  data: EventData;
  /** Whose clients could see the project, and what they hear instead, if it differs. Without it, they hear nothing. */
  for_clients?: Pick<Project, 'client_id' | 'team_id'> & { type?: EventType; data?: EventData };
  /** The user who asked, or who is asked to review. */
  addressee?: number | null;
}

export interface Committed extends Raised {
  /** Of its audit entry. */
  cursor: string;
  timestamp: Instant;
  actor_id: number;
}

type Holds<Type extends EventType> = (typeof EVENTS)[Type]['holds'][number];

type Details<Type extends EventType> = Required<
  Pick<Omit<EventData, 'finding'> & { finding: FindingSummary }, Holds<Type>>
>;

interface Options extends Pick<Raised, 'addressee'> {
  /** Keeps from clients an event that they would otherwise hear. */
  internal?: boolean;
}

const described = (finding: FindingSummary) => ({
  uuid: finding.uuid,
  number: finding.number,
  risk: riskOf(finding),
  status: finding.status,
});

/** Give the result to a commit, as one of its deed's `events`. */
export function raise<Type extends EventType>(
  type: Type,
  project: Project,
  details: Details<Type>,
  { internal, addressee }: Options = {},
): Raised {
  const { finding, ...ids }: { finding?: FindingSummary; project?: never } = details;
  const { id, uuid, client_id, team_id } = project;
  const isShared = project.client_visible && !internal && !specOf(type).staffOnly && (!finding || isReleased(finding));
  return {
    type,
    data: { project: { id, uuid }, finding: finding && described(finding), ...ids },
    for_clients: isShared ? { client_id, team_id } : undefined,
    addressee,
  };
}

/** Has clients hear another event in place of the one that staff hear. */
export function toldToClientsAs(event: Raised, { for_clients, type, data }: Raised): Raised {
  return { ...event, for_clients: for_clients && { ...for_clients, type, data } };
}
