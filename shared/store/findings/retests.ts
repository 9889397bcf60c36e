import pMap from 'p-map';
import { chunksOf, collect, filtered, flattened, isPresent, mapped } from '../../domain/collections.ts';
import { findingEvents } from '../../domain/events/of-changes.ts';
import { raise } from '../../domain/events/raise.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import { numberIn } from '../../domain/locator.ts';
import type { Page } from '../../domain/paging.ts';
import type { Project } from '../../domain/project.ts';
import type { Retest } from '../../domain/retest.ts';
import { type Actor, commitAs } from '../audit.ts';
import type { OpenRetest } from '../documents.ts';
import { FINDING, OPEN_RETEST, RETEST } from '../kinds.ts';
import type { Item } from '../table/items.ts';
import { queryPage } from '../table/paged.ts';
import { itemPages, query, read, readMany } from '../table/read.ts';
import { put, remove } from '../table/writes.ts';
import { commitOn, type Subject } from './attached.ts';
import { findingWrites } from './save.ts';
import type { Step } from './step.ts';

const keyOf = ({ uuid, number }: FindingSummary, id: number) => RETEST.at(uuid, number, id);

/** Oldest first. */
export const retestsOfFinding = ({ uuid, number }: FindingSummary, page?: Page) =>
  queryPage(RETEST.under(uuid, number), page);

export const findRetest = (finding: FindingSummary, id: number) => read(keyOf(finding, id));

export const hasOpenRetest = async ({ uuid }: FindingSummary) => (await read(OPEN_RETEST.at(uuid))) !== undefined;

export async function allOpenRetests(): Promise<OpenRetest[]> {
  return (await query(OPEN_RETEST.under())).sort((a, b) => a.retest_id - b.retest_id);
}

/** The answered retests of these projects, the latest request first. None is opened: only an answer raises a version. */
export async function answeredRetests(projects: Project[]) {
  async function answeredIn({ uuid }: Project) {
    const items = filtered(flattened(itemPages(RETEST.under(uuid))), ({ version }) => version !== 1);
    const placeOf = ({ pk, sk }: Item) => RETEST.partsOf({ pk: String(pk), sk: String(sk) }) ?? {};
    const places = await collect(mapped(items, placeOf));
    const heads = await readMany(places.map(({ number }) => FINDING.at(uuid, Number(number))));
    return places.flatMap(({ id }, index) =>
      heads[index] ? { finding_uuid: heads[index].uuid, retest_id: Number(id) } : [],
    );
  }
  return (await pMap(projects, answeredIn, { concurrency: 8 })).flat().sort((a, b) => b.retest_id - a.retest_id);
}

export type RetestPlace = Pick<OpenRetest, 'finding_uuid' | 'retest_id'>;

/** A note may be 1 MB, so this bounds the memory that the queue takes. */
const NOTES_AT_ONCE = 25;

export async function* withRetests<T extends RetestPlace>(open: T[]): AsyncIterable<T & Retest> {
  for (const group of chunksOf(open, NOTES_AT_ONCE)) {
    const keys = group.map(({ finding_uuid, retest_id }) => RETEST.at(finding_uuid, numberIn(finding_uuid), retest_id));
    const retests = await readMany(keys);
    yield* group.map((entry, index) => retests[index] && { ...entry, ...retests[index] }).filter(isPresent);
  }
}

export function openRetest(actor: Actor, subject: Subject, retest: Retest): Promise<void> {
  const { project, finding } = subject;
  const events = [raise('retest.requested', project, { finding, retest_id: retest.id })];
  return commitOn(actor, subject, { action: 'retest.requested', id: retest.id, events }, [
    put(keyOf(finding, retest.id), retest),
    put(OPEN_RETEST.at(finding.uuid), { version: 1, finding_uuid: finding.uuid, retest_id: retest.id }),
  ]);
}

/** The verdict and the remediation stage that it sets commit together. */
export function closeRetest(actor: Actor, project: Project, step: Step, retest: Retest): Promise<void> {
  const events = [
    raise('retest.answered', project, { finding: step.after, retest_id: retest.id }, { addressee: retest.user_id }),
    ...findingEvents(project, step.before, step.after),
  ];
  return commitAs(actor, { action: 'retest.answered', id: retest.id, project_id: project.id, events }, [
    put(keyOf(step.after, retest.id), retest),
    remove(OPEN_RETEST.at(step.after.uuid)),
    ...findingWrites(actor, project, [step]),
  ]);
}
