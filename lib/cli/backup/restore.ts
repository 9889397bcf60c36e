import { createReadStream } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { putObject } from '../../../shared/files/bucket.ts';
import { putStream } from '../../../shared/files/put-stream.ts';
import { restoreTable } from '../../../shared/store/maintenance/restore.ts';
import { describeDrift, showRecount } from '../check.ts';
import { type Target, withStorage } from '../direct-access.ts';
import { counted, type Outcome } from '../outcome.ts';
import { showProgress } from '../progress.ts';
import { readArchive } from './archive.ts';
import { contentsOf } from './contents.ts';

const read = (archive: string) => contentsOf(readArchive(createReadStream(archive)));

export async function restore(
  archive: string,
  options: Target & { revokeKeys: boolean; verifyOnly: boolean },
): Promise<Outcome> {
  await access(archive, constants.R_OK);
  const summary = await verify(archive);
  const contents = `${counted(summary.items, 'item')} and ${counted(summary.files, 'file')} from ${summary.created_at}`;
  if (options.verifyOnly) return { result: summary, lines: [`The archive is sound. It holds ${contents}.`] };

  const { revokeKeys } = options;
  const { drift } = await withStorage({ ...options, create: true }, () =>
    restoreTable(unpack(archive, summary), { revokeKeys, now: new Date().toISOString(), onRecount: showRecount }),
  );
  return {
    result: { ...summary, keys_revoked: revokeKeys, drift },
    lines: [
      ...drift.map(describeDrift),
      `Restored ${contents}.`,
      revokeKeys
        ? 'No API key or mailed link works, and webhooks are off. Get a key with `assay bootstrap`.'
        : 'The API keys in the archive work here, and no others.',
    ],
    faulty: drift.some(({ repaired }) => !repaired),
  };
}

async function verify(archive: string) {
  const summary = { created_at: '', items: 0, files: 0 };
  for await (const content of read(archive)) {
    if (content.kind === 'header') summary.created_at = content.header.created_at;
    else if (content.kind === 'items') summary.items += content.items.length;
    else summary.files += 1;
    showProgress(`Verifying: ${counted(summary.items, 'item')} and ${counted(summary.files, 'file')}`);
  }
  return summary;
}

/** Stores the files as they come, and hands on the items. */
async function* unpack(archive: string, total: { items: number; files: number }) {
  const done = { items: 0, files: 0 };
  for await (const content of read(archive)) {
    if (content.kind === 'file') {
      const { key, bytes } = content;
      await (Buffer.isBuffer(bytes) ? putObject(key, bytes) : putStream(key, bytes.bytes));
      done.files += 1;
    } else if (content.kind === 'items') {
      yield content.items;
      done.items += content.items.length;
    }
    showProgress(`Restoring: ${done.items} of ${total.items} items, ${done.files} of ${total.files} files`);
  }
}
