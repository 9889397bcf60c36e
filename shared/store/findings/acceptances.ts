import pMap from 'p-map';
import type { FindingSummary } from '../../domain/finding.ts';
import type { Project } from '../../domain/project.ts';
import { dayOf, type Instant } from '../../domain/time.ts';
import { type Actor, SCHEDULE } from '../audit.ts';
import type { AcceptanceExpiry } from '../documents.ts';
import { ACCEPTANCE_EXPIRY } from '../kinds.ts';
import { commit } from '../table/commit.ts';
import { query } from '../table/read.ts';
import { retryWhileStale, StaleError } from '../table/retry.ts';
import { remove, replace, type Write } from '../table/writes.ts';
import { findSummaries } from './find.ts';
import { saveFinding } from './save.ts';
import { rulesOf, type Step } from './step.ts';

/** The note has the version of the finding that was accepted, so a newer acceptance's note is never removed. */
export function expiryNoteOf({
  uuid,
  version,
  acceptance,
}: Pick<FindingSummary, 'uuid' | 'version' | 'acceptance'>): Write {
  const key = ACCEPTANCE_EXPIRY.at(uuid);
  const expires_on = acceptance?.expires_on;
  return expires_on ? replace(key, { version, finding_uuid: uuid, expires_on }) : remove(key);
}

/** For a step that gives or withdraws an acceptance. One that ends otherwise leaves its note for `endExpired`. */
export const saveAcceptance = (actor: Actor, project: Project, step: Step): Promise<void> =>
  saveFinding(actor, project, step, [expiryNoteOf(step.after)]);

async function end(note: AcceptanceExpiry, now: Instant): Promise<void> {
  await retryWhileStale(async () => {
    const [found] = await findSummaries([note.finding_uuid]);
    const expiresOn = found?.finding.acceptance?.expires_on;
    if (!found || found.project.erasing || !expiresOn || expiresOn > dayOf(now)) return;
    const step = await rulesOf(found.project, 'schedule', now).change(found.finding, { acceptance: null });
    await saveFinding(SCHEDULE, found.project, step);
  });
  try {
    await commit([remove(ACCEPTANCE_EXPIRY.at(note.finding_uuid), note)]);
  } catch (error) {
    if (!(error instanceof StaleError)) throw error;
  }
}

/** An acceptance ends when its day of expiry begins, in UTC. */
export async function endExpiredAcceptances(now: Instant): Promise<void> {
  const due = (await query(ACCEPTANCE_EXPIRY.under())).filter(({ expires_on }) => expires_on <= dayOf(now));
  await pMap(due, (note) => end(note, now), { concurrency: 4, stopOnError: false });
}
