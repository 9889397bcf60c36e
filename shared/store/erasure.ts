import type { Client } from '../domain/client.ts';
import { isPresent } from '../domain/collections.ts';
import { difference } from '../domain/counts.ts';
import { findingEvents } from '../domain/events/of-changes.ts';
import { BLANK_FINDING, BLANK_STATE, type FindingSummary } from '../domain/finding.ts';
import { locatorOf } from '../domain/locator.ts';
import type { Project } from '../domain/project.ts';
import { tallyOf } from '../domain/tally.ts';
import type { Instant } from '../domain/time.ts';
import type { User } from '../domain/user.ts';
import { isLive, revise } from '../domain/versioned.ts';
import { eraseTransientFiles } from '../files/transient.ts';
import { type Actor, commitAs } from './audit.ts';
import { catalogueOf } from './catalogue.ts';
import { saveClient } from './clients.ts';
import { eraseDeliveriesAbout } from './deliveries.ts';
import { eraseContents } from './erase-kind.ts';
import { pastReferenceWrites, tallyWrites } from './findings/save.ts';
import { progressTowards } from './job-progress.ts';
import { CLIENT, FINDING, OPEN_RETEST, PROJECT, PROJECT_LINK, TALLY, USER, USER_LINK } from './kinds.ts';
import { projectWrites } from './projects.ts';
import { removeKeys } from './table/bulk.ts';
import { commit } from './table/commit.ts';
import type { RawKey } from './table/items.ts';
import type { Kind } from './table/kind.ts';
import { query, readMany } from './table/read.ts';
import { put, remove } from './table/writes.ts';

/*
 * An erasure first hides the thing beyond restoring, in one commit. It then removes what the thing holds, and last
 * the item by which a repeat would find it. So one that dies shows nothing, and its repeat finishes the work.
 */

const LONG_AGO = new Date(0).toISOString();

export async function eraseFinding(
  actor: Actor,
  project: Project,
  finding: FindingSummary,
  now: Instant,
): Promise<void> {
  const { uuid, number } = finding;
  const tombstone = {
    ...revise(finding, { title: '' }, now),
    ...BLANK_FINDING,
    ...BLANK_STATE,
    deleted_at: LONG_AGO,
    text_version: undefined,
  };
  const events = findingEvents(project, finding, tombstone);
  await commitAs(actor, { action: 'finding.erased', id: finding.uuid, project_id: project.id, events }, [
    put(FINDING.at(uuid, number), tombstone),
    ...pastReferenceWrites(finding, tombstone),
    remove(OPEN_RETEST.at(finding.uuid)),
    ...tallyWrites(project, difference(tallyOf(finding), {})),
  ]);

  await eraseContents(FINDING, [uuid, number], finding);
  await eraseTransientFiles(project.uuid);
  await removeKeys([FINDING.at(uuid, number)]);
}

/** `link` is the one by which a repeat finds the project, so it goes last, with the project itself. */
export async function eraseProject(project: Project, link: RawKey, now: Instant) {
  const hidden = revise(project, { deleted_at: now, erasing: true }, now);
  await commit([...projectWrites(project, hidden), remove(TALLY.at(project.uuid))]);

  const erased = [...(await eraseContents(PROJECT, [locatorOf(project.uuid)], project, link))];
  await eraseTransientFiles(project.uuid);
  await commit([remove(PROJECT.at(project.uuid)), remove(link)]);

  const countOf = (isCounted: (kind: Kind) => boolean) =>
    erased.reduce((total, [kind, count]) => total + (isCounted(kind) ? count : 0), 0);
  return { findings: countOf((kind) => kind === FINDING), files: countOf(({ shape }) => shape.describesFile) };
}

async function erasePortalUser(user: User, link: RawKey): Promise<void> {
  await eraseContents(USER, [user.id], user, link);
  await commit([remove(USER.at(user.id)), remove(link)]);
}

export async function eraseClient(actor: Actor, client: Client, now: Instant) {
  const owner = `client/${client.id}` as const;
  if (isLive(client))
    await saveClient({ ...actor, claim: undefined }, client, revise(client, { deleted_at: now }, now));

  const users = (await readMany((await query(USER_LINK.under(owner))).map(USER.at))).filter(isPresent);
  for (const user of users) await erasePortalUser(user, USER_LINK.at(owner, user.id));

  const counts = { users: users.length, projects: 0, findings: 0, files: 0 };
  const listings = await catalogueOf([owner]);
  const own = listings.filter(({ project }) => project.client_id === client.id);
  await eraseDeliveriesAbout(own.map(({ project }) => project.id));
  const advance = progressTowards(listings.length, actor);
  for (const { project } of listings) {
    // A project that was restored meanwhile has let go of its deleted client.
    if (project.client_id !== client.id) continue;
    const { findings, files } = await eraseProject(project, PROJECT_LINK.at(owner, project.uuid), now);
    counts.projects += 1;
    counts.findings += findings;
    counts.files += files;
    await advance(1);
  }

  await eraseContents(CLIENT, [client.id], client);
  await commitAs(actor, { action: 'client.erased', id: client.id }, [remove(CLIENT.at(client.id))]);
  return counts;
}
