import { decodeText } from '../text/decode.ts';
import { Results } from './draft/results.ts';
import { SCRIPT_START } from './formats/scoutsuite.ts';
import { CSV_FORMATS, JSON_FORMATS, XML_FORMATS } from './known-formats.ts';
import { emptyFile } from './refusals.ts';
import type { Scan } from './scan.ts';
import { readCsv } from './syntax/csv.ts';
import { readJson } from './syntax/json.ts';
import { peek } from './syntax/peek.ts';
import { unpack } from './syntax/unpack.ts';
import { readXml } from './syntax/xml.ts';

/** Enough to reach a CSV's header, below the summary that Qualys writes first. */
const HEAD_CHARACTERS = 512 * 1024;

/** One draft finding for each rule in a scanner's file. Errors of the byte source pass through unchanged. */
export async function readScan(bytes: AsyncIterable<Uint8Array>): Promise<Scan> {
  const results = new Results();
  const text = decodeText(unpack(bytes), (warning) => results.warn(warning));
  const { head, whole } = await peek(text, HEAD_CHARACTERS);
  try {
    const format = await readText(head.join(''), whole, results);
    return { format, ...(await results.finish()) };
  } finally {
    await whole.close();
  }
}

function readText(head: string, text: AsyncIterable<string>, results: Results) {
  const start = head.trimStart();
  if (start === '') throw emptyFile();
  if (start.startsWith('<')) return readXml(text, XML_FORMATS, results);
  const [assignment] = SCRIPT_START.exec(head) ?? [];
  if (assignment) return readJson(after(assignment.length, text), JSON_FORMATS, results);
  if (/^\[\s*\]\s*$/.test(start)) results.warn('An empty list does not say which tool wrote it. It is read as Nuclei.');
  if (/^(\{|\[\s*([{\]]|$))/.test(start)) return readJson(text, JSON_FORMATS, results);
  return readCsv(head, text, CSV_FORMATS, results);
}

async function* after(characters: number, text: AsyncIterable<string>): AsyncIterable<string> {
  let toSkip = characters;
  for await (const chunk of text) {
    yield chunk.slice(toSkip);
    toSkip = Math.max(0, toSkip - chunk.length);
  }
}
