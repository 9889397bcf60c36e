import { findingEvents } from '../../domain/events/of-changes.ts';
import { type Evidence, isAttached } from '../../domain/evidence.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import type { Changer } from '../../domain/finding-change.ts';
import type { Project } from '../../domain/project.ts';
import type { Instant } from '../../domain/time.ts';
import { type Actor, commitAs } from '../audit.ts';
import { EVIDENCE } from '../kinds.ts';
import { newObjectKey } from '../table/items.ts';
import { query, read } from '../table/read.ts';
import { put, putWithFile, remove, type Write } from '../table/writes.ts';
import { commitOn, type Subject } from './attached.ts';
import { findingWrites } from './save.ts';
import { rulesOf } from './step.ts';

const keyOf = ({ uuid, number }: FindingSummary, id: number) => EVIDENCE.at(uuid, number, id);

export const evidenceOfFinding = async (finding: FindingSummary): Promise<Evidence[]> =>
  (await query(EVIDENCE.under(finding.uuid, finding.number))).filter((piece) => isAttached(piece, finding));

/** Not all of it is attached: see `isAttached`. */
export const evidenceOfProject = (project: Project): Promise<Evidence[]> => query(EVIDENCE.under(project.uuid));

export async function findEvidence(finding: FindingSummary, id: number): Promise<Evidence | undefined> {
  const evidence = await read(keyOf(finding, id));
  return evidence && isAttached(evidence, finding) ? evidence : undefined;
}

export const newEvidenceObject = (finding: FindingSummary, id: number) => newObjectKey(keyOf(finding, id));

/**
 * The way to change a finding's evidence, if the project's rules allow it. The finding itself changes only where a
 * review rests on it: that ends an approval, and fails one that was given for the earlier ETag.
 */
export async function evidenceEditor(actor: Actor, subject: Subject, by: Changer, now: Instant) {
  const { project, finding } = subject;
  const step = await rulesOf(project, by, now).change(finding, { evidence: 'changed' });
  const isReviewed = finding.review_state === 'requested' || finding.review_state === 'approved';

  function commitWith(verb: 'created' | 'updated' | 'deleted', id: number, write: Write): Promise<void> {
    const deed = { action: `evidence.${verb}`, id, project_id: project.id } as const;
    if (!isReviewed) return commitOn(actor, subject, deed, [write]);
    const events = findingEvents(project, step.before, step.after);
    return commitAs(actor, { ...deed, events }, [write, ...findingWrites(actor, project, [step])]);
  }

  return {
    attach: (piece: Evidence) => commitWith('created', piece.id, putWithFile(keyOf(finding, piece.id), piece)),
    save: (piece: Evidence) => commitWith('updated', piece.id, put(keyOf(finding, piece.id), piece)),
    remove: (piece: Evidence) => commitWith('deleted', piece.id, remove(keyOf(finding, piece.id), piece)),
  };
}
