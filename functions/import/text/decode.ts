import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { collect } from '../../../shared/domain/collections.ts';

type Bytes = AsyncIterable<Uint8Array> | Uint8Array[];
type Warn = (sentence: string) => void;

const ENCODINGS = ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'windows-1252'];

/** The detector copies what it is given, so a scan is judged part by part. A spreadsheet comes in one piece. */
const PART_BYTES = 1024 * 1024;

const GUESSED = 'Text that is not UTF-8 was read as Windows-1252. If letters look wrong, save the file as UTF-8.';
const LOST = 'The text holds �, which stands for bytes that could not be read. Check it, or save the file as UTF-8.';

/** A file's text, without its byte order mark. `warn` may be given the same sentence many times. */
export async function* decodeText(bytes: Bytes, warn: Warn): AsyncIterable<string> {
  let encoding = 'ascii';
  let decoder = iconv.getDecoder(encoding);
  let isAsciiSoFar = true;

  for await (const part of inParts(bytes)) {
    if (isAsciiSoFar) {
      const options = { includeEncodings: ENCODINGS, maxBytes: Number.MAX_SAFE_INTEGER };
      // It names none for what looks binary, as a short file with a control character does. The parsers judge those.
      encoding = chardet.detect(Buffer.concat(part), options).encoding ?? 'utf-8';
      decoder = iconv.getDecoder(encoding);
    }
    for (const chunk of part) {
      const text = decoder.write(chunk);
      isAsciiSoFar &&= text === chunk.toString('ascii');
      if (text.includes('\uFFFD')) warn(LOST);
      if (encoding === 'Windows-1252' && !isAsciiSoFar) warn(GUESSED);
      // A UTF-8 file to which Windows-1252 was added is read as the latter, its byte order mark too.
      yield encoding === 'Windows-1252' ? text.replace(/^ï»¿/, '') : text;
    }
  }
  const rest = decoder.end();
  if (rest) yield rest;
}

export const textOf = async (file: Uint8Array, warn: Warn) => (await collect(decodeText([file], warn))).join('');

async function* inParts(bytes: Bytes): AsyncIterable<Buffer[]> {
  const part: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    part.push(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
    size += chunk.length;
    if (size < PART_BYTES) continue;
    yield part.splice(0);
    size = 0;
  }
  if (size > 0) yield part;
}
