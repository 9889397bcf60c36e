import type { DirectFile } from '../domain/direct-file.ts';
import { invalid } from '../domain/failure.ts';
import type { Instant } from '../domain/time.ts';
import { nextVersion } from '../domain/versioned.ts';
import { DIRECT_FILE } from './kinds.ts';
import type { Claim } from './receipts.ts';
import { commit } from './table/commit.ts';
import { read } from './table/read.ts';
import { put, type Write } from './table/writes.ts';

const stored = (file: DirectFile) => put(DIRECT_FILE.at(file.user_id, file.id), file, { expires: file.expires_at });

const userOf = (claim: Claim | undefined) => (claim ? `${claim.keyHash} ${claim.fingerprint}` : '');

export const alreadyUsed = () => invalid('file_id', 'The file has already been used. Please send it again.');

export const announceFile = (file: DirectFile): Promise<void> => commit([stored(file)]);

export async function findDirectFile(userId: number, id: string, now: Instant): Promise<DirectFile | undefined> {
  const file = await read(DIRECT_FILE.at(userId, id));
  return file && file.expires_at > now ? file : undefined;
}

/** A scan takes several commits, so the request that used a file may need it again to finish. */
export const isUsable = ({ used_by }: DirectFile, claim: Claim | undefined): boolean =>
  used_by === null || (claim !== undefined && used_by === userOf(claim));

/** The file as the request's commit is to leave it. */
export const asUsed = (file: DirectFile, claim: Claim | undefined): DirectFile =>
  nextVersion(file, { filename: '', used_by: userOf(claim) });

/** Goes into the request's own commit, so a file is used once, and by no request that fails. */
export const fileUse = ({ usedFile }: { usedFile?: DirectFile }): Write[] =>
  usedFile ? [{ ...stored(usedFile), otherwise: alreadyUsed() }] : [];
