import type { FindingSummary } from '../../domain/finding.ts';
import type { Project } from '../../domain/project.ts';
import { type Actor, commitAs, type Deed } from '../audit.ts';
import { FINDING } from '../kinds.ts';
import { unchanged, type Write } from '../table/writes.ts';

/** The finding that evidence, a comment or a retest is attached to. */
export interface Subject {
  project: Project;
  finding: FindingSummary;
}

/** Only while the finding is as it was read, so that nothing is added to one that is being erased. */
export function commitOn(actor: Actor, { project, finding }: Subject, deed: Deed, writes: Write[]): Promise<void> {
  const guard = unchanged(FINDING.at(finding.uuid, finding.number), finding);
  return commitAs(actor, { ...deed, project_id: project.id }, [guard, ...writes]);
}
