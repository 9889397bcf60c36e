import { buffer } from 'node:stream/consumers';
import type { Caller } from '../access/caller.ts';
import type { TargetName, Targets } from '../access/targets.ts';
import type { Route } from '../contract/route.ts';
import type { DirectFile } from '../domain/direct-file.ts';
import { invalid, invalidFields, refersToNothing } from '../domain/failure.ts';
import { inDigits, LIMITS } from '../domain/limits.ts';
import { parseUuid } from '../domain/locator.ts';
import type { Instant } from '../domain/time.ts';
import { eraseObjects, findObject } from '../files/bucket.ts';
import { directFileKey, noteOffer } from '../files/transient.ts';
import { bytesMissing, type UploadedFile } from '../files/uploaded.ts';
import { alreadyUsed, asUsed, findDirectFile, isUsable } from '../store/direct-files.ts';
import { type Claim, isOvertaken } from '../store/receipts.ts';
import { StaleError } from '../store/table/retry.ts';

interface Offer {
  caller: Caller;
  claim: Claim | undefined;
  target: Targets[TargetName] | undefined;
  now: Instant;
}

async function contentOf(direct: DirectFile): Promise<UploadedFile['content'] | undefined> {
  const object = directFileKey(direct);
  const found = await findObject(object);
  if (found?.size === direct.size && direct.size <= LIMITS.fileBytes) return buffer(found.bytes);
  found?.close();
  return found?.size === direct.size ? { object } : undefined;
}

/** The file that a request names in `file_id`, and how the request's commit is to leave its item. */
export async function openDirectFile(route: Route, fileId: unknown, { caller, claim, target, now }: Offer) {
  const id = typeof fileId === 'string' ? parseUuid(fileId) : undefined;
  const direct = id ? await findDirectFile(caller.id, id, now) : undefined;
  if (!direct) throw invalidFields(refersToNothing('file_id'));
  if (!isUsable(direct, claim)) throw alreadyUsed();

  if (target && 'project' in target) await noteOffer(target.project.uuid, directFileKey(direct));
  const mostBytes = route.fileBytes ?? LIMITS.fileBytes;
  if (direct.size > mostBytes)
    throw invalid('file_id', `The file must not be larger than ${inDigits(mostBytes)} bytes.`);

  const content = await contentOf(direct);
  // A repeat of this very request may have used the file, and cleared it away, since the key was looked up.
  if (!content) throw claim && (await isOvertaken(caller.id, claim)) ? new StaleError() : bytesMissing();
  const file: UploadedFile = { name: direct.filename, contentType: direct.content_type, size: direct.size, content };
  return { file, usedFile: asUsed(direct, claim) };
}

/** After a dry run it is still there to be used. */
export async function eraseIfUsed(file: DirectFile, now: Instant): Promise<void> {
  const current = await findDirectFile(file.user_id, file.id, now);
  if (current?.used_by !== null) await eraseObjects(directFileKey(file));
}
