import type { Comment } from '../../domain/comment.ts';
import { commentEvent } from '../../domain/events/of-changes.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import type { Page } from '../../domain/paging.ts';
import type { Project } from '../../domain/project.ts';
import type { Instant } from '../../domain/time.ts';
import { type Actor, commitAs, type Deed } from '../audit.ts';
import { reserveIds } from '../ids.ts';
import { COMMENT } from '../kinds.ts';
import { decode, type Item } from '../table/items.ts';
import { queryPage } from '../table/paged.ts';
import { read } from '../table/read.ts';
import { put, remove, type Write } from '../table/writes.ts';
import { commitOn, type Subject } from './attached.ts';
import { deedOf, findingWrites } from './save.ts';
import type { Step } from './step.ts';

const keyOf = ({ uuid, number }: FindingSummary, id: number) => COMMENT.at(uuid, number, id);

/** A comment of the first release has no mark, and is opened to see what it is. */
async function isInternal(item: Item): Promise<boolean> {
  return item.internal === undefined ? (await decode(COMMENT, item)).internal : item.internal === 1;
}

/** Oldest first. */
export function commentsOfFinding(
  finding: FindingSummary,
  sees: (comment: { internal: boolean }) => boolean,
  page?: Page,
) {
  const keep = sees({ internal: true }) ? undefined : async (item: Item) => sees({ internal: await isInternal(item) });
  return queryPage(COMMENT.under(finding.uuid, finding.number), page, { keep });
}

export const findComment = (finding: FindingSummary, id: number) => read(keyOf(finding, id));

export async function newComment(
  given: Pick<Comment, 'body' | 'internal' | 'user_id'>,
  now: Instant,
): Promise<Comment> {
  return { ...given, id: await reserveIds('comment'), version: 1, created_at: now, edited_at: null };
}

const commentWrite = (finding: FindingSummary, comment: Comment): Write => put(keyOf(finding, comment.id), comment);

export function saveComment(actor: Actor, subject: Subject, comment: Comment): Promise<void> {
  const { project, finding } = subject;
  const deed: Deed =
    comment.version === 1
      ? { action: 'comment.created', id: comment.id, events: [commentEvent(project, finding, comment)] }
      : { action: 'comment.updated', id: comment.id };
  return commitOn(actor, subject, deed, [commentWrite(finding, comment)]);
}

/** A step of a review, with the note that explains it. */
export function saveWithComment(actor: Actor, project: Project, step: Step, comment: Comment): Promise<void> {
  const { events = [], ...deed } = deedOf(project, step);
  return commitAs(actor, { ...deed, events: [...events, commentEvent(project, step.after, comment)] }, [
    ...findingWrites(actor, project, [step]),
    commentWrite(step.after, comment),
  ]);
}

export const removeComment = (actor: Actor, subject: Subject, comment: Comment): Promise<void> =>
  commitOn(actor, subject, { action: 'comment.deleted', id: comment.id }, [
    remove(keyOf(subject.finding, comment.id), comment),
  ]);
