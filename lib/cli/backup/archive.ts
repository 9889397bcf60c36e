import { createHash, type Hash } from 'node:crypto';
import { Readable, type Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { extract, pack } from 'tar-stream';
import type { Stream } from '../../../shared/domain/collections.ts';
import { LIMITS } from '../../../shared/domain/limits.ts';
import type { LongContent } from '../../../shared/files/put-stream.ts';
import { CommandError } from '../command-error.ts';

// A gzipped tar file whose last entry lists the checksums of all others, as `sha256sum` does.

export interface Entry {
  name: string;
  bytes: Buffer | LongContent;
}

const CHECKSUMS = 'SHA256SUMS';

/** An entry may be held in memory. No file that the API stores comes near this. */
const LARGEST_ENTRY_BYTES = 1024 ** 3;

const checksumLine = (name: string, hash: Hash) => `${hash.digest('hex')}  ${name}\n`;

async function* hashed(chunks: Stream<Uint8Array>, hash: Hash): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    hash.update(chunk);
    yield chunk;
  }
}

export const wholeOf = async ({ bytes }: Entry): Promise<Buffer> =>
  Buffer.isBuffer(bytes) ? bytes : buffer(bytes.bytes);

export const damaged = (why: string) => new CommandError(`The archive is damaged, or is not a backup: ${why}.`);

export async function writeArchive(entries: Stream<Entry>, output: Writable): Promise<void> {
  const tar = pack();

  /** Gives the entry's checksum line. */
  async function append({ name, bytes }: Entry): Promise<string> {
    const hash = createHash('sha256');
    const [size, chunks] = Buffer.isBuffer(bytes) ? [bytes.length, [bytes]] : [bytes.size, bytes.bytes];
    await pipeline(hashed(chunks, hash), tar.entry({ name, size, mode: 0o600 }) as unknown as Writable);
    return checksumLine(name, hash);
  }

  async function fill() {
    const lines: string[] = [];
    for await (const entry of entries) lines.push(await append(entry));
    await append({ name: CHECKSUMS, bytes: Buffer.from(lines.join('')) });
    tar.finalize();
  }

  const filling = fill().catch((error) => tar.destroy(error));
  await pipeline(Readable.from(tar), createGzip(), output).finally(() => filling);
}

/** Whether the entries were sound is known only at the end, so read it through once before acting on any. */
export async function* readArchive(input: Readable): AsyncIterable<Entry> {
  const lines: string[] = [];
  let checksums: string | undefined;
  for await (const { name, size, chunks } of entriesIn(input)) {
    if (checksums !== undefined) throw damaged('it goes on after its checksums');
    if (name === CHECKSUMS) {
      checksums = String(await buffer(chunks));
      continue;
    }
    const hash = createHash('sha256');
    const bytes = hashed(chunks, hash);
    yield { name, bytes: size > LIMITS.fileBytes ? { size, bytes } : await buffer(bytes) };
    // What the reader has left of a long entry still counts towards its checksum.
    for await (const _ of bytes);
    lines.push(checksumLine(name, hash));
  }
  if (checksums !== lines.join('')) throw damaged('its checksums are missing, or do not match');
}

const asDamage = (error: unknown) => damaged(error instanceof Error ? error.message : String(error));

async function* chunksOf(source: AsyncIterable<unknown>): AsyncIterable<Uint8Array> {
  try {
    yield* source as AsyncIterable<Uint8Array>;
  } catch (error) {
    throw asDamage(error);
  }
}

async function* entriesIn(input: Readable) {
  const tar = extract();
  const unpacked = createGunzip();
  for (const stream of [input, unpacked]) stream.on('error', (error) => tar.destroy(error));
  input.pipe(unpacked).pipe(tar as unknown as Writable);
  try {
    for await (const source of tar) {
      if (source.header.size > LARGEST_ENTRY_BYTES) throw new Error('an entry is too large');
      yield { name: source.header.name, size: source.header.size, chunks: chunksOf(source) };
    }
  } catch (error) {
    throw asDamage(error);
  } finally {
    input.destroy();
  }
}
