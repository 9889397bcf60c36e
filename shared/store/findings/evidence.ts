import type { Evidence } from '../../domain/evidence.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import type { Project } from '../../domain/project.ts';
import type { Actor } from '../audit.ts';
import { projectKeys } from '../keys.ts';
import { newObjectKey } from '../table/items.ts';
import { query, read } from '../table/read.ts';
import { putWithFile, remove } from '../table/writes.ts';
import { commitOn, type Subject } from './attached.ts';

const evidenceOf = ({ uuid, number }: FindingSummary) => projectKeys(uuid).evidence(number);

export const evidenceOfFinding = (finding: FindingSummary): Promise<Evidence[]> => query(evidenceOf(finding).all);

export const evidenceOfProject = (project: Project): Promise<Evidence[]> =>
  query(projectKeys(project.uuid).evidence.all);

export const findEvidence = (finding: FindingSummary, id: number) => read(evidenceOf(finding).at(id));

export const newEvidenceObject = (finding: FindingSummary, id: number) => newObjectKey(evidenceOf(finding).at(id));

export const attachEvidence = (actor: Actor, subject: Subject, evidence: Evidence): Promise<void> =>
  commitOn(actor, subject, { action: 'evidence.created', id: evidence.id }, [
    putWithFile(evidenceOf(subject.finding).at(evidence.id), evidence),
  ]);

export const removeEvidence = (actor: Actor, subject: Subject, evidence: Evidence): Promise<void> =>
  commitOn(actor, subject, { action: 'evidence.deleted', id: evidence.id }, [
    remove(evidenceOf(subject.finding).at(evidence.id), evidence),
  ]);
