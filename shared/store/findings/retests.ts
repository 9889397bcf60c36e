import { chunksOf, isPresent } from '../../domain/collections.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import { numberIn } from '../../domain/locator.ts';
import type { Page } from '../../domain/paging.ts';
import type { Project } from '../../domain/project.ts';
import type { Retest } from '../../domain/retest.ts';
import { type Actor, commitAs } from '../audit.ts';
import type { OpenRetest } from '../documents.ts';
import { OPEN_RETEST, RETEST } from '../kinds.ts';
import { queryPage } from '../table/paged.ts';
import { query, read, readMany } from '../table/read.ts';
import { put, remove } from '../table/writes.ts';
import { commitOn, type Subject } from './attached.ts';
import { findingWrites, type Step } from './save.ts';

const keyOf = ({ uuid, number }: FindingSummary, id: number) => RETEST.at(uuid, number, id);

/** Oldest first. */
export const retestsOfFinding = ({ uuid, number }: FindingSummary, page?: Page) =>
  queryPage(RETEST.under(uuid, number), page);

export const findRetest = (finding: FindingSummary, id: number) => read(keyOf(finding, id));

export const hasOpenRetest = async ({ uuid }: FindingSummary) => (await read(OPEN_RETEST.at(uuid))) !== undefined;

export async function allOpenRetests(): Promise<OpenRetest[]> {
  return (await query(OPEN_RETEST.under())).sort((a, b) => a.retest_id - b.retest_id);
}

/** A note may be 1 MB, so this bounds the memory that the queue takes. */
const NOTES_AT_ONCE = 25;

export async function* withRetests<T extends OpenRetest>(open: T[]): AsyncIterable<T & Retest> {
  for (const group of chunksOf(open, NOTES_AT_ONCE)) {
    const keys = group.map(({ finding_uuid, retest_id }) => RETEST.at(finding_uuid, numberIn(finding_uuid), retest_id));
    const retests = await readMany(keys);
    yield* group.map((entry, index) => retests[index] && { ...entry, ...retests[index] }).filter(isPresent);
  }
}

export const openRetest = (actor: Actor, subject: Subject, retest: Retest): Promise<void> =>
  commitOn(actor, subject, { action: 'retest.requested', id: retest.id }, [
    put(keyOf(subject.finding, retest.id), retest),
    put(OPEN_RETEST.at(subject.finding.uuid), {
      version: 1,
      finding_uuid: subject.finding.uuid,
      retest_id: retest.id,
    }),
  ]);

/** The verdict and the remediation stage that it sets commit together. */
export const closeRetest = (actor: Actor, project: Project, step: Step, retest: Retest): Promise<void> =>
  commitAs(actor, { action: 'retest.answered', id: retest.id, project_id: project.id }, [
    put(keyOf(step.after, retest.id), retest),
    remove(OPEN_RETEST.at(step.after.uuid)),
    ...findingWrites(actor, project, [step]),
  ]);
