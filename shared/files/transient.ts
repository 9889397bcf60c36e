import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import { isPresent } from '../domain/collections.ts';
import type { Job, JobRef } from '../domain/job.ts';
import { locatorOf } from '../domain/locator.ts';
import { describeObject, eraseObjects, putObject, versionsUnder } from './bucket.ts';
import { FOLDERS, LARGE_UPLOAD } from './layout.ts';

const ownerOf = (projectUuid?: string | null) => `${projectUuid ? locatorOf(projectUuid) : 'library'}/`;

const scratchFolder = (projectUuid?: string | null) => `${FOLDERS.scratch}${ownerOf(projectUuid)}`;

const offersFolder = (projectUuid: string) => `${scratchFolder(projectUuid)}offers/`;

/** A key for a short-lived file of a project, or with none, of the firm's own library. */
export const newScratchKey = (projectUuid?: string): string => `${scratchFolder(projectUuid)}${randomUUID()}`;

/** Holds a job's request, its file, and what it exports. */
export const jobFolder = ({ project_uuid, id }: JobRef): string => `${scratchFolder(project_uuid)}jobs/${id}/`;

export const resultKey = ({ project_uuid, id, attempts }: Job): string =>
  `${FOLDERS.results}${ownerOf(project_uuid)}${id}/${attempts}`;

export const directFileKey = ({ user_id, id }: { user_id: number; id: string }): string =>
  `${FOLDERS.scratch}files/${user_id}/${id}`;

/** A direct file belongs to no project until it is offered to one. This empty object lets the project's erasure find it. */
export const noteOffer = (projectUuid: string, key: string): Promise<void> =>
  putObject(`${offersFolder(projectUuid)}${key}`, '');

async function forEachKeyUnder(prefix: string, act: (key: string) => Promise<void>): Promise<void> {
  for await (const versions of versionsUnder(prefix)) {
    await pMap(new Set(versions.map(({ Key }) => Key).filter(isPresent)), act, { concurrency: 16 });
  }
}

/** Erases the short-lived files that may hold a project's text: what was sent to it, and the results of imports and jobs. */
export async function eraseTransientFiles(projectUuid: string): Promise<void> {
  const offers = offersFolder(projectUuid);
  await forEachKeyUnder(offers, (key) => eraseObjects(key.slice(offers.length)));
  await eraseObjects(scratchFolder(projectUuid));
  await eraseObjects(`${FOLDERS.results}${ownerOf(projectUuid)}`);

  await forEachKeyUnder(FOLDERS.uploads, async (key) => {
    const upload = await describeObject(key);
    // A finding's uuid starts like its project's. An upload that has expired can no longer say whose it was.
    const isOurs = upload?.metadata[LARGE_UPLOAD.metadata.target]?.toLowerCase().includes(locatorOf(projectUuid));
    if (isOurs ?? true) await eraseObjects(key);
  });
}
