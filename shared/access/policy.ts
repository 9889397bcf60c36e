import type { ApiKey } from '../domain/api-key.ts';
import type { Comment } from '../domain/comment.ts';
import { FINDING_STATUSES, type FindingStatus, type FindingSummary, RELEASED_STATUSES } from '../domain/finding.ts';
import type { Project, ProjectStatus } from '../domain/project.ts';
import type { Report } from '../domain/report.ts';
import type { Audience } from '../domain/staff-only.ts';
import { isStaff, type User } from '../domain/user.ts';
import type { Webhook } from '../domain/webhook.ts';
import { type Caller, hasRole, MANAGEMENT, type Roles, type Viewer } from './caller.ts';
import type { CommentTarget } from './targets.ts';

const among = (ids: number[], id: number | null) => id !== null && ids.includes(id);

/** Whether the project is the caller's at all. Whether a deleted one is shown is for the route to say. */
export function seesProject(caller: Viewer, project: Project): boolean {
  if (project.erasing || project.unfinished) return false;
  switch (caller.type) {
    case 'admin':
      return true;
    case 'manager':
      return among(caller.member_of, project.team_id);
    case 'pentester':
      return project.member_ids.includes(caller.id);
    case 'client':
      return (
        project.client_visible &&
        project.client_id !== null &&
        project.client_id === caller.client_id &&
        (caller.team_ids === null || among(caller.team_ids, project.team_id))
      );
  }
}

export const seesDeletedProjects = (caller: Caller): boolean => hasRole(caller, MANAGEMENT);

/** The findings that the caller sees, within a project that they see. */
export function visibleStatuses(caller: Caller): readonly FindingStatus[] {
  return isStaff(caller) ? FINDING_STATUSES : RELEASED_STATUSES;
}

export const audienceOf = (caller: Caller): Audience => (isStaff(caller) ? 'staff' : 'client');

export const seesFinding = (caller: Caller, project: Project, { status }: FindingSummary): boolean =>
  seesProject(caller, project) && visibleStatuses(caller).includes(status);

export const seesAllClients = (caller: Caller): boolean => hasRole(caller, MANAGEMENT);

/** `projects` are the live ones that the caller sees. */
export function seesClient(caller: Caller, clientId: number, projects: Project[]): boolean {
  if (caller.type === 'client') return caller.client_id === clientId;
  return seesAllClients(caller) || projects.some((project) => project.client_id === clientId);
}

export const seesTeam = (caller: Caller, teamId: number): boolean =>
  caller.type === 'admin' || caller.member_of.includes(teamId);

export const seesUser = (caller: Caller, user: User): boolean =>
  caller.type === 'admin' || (caller.type === 'manager' && isStaff(user));

export const seesKey = (caller: Caller, key: ApiKey): boolean => caller.type === 'admin' || key.user_id === caller.id;

export const seesWebhook = (caller: Caller, webhook: Webhook): boolean =>
  caller.type === 'admin' || webhook.user_id === caller.id;

export const seesComment = (caller: Caller, comment: Pick<Comment, 'internal'>): boolean =>
  isStaff(caller) || !comment.internal;

/** Its author rewrites a comment, and staff share or hide their own side's. A value sent back as it is asks nothing. */
export function mayChangeComment(
  caller: Caller,
  { comment, isByStaff }: CommentTarget,
  given: Partial<Comment>,
): boolean {
  const { body = comment.body, internal = comment.internal } = given;
  const [mayRewrite, mayShare] = [comment.user_id === caller.id, isByStaff && isStaff(caller)];
  return (
    (mayRewrite || mayShare) && (mayRewrite || body === comment.body) && (mayShare || internal === comment.internal)
  );
}

export const mayDeleteComment = (caller: Caller, { comment }: CommentTarget): boolean =>
  comment.user_id === caller.id || hasRole(caller, MANAGEMENT);

export const seesReport = (caller: Caller, report: Report): boolean => isStaff(caller) || report.published;

export const mayInvite = (caller: Caller, user: User): boolean => caller.type === 'admin' || !isStaff(user);

export function maySetStatus(caller: Caller, from: ProjectStatus, to: ProjectStatus | undefined): boolean {
  return hasRole(caller, MANAGEMENT) || (from !== 'archived' && to !== 'archived');
}

export const mayGiveProjectTo = (caller: Caller, teamId: number | null): boolean =>
  caller.type === 'admin' || among(caller.member_of, teamId);

export const mayWrite = (caller: Caller, roles: Roles): boolean => hasRole(caller, roles) && !caller.key.read_only;

/** The teams whose work a portal user may see. A manager cannot pass on more sight than they have. */
export const teamsOfInvitee = (inviter: Caller): number[] | null =>
  inviter.type === 'admin' ? null : inviter.member_of;
