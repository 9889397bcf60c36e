import { viewerOf } from '../access/caller.ts';
import { seesProject } from '../access/policy.ts';
import { type Delivery, isEvent } from '../domain/delivery.ts';
import type { Project } from '../domain/project.ts';
import type { User } from '../domain/user.ts';
import { findProjects } from '../store/projects.ts';

/** Those of a user's deliveries that they may still hear, and the projects that those are about. A removed user hears none. */
export async function stillAudible(owner: User | undefined, deliveries: Delivery[]) {
  const projects = new Map<string, Project>();
  if (!owner) return { audible: [], projects };

  const uuids = deliveries.flatMap(({ event }) => (isEvent(event) ? [event.data.project.uuid] : []));
  for (const project of await findProjects(uuids)) {
    if (seesProject(viewerOf(owner), project)) projects.set(project.uuid, project);
  }
  const audible = deliveries.filter(({ event }) => !isEvent(event) || projects.has(event.data.project.uuid));
  return { audible, projects };
}
