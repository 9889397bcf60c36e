import type { Evidence } from '../../domain/evidence.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import type { Project } from '../../domain/project.ts';
import type { Actor } from '../audit.ts';
import { EVIDENCE } from '../kinds.ts';
import { newObjectKey } from '../table/items.ts';
import { query, read } from '../table/read.ts';
import { putWithFile, remove } from '../table/writes.ts';
import { commitOn, type Subject } from './attached.ts';

const keyOf = ({ uuid, number }: FindingSummary, id: number) => EVIDENCE.at(uuid, number, id);

export const evidenceOfFinding = (finding: FindingSummary): Promise<Evidence[]> =>
  query(EVIDENCE.under(finding.uuid, finding.number));

export const evidenceOfProject = (project: Project): Promise<Evidence[]> => query(EVIDENCE.under(project.uuid));

export const findEvidence = (finding: FindingSummary, id: number) => read(keyOf(finding, id));

export const newEvidenceObject = (finding: FindingSummary, id: number) => newObjectKey(keyOf(finding, id));

export const attachEvidence = (actor: Actor, subject: Subject, evidence: Evidence): Promise<void> =>
  commitOn(actor, subject, { action: 'evidence.created', id: evidence.id }, [
    putWithFile(keyOf(subject.finding, evidence.id), evidence),
  ]);

export const removeEvidence = (actor: Actor, subject: Subject, evidence: Evidence): Promise<void> =>
  commitOn(actor, subject, { action: 'evidence.deleted', id: evidence.id }, [
    remove(keyOf(subject.finding, evidence.id), evidence),
  ]);
