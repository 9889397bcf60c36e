import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { fromBufferPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import { Failure, invalid } from '../domain/failure.ts';
import { inDigits } from '../domain/limits.ts';

/** A zip's files by their paths. */
export type Files = Map<string, Buffer>;

const MAX_FILES = 2000;
const ALREADY_COMPRESSED = /\.(png|jpe?g)$/i;

/** yauzl stops at an entry that outgrows the size it declares, so the declared sizes bound the work. */
export async function unpackZip(bytes: Uint8Array, kind: string, mostBytes: number): Promise<Files> {
  const files: Files = new Map();
  let unpacked = 0;
  try {
    const zip = await fromBufferPromise(Buffer.from(bytes));
    if (zip.entryCount > MAX_FILES)
      throw invalid('file', `The file must not hold more than ${inDigits(MAX_FILES)} parts.`);
    for await (const entry of zip.eachEntry()) {
      unpacked += entry.uncompressedSize;
      if (unpacked > mostBytes) {
        throw invalid('file', `The file must not unpack to more than ${inDigits(mostBytes)} bytes.`);
      }
      if (entry.fileName === '' || entry.fileName.endsWith('/')) continue;
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw invalid('file', `The file is damaged: ${entry.fileName} is corrupt.`);
      files.set(entry.fileName, content);
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw invalid('file', `The file is not ${kind}, or it is damaged or protected by a password.`);
  }
  return files;
}

export function zip(files: Files): Promise<Buffer> {
  const archive = new ZipFile();
  for (const [path, bytes] of files) {
    archive.addBuffer(bytes, path, { compressionLevel: ALREADY_COMPRESSED.test(path) ? 0 : 4 });
  }
  archive.end();
  return buffer(archive.outputStream);
}
