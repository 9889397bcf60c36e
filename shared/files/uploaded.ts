import { createHash } from 'node:crypto';
import type { Stream } from '../domain/collections.ts';
import type { Fingerprint } from '../domain/entry.ts';
import { invalid } from '../domain/failure.ts';
import { findObject } from './bucket.ts';
import { putStream } from './put-stream.ts';

/** The file of a request. One that would fit a multipart body is in memory, and a larger one in the bucket. */
export interface UploadedFile {
  name: string;
  contentType: string;
  size: number;
  content: Buffer | { object: string };
}

const SAMPLE = { start: 1024, end: 512 * 1024 };

export const bytesMissing = () =>
  invalid('file_id', 'The bytes of the file have not been sent, or are not of its size.');

/** For a route whose files all fit in memory. */
export function bytesOf({ content }: UploadedFile): Buffer {
  if (!Buffer.isBuffer(content)) throw new Error('The file is too large to be read whole.');
  return content;
}

async function chunksOf({ content }: UploadedFile): Promise<Stream<Uint8Array>> {
  if (Buffer.isBuffer(content)) return [content];
  const found = await findObject(content.object);
  if (!found) throw bytesMissing();
  return found.bytes;
}

/**
 * Copies the file to `object` in bounded memory. Its sender may still replace the original, so all that is learnt of it
 * comes from the bytes that were copied. `sample` is their start and their end, by which a format is known.
 */
export async function keepFile(file: UploadedFile, object: string): Promise<Fingerprint & { sample: Buffer }> {
  const hash = createHash('sha256');
  const sample: Uint8Array[] = [];
  let size = 0;

  async function* examined(chunks: Stream<Uint8Array>) {
    for await (const chunk of chunks) {
      if (size < SAMPLE.start || size + chunk.length > file.size - SAMPLE.end) sample.push(chunk);
      size += chunk.length;
      if (size > file.size) break;
      hash.update(chunk);
      yield chunk;
    }
    if (size !== file.size) throw bytesMissing();
  }

  await putStream(object, examined(await chunksOf(file)));
  return { size, sha256: hash.digest('hex'), sample: Buffer.concat(sample) };
}
