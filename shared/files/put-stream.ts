import { Readable } from 'node:stream';
import { Upload } from '@aws-sdk/lib-storage';
import type { Stream } from '../domain/collections.ts';
import { unavailable } from '../domain/failure.ts';
import { locate, s3 } from './bucket.ts';

/** The content of a file that is too large to hold in memory. It can be read once. */
export interface LongContent {
  size: number;
  bytes: AsyncIterable<Uint8Array>;
}

/** Stores a stream of any length, with a few parts of 5 MB in memory at a time. If the stream throws, nothing is stored. */
export async function putStream(key: string, chunks: Stream<Uint8Array | string>): Promise<void> {
  const Body = Readable.from(chunks, { objectMode: false });
  try {
    await new Upload({ client: s3(), params: { ...locate(key), Body } }).done();
  } catch (error) {
    throw error instanceof Error && '$metadata' in error ? unavailable(error) : error;
  }
}
