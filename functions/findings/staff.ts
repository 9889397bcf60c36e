import { viewerOf } from '../../shared/access/caller.ts';
import { seesProject } from '../../shared/access/policy.ts';
import type { FieldErrors } from '../../shared/domain/failure.ts';
import type { Finding } from '../../shared/domain/finding.ts';
import { type Named, namedOf } from '../../shared/domain/names.ts';
import type { Project } from '../../shared/domain/project.ts';
import { isStaff, type User } from '../../shared/domain/user.ts';
import { findUser } from '../../shared/store/users.ts';

export const isOnProject = (user: User | undefined, project: Project): user is User =>
  user !== undefined && isStaff(user) && seesProject(viewerOf(user), project);

export const notOnProject = (field: string): FieldErrors => ({
  [field]: [`The ${field} field must be one of the staff who see this project.`],
});

interface Assignment {
  errors: FieldErrors;
  changes: { assignee?: Named | null };
}

/** An assignee who stays is not checked again, so that a finding can be sent back as it was read. */
export async function assignmentOf(
  project: Project,
  stored: Pick<Finding, 'assignee_id'>,
  id: number | null | undefined,
  find = findUser,
): Promise<Assignment> {
  if (id === undefined || id === stored.assignee_id) return { errors: {}, changes: {} };
  if (id === null) return { errors: {}, changes: { assignee: null } };
  const user = await find(id);
  return isOnProject(user, project)
    ? { errors: {}, changes: { assignee: namedOf(user) } }
    : { errors: notOnProject('assignee_id'), changes: {} };
}
