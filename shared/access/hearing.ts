import { type Event, eventId } from '../domain/events/catalogue.ts';
import type { Committed, Raised } from '../domain/events/raise.ts';
import type { Project } from '../domain/project.ts';
import { sha256 } from '../domain/secrets.ts';
import { isStaff } from '../domain/user.ts';
import type { Viewer } from './caller.ts';
import { seesProject } from './policy.ts';

function contentFor(viewer: Viewer, project: Project, raised: Raised): Pick<Event, 'type' | 'data'> | undefined {
  if (!seesProject(viewer, project)) return undefined;
  if (isStaff(viewer)) return raised;
  if (!raised.for_clients) return undefined;

  const { client_id, team_id, type = raised.type, data = raised.data } = raised.for_clients;
  return seesProject(viewer, { ...project, client_id, team_id }) ? { type, data } : undefined;
}

/** What a user hears of an event, if anything. `project` is as it is now, and a client must have seen it then too. */
export function asHeardBy(viewer: Viewer, project: Project, event: Committed): Event | undefined {
  const content = contentFor(viewer, project, event);
  if (!content) return undefined;
  // A change gives at most one event of a type. Numbering them instead would tell a client of those they do not hear.
  const id = eventId(event.timestamp, sha256(event.cursor + content.type).slice(0, 12));
  return { id, type: content.type, timestamp: event.timestamp, data: content.data };
}
