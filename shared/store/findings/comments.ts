import type { Comment } from '../../domain/comment.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import type { Actor } from '../audit.ts';
import { projectKeys } from '../keys.ts';
import { query, read } from '../table/read.ts';
import { put } from '../table/writes.ts';
import { commitOn, type Subject } from './attached.ts';

const commentsOf = ({ uuid, number }: FindingSummary) => projectKeys(uuid).comments(number);

export const commentsOfFinding = (finding: FindingSummary): Promise<Comment[]> => query(commentsOf(finding).all);

export const findComment = (finding: FindingSummary, id: number) => read(commentsOf(finding).at(id));

export const addComment = (actor: Actor, subject: Subject, comment: Comment): Promise<void> =>
  commitOn(actor, subject, { action: 'comment.created', id: comment.id }, [
    put(commentsOf(subject.finding).at(comment.id), comment),
  ]);
