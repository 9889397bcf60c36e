import { inDigits, LIMITS } from '../domain/limits.ts';
import { ApiError, hasStatus } from './api-error.ts';
import { exchange } from './exchange.ts';
import { type Connection, envelopeOf, send } from './request.ts';
import type { RouteEntry } from './route-table.ts';
import type { Answer, AnyInput, CallOptions, Entry } from './types.ts';

/** A link that was made twice is used once, and the other runs out. */
const CREATE_FILE: Entry<'createFile'> = { method: 'POST', path: '/files', harmless: true };

/** The files that are in the bucket and not yet used, so that an import need not send again what its dry run sent. */
const waiting = new WeakMap<File, string>();

/** Gives `act` the input for an upload: as it is, or with the id of its file if that had to go to the bucket first. */
export async function withFile<Result>(
  connection: Connection,
  { fileBytes = LIMITS.fileBytes }: RouteEntry,
  { file, ...input }: AnyInput & { file: File },
  act: (input: AnyInput) => Promise<Result>,
): Promise<Result> {
  if (file.size > fileBytes) {
    throw new ApiError(422, `${file.name} is larger than the ${inDigits(fileBytes)} bytes that such a file may have.`);
  }

  async function byWayOfBucket(): Promise<Result> {
    const earlier = waiting.get(file);
    waiting.delete(file);
    const file_id = earlier ?? (await putInBucket(connection, file, input));
    try {
      const result = await act({ ...input, body: { ...input.body, file_id } });
      if (input.query?.dry_run) waiting.set(file, file_id);
      return result;
    } catch (error) {
      const isUnusable = error instanceof ApiError && 'file_id' in error.fields;
      // One from earlier may have run out, or be another user's.
      if (isUnusable && earlier !== undefined) return byWayOfBucket();
      if (!isUnusable) waiting.set(file, file_id);
      throw error;
    }
  }

  return blamingFile(file, file.size > LIMITS.directUploadBytes ? byWayOfBucket() : act({ ...input, file }));
}

async function putInBucket(connection: Connection, file: File, { signal, onProgress }: CallOptions): Promise<string> {
  const onSent = (share: number) => onProgress?.({ stage: 'sending', share });
  onSent(0);
  const body = { filename: file.name, size: file.size, content_type: file.type || undefined };
  const { data } = await envelopeOf<Answer<'createFile'>>(await send(connection, CREATE_FILE, { body, signal }));
  const { url, headers } = data;
  await exchange(connection, {
    method: 'PUT',
    url,
    headers,
    body: file,
    bytes: file.size,
    repeatable: true,
    signal,
    onSent,
  });
  return data.id;
}

/** A file that has changed since it was chosen cannot be read, and that looks like a broken connection. */
async function blamingFile<Result>(file: File, sending: Promise<Result>): Promise<Result> {
  try {
    return await sending;
  } catch (error) {
    if (!hasStatus(error, 0)) throw error;
    const message = `${file.name} has been changed or moved since it was chosen. Choose it again.`;
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch((cause) => Promise.reject(new Error(message, { cause })));
    throw error;
  }
}
