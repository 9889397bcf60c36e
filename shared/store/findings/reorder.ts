import { groupBy } from '../../domain/collections.ts';
import { invalid, throwIfAny } from '../../domain/failure.ts';
import type { FindingSummary } from '../../domain/finding.ts';
import { inDigits, LIMITS } from '../../domain/limits.ts';
import type { Project } from '../../domain/project.ts';
import { type Actor, commitAs } from '../audit.ts';
import { orderGroupOf } from '../documents.ts';
import { LAST_NUMBERS, ORDERS, PROJECT } from '../kinds.ts';
import { MOST_WRITES } from '../table/commit.ts';
import { raiseTo } from '../table/counters.ts';
import { read, readMany } from '../table/read.ts';
import { put, unchanged } from '../table/writes.ts';

type Move = Pick<FindingSummary, 'number' | 'id' | 'order'>;

/** A finding made after one at the limit goes past it, and its order must still be good to send back. */
async function checkLimit(project: Project, moves: Move[]): Promise<void> {
  if (moves.every(({ order }) => order <= LIMITS.order)) return;
  const limit = Math.max(LIMITS.order, (await read(LAST_NUMBERS.at(project.uuid)))?.order ?? 0);
  const fields = moves.flatMap(({ order }, index) => (order > limit ? [`findings.${index}.order`] : []));
  throwIfAny(
    Object.fromEntries(fields.map((field) => [field, [`The ${field} field must not be above ${inDigits(limit)}.`]])),
  );
}

export async function saveOrders(actor: Actor, project: Project, moves: Move[]): Promise<void> {
  const groups = [...groupBy(moves, ({ number }) => orderGroupOf(number))];
  if (groups.length > MOST_WRITES - 2) {
    throw invalid('findings', 'The findings lie too far apart to be moved at once. Please send them in two requests.');
  }

  await checkLimit(project, moves);

  // First, so that a finding created from now on comes after all of these.
  await raiseTo(LAST_NUMBERS.at(project.uuid), 'order', Math.max(0, ...moves.map(({ order }) => order)));

  const stored = await readMany(groups.map(([group]) => ORDERS.at(project.uuid, group)));
  const writes = groups.map(([group, own], index) => {
    const { version = 0, moved = {} } = stored[index] ?? {};
    for (const { number, order, id } of own) moved[number] = [order, id];
    return put(ORDERS.at(project.uuid, group), { version: version + 1, moved });
  });
  const deed = { action: 'project.reordered', id: project.uuid, project_id: project.id } as const;
  await commitAs(actor, deed, [...writes, unchanged(PROJECT.at(project.uuid), project)]);
}
