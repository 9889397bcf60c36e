import { isPresent } from '../../domain/collections.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import { numberIn } from '../../domain/locator.ts';
import type { Project } from '../../domain/project.ts';
import type { Retest } from '../../domain/retest.ts';
import { type Actor, commitAs } from '../audit.ts';
import type { OpenRetest } from '../documents.ts';
import { KEYS, projectKeys } from '../keys.ts';
import { query, read, readMany } from '../table/read.ts';
import { put, remove } from '../table/writes.ts';
import { commitOn, type Subject } from './attached.ts';
import { findingWrites, type Step } from './save.ts';

const retestsOf = ({ uuid, number }: FindingSummary) => projectKeys(uuid).retests(number);

export const retestsOfFinding = (finding: FindingSummary): Promise<Retest[]> => query(retestsOf(finding).all);

export const findRetest = (finding: FindingSummary, id: number) => read(retestsOf(finding).at(id));

export const hasOpenRetest = async ({ uuid }: FindingSummary) => (await read(KEYS.openRetest(uuid))) !== undefined;

export async function allOpenRetests(): Promise<OpenRetest[]> {
  return (await query(KEYS.openRetests())).sort((a, b) => a.retest_id - b.retest_id);
}

export async function withRetests<T extends OpenRetest>(open: T[]): Promise<(T & Retest)[]> {
  const keys = open.map(({ finding_uuid, retest_id }) =>
    projectKeys(finding_uuid).retests(numberIn(finding_uuid)).at(retest_id),
  );
  const retests = await readMany(keys);
  return open.map((entry, index) => retests[index] && { ...entry, ...retests[index] }).filter(isPresent);
}

export const openRetest = (actor: Actor, subject: Subject, retest: Retest): Promise<void> =>
  commitOn(actor, subject, { action: 'retest.requested', id: retest.id }, [
    put(retestsOf(subject.finding).at(retest.id), retest),
    put(KEYS.openRetest(subject.finding.uuid), {
      version: 1,
      finding_uuid: subject.finding.uuid,
      retest_id: retest.id,
    }),
  ]);

/** The verdict and the remediation stage that it sets commit together. */
export const closeRetest = (actor: Actor, project: Project, step: Step, retest: Retest): Promise<void> =>
  commitAs(actor, { action: 'retest.answered', id: retest.id, project_id: project.id }, [
    put(retestsOf(step.after).at(retest.id), retest),
    remove(KEYS.openRetest(step.after.uuid)),
    ...findingWrites(actor, project, [step]),
  ]);
