import { type Day, dayOf, type Instant } from './time.ts';
import { isLive, type Stamped } from './versioned.ts';

export const PROJECT_STATUSES = ['not_started', 'in_progress', 'completed', 'cancelled', 'archived'] as const;
export type ProjectStatus = (typeof PROJECT_STATUSES)[number];

/** The small part of a project: all that rights, filters and statistics need. */
export interface Project extends Stamped {
  id: number;
  uuid: string;
  name: string;
  status: ProjectStatus;
  start_date: Day | null;
  end_date: Day | null;
  completed_on: Day | null;
  client_visible: boolean;
  client_id: number | null;
  team_id: number | null;
  type_id: number;
  member_ids: number[];
  review_required: boolean;
  /** The project that it follows up. */
  previous_uuid: string | null;
  deleted_at: Instant | null;
  /** Set once an erasure has begun. Such a project is never shown or restored. */
  erasing?: true;
  /** Set while a follow-up is being filled. It is shown only once that is done. */
  unfinished?: true;
}

export interface ProjectText {
  description: string | null;
  executive_summary: string | null;
  scope: { in_scope: string[]; out_of_scope: string[] };
}

export const BLANK_PROJECT_TEXT: ProjectText = {
  description: null,
  executive_summary: null,
  scope: { in_scope: [], out_of_scope: [] },
};

/** Whether it keeps its client from being deleted. */
export const isOpen = (project: Project): boolean => isLive(project) && project.status !== 'archived';

/** Whether it is one of its team's `active_projects`. */
export const isUnderway = (project: Project): boolean =>
  isLive(project) && (project.status === 'not_started' || project.status === 'in_progress');

/** A new status with its day of completion, which survives archiving and nothing else. */
export function statusChange(completedOn: Day | null, status: ProjectStatus, now: Instant) {
  if (status === 'completed') return { status, completed_on: completedOn ?? dayOf(now) };
  return { status, completed_on: status === 'archived' ? completedOn : null };
}

type TextChanges = Partial<Omit<ProjectText, 'scope'>> & { scope?: Partial<ProjectText['scope']> | null };

/** A list of the scope that is not given stays as it is. */
export function textAfter(stored: ProjectText, changes: TextChanges): ProjectText {
  const { description = stored.description, executive_summary = stored.executive_summary, scope } = changes;
  return {
    description,
    executive_summary,
    scope: scope === null ? BLANK_PROJECT_TEXT.scope : { ...stored.scope, ...scope },
  };
}
